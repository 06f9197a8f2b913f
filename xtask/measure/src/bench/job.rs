//! One call of a score, to be made on every side that has it.

use std::path::Path;

use anyhow::Result;
use oracle::{Case, Expected, Precision, Score};
use serde_json::json;

#[derive(Clone)]
pub struct Job {
    /// The function's name, with no precision.
    pub name: &'static str,
    pub precision: Precision,
    /// The kind of input.
    pub input: String,
    pub case: Case,
}

impl Job {
    pub fn new(name: &'static str, precision: Precision, input: &str, mut case: Case) -> Self {
        for x in case.p.iter_mut().chain(&mut case.q) {
            *x = precision.round(*x);
        }
        let input = input.into();
        Self {
            name,
            precision,
            input,
            case,
        }
    }

    pub fn function(&self) -> String {
        format!("{}_{}", self.name, self.precision.pick("f32", "f64"))
    }

    /// The true result: of a softmax, its first element.
    pub fn expected(&self) -> Option<Expected> {
        let Case { p, q } = &self.case;
        let first = match self.name {
            "softmax" => oracle::softmax(p)[0],
            "log_softmax" => oracle::log_softmax(p)[0],
            name => return Some(Score::named(name)?.expected(p, q, self.precision)),
        };
        Some(Expected::new(first, self.precision, false))
    }
}

/// Writes the `struct job`s that `benches/c/scores.c` reads.
pub fn write_binary(jobs: &[Job], path: &Path) -> Result<()> {
    const HEADER: usize = 72;
    let mut file = Vec::new();
    for job in jobs {
        let n = job.case.p.len();
        let bytes = (n * job.precision.pick(4, 8)).next_multiple_of(8);
        let mut field = |mut data: Vec<u8>, width| {
            data.resize(width, 0);
            file.append(&mut data);
        };
        field(job.function().into(), 40);
        field(job.input.clone().into(), 24);
        field((n as u32).to_le_bytes().into(), 4);
        field((bytes as u32).to_le_bytes().into(), 4);
        for side in [&job.case.p, &job.case.q] {
            let single = || {
                side.iter()
                    .flat_map(|&x| (x as f32).to_le_bytes())
                    .collect()
            };
            let double = || side.iter().flat_map(|x| x.to_le_bytes()).collect();
            field(
                if job.precision == Precision::Single {
                    single()
                } else {
                    double()
                },
                bytes,
            );
        }
    }
    file.extend([0; HEADER]);
    Ok(fs_err::write(path, file)?)
}

/// Writes the jobs for Rust and Python. Numbers are an `f64`'s bits, since JSON has no infinity.
pub fn write_json(jobs: &[Job], path: &Path) -> Result<()> {
    let bits = |side: &[f64]| Vec::from_iter(side.iter().map(|x| x.to_bits()));
    let entry = |job: &Job| {
        let (p, q) = (bits(&job.case.p), bits(&job.case.q));
        json!({ "function": job.function(), "input": job.input, "p": p, "q": q })
    };
    Ok(fs_err::write(
        path,
        serde_json::to_vec(&Vec::from_iter(jobs.iter().map(entry)))?,
    )?)
}
