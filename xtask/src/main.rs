//! Builds, checks and measures `bregman`.

mod accuracy;
mod archive;
mod bench;
mod board;
mod dist;
mod footprint;
mod header;
mod program;
mod target;
mod tool;

use std::process::ExitCode;

use clap::Parser;

/// Builds, checks and measures bregman.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Tell a faulty machine's spectrum from a healthy one's, in C.
    Demo(program::Setup),
    /// Write a bundle of the C headers and static library to target/dist.
    Dist(dist::Args),
    /// Generate include/bregman.h.
    Header(header::Args),
    /// Build C files against the static library, and run them.
    Run(program::Args),
    /// Run the C conformance program.
    Conformance(program::Setup),
    /// Measure each C function's flash and stack on Cortex-M4F and M0+.
    Footprint(footprint::Args),
    /// Measure speed and error beside the peers.
    Bench(bench::Args),
    /// Search for each score's worst error.
    Accuracy(accuracy::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Demo(setup) => program::demo(&setup),
        Task::Dist(args) => dist::run(&args),
        Task::Header(args) => header::run(&args),
        Task::Run(args) => program::run(&args),
        Task::Conformance(setup) => program::conformance(&setup),
        Task::Footprint(args) => footprint::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Accuracy(args) => accuracy::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
