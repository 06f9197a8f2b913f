//! `cargo xtask footprint`: the flash and stack that each C function costs.

mod budget;
mod image;
mod jobs;
mod pages;
mod stack;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use xtask::archive;
use xtask::board::{M0, M4F};
use xtask::parts::Parts;

use self::image::{Build, Cost};

#[derive(clap::Args)]
pub struct Args {
    /// Measure only the functions whose names contain this.
    #[arg(default_value = "")]
    filter: String,
    /// Also put the tables in the manual, where they are the record that later runs are held to.
    #[arg(long, conflicts_with = "filter")]
    write: bool,
}

/// The costs on the M4F and the M0+, each in the speed build and then the size build.
type Row = [Cost; 4];

/// Prints Markdown tables, and fails if a function or a job is over a budget.
pub fn run(args: &Args) -> Result<()> {
    let builds = [(M4F, false), (M4F, true), (M0, false), (M0, true)].into_par_iter();
    let builds = builds.map(|(board, size)| Build::new(board, size));
    let builds = builds.collect::<Result<Vec<_>>>()?;
    let row = |measure: &(dyn Fn(&Build) -> Result<Cost> + Sync)| -> Result<Row> {
        let costs = builds.par_iter().map(measure).collect::<Result<Vec<_>>>()?;
        Ok(costs.try_into().expect("there are four builds"))
    };

    let mut functions = archive::functions(&M4F.target(false)?)?;
    functions.retain(|function| function.contains(&args.filter));
    ensure!(
        !functions.is_empty(),
        "no C function's name contains {}",
        args.filter
    );
    let tables = Vec::from_iter(archive::tables(&M4F.target(false)?)?);
    let whole = args.filter.is_empty() && Parts::from_env()?.is_whole();
    let record = (whole && !args.write).then(pages::recorded).transpose()?;

    let mut excesses = Vec::new();
    let mut appendix = pages::Table::start("function");
    for function in &functions {
        let row = row(&|build| build.function(function, &tables))?;
        appendix.add(&format!("`{function}`"), &row);
        excesses.extend(budget::excesses(function, &row));
        if let Some(record) = &record {
            excesses.extend(budget::growth(function, &row, record.get(function)));
        }
    }
    if whole {
        let mut page = pages::Table::start("job");
        for job in jobs::all() {
            let row = row(&|build| build.program(&job.symbols))?;
            page.add(job.name, &row);
            excesses.extend(job.excesses(&row));
        }
        if args.write {
            page.write(pages::JOBS)?;
            appendix.write(pages::APPENDIX)?;
        }
    }
    ensure!(excesses.is_empty(), "over budget:\n{}", excesses.join("\n"));
    Ok(())
}
