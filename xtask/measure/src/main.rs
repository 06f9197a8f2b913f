//! Measures the archive's speed, error and footprint.

mod accuracy;
mod bench;
mod footprint;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Footprint(footprint::Args),
    Bench(bench::Args),
    Accuracy(accuracy::Args),
}

fn main() -> ExitCode {
    xtask::tool::finish(match Task::parse() {
        Task::Footprint(args) => footprint::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Accuracy(args) => accuracy::run(&args),
    })
}
