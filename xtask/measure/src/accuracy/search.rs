//! A search for each score's worst input: hard inputs at random, then changes to the worst of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use oracle::{Case, Kind, Precision, Score};

use super::Args;
use crate::bench::job::Job;
use crate::bench::program::Program;
use crate::bench::suite;
use xtask::board::Board;

/// The jobs in one image, which must fit the smallest board's flash.
const BATCH: usize = 400;
/// The changed copies of a function's worst input, in each round.
const CHANGES: usize = 24;

pub fn run(board: &Board, args: &Args) -> Result<()> {
    let mut worst = BTreeMap::<String, (f64, Job)>::new();
    let mut tried = 0;
    for round in 0..args.rounds {
        let rng = &mut Rng::with_seed(round);
        let mut jobs = fresh(rng);
        for (_, job) in worst.values() {
            jobs.extend((0..CHANGES).map(|_| changed(job, rng)));
        }
        jobs.retain_mut(|job| {
            if args.flush {
                flush(job);
            }
            job.case.is_valid(suite::stand_in(job.name))
        });
        for (i, job) in jobs.iter_mut().enumerate() {
            job.input = i.to_string();
        }
        for batch in jobs.chunks(BATCH) {
            let (size, flush) = (args.size, args.flush);
            let table = Program {
                size,
                flush,
                ..Program::new(board, batch)
            }
            .run()?;
            ensure!(table.rows.len() == batch.len(), "some jobs were not run");
            for (row, job) in table.rows.iter().zip(batch) {
                let result = row
                    .ours()
                    .and_then(|ours| ours.result)
                    .context("no result")?;
                let usage = row.expected.context("no oracle")?.usage(result);
                ensure!(
                    usage <= 1.0,
                    "{} gave {result:e}, {usage} of the bound, on {:?}",
                    job.function(),
                    job.case
                );
                if worst
                    .get(&job.function())
                    .is_none_or(|entry| usage > entry.0)
                {
                    worst.insert(job.function(), (usage, job.clone()));
                }
            }
        }
        tried += jobs.len();
    }

    println!(
        "| {}: the worst of {tried} inputs, over the bound | f32 | f64 |\n|---|--:|--:|",
        board.name
    );
    for name in names() {
        let [single, double] =
            ["f32", "f64"].map(|precision| worst[&format!("{name}_{precision}")].0);
        println!("| `{name}` | {single:.2} | {double:.2} |");
    }
    Ok(())
}

/// The functions that round. Smoothing is one exact operation.
fn names() -> impl Iterator<Item = &'static str> {
    suite::names().filter(|name| Score::named(name).is_some() || name.ends_with("softmax"))
}

fn fresh(rng: &mut Rng) -> Vec<Job> {
    let mut jobs = Vec::new();
    for (name, precision) in
        names().flat_map(|name| Precision::ALL.map(|precision| (name, precision)))
    {
        for kind in Kind::ALL {
            for lengths in [1..4, 2..8, 8..20, 20..70, 70..131, 131..400] {
                let case = Case::new(
                    suite::stand_in(name),
                    kind,
                    rng.usize(lengths),
                    precision,
                    rng,
                );
                jobs.push(Job::new(name, precision, "", case));
            }
        }
    }
    jobs
}

/// A copy with some numbers moved, by anything from an ulp to a half.
fn changed(job: &Job, rng: &mut Rng) -> Job {
    let mut case = job.case.clone();
    let step = (-f64::from(rng.u8(1..job.precision.pick(24, 53)))).exp2();
    let odds = rng.usize(1..=case.p.len());
    for x in case.p.iter_mut().chain(&mut case.q) {
        if rng.usize(..odds) == 0 && x.abs() < f64::MAX / 2.0 {
            *x *= 1.0 + step * (2.0 * rng.f64() - 1.0);
        }
    }
    Job::new(job.name, job.precision, "", case)
}

fn flush(job: &mut Job) {
    let least = job
        .precision
        .pick(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE);
    for x in job
        .case
        .p
        .iter_mut()
        .chain(&mut job.case.q)
        .filter(|x| x.abs() < least)
    {
        *x = 0.0;
    }
}
