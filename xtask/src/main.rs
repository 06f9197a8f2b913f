//! Builds, checks and measures `bregman`.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::{dist, program, tool};

/// Builds, checks and measures bregman.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Tell a faulty machine's spectrum from a healthy one's, in C.
    Demo(program::Setup),
    /// Write a bundle of the C headers and static library to target/dist.
    Dist(dist::Args),
    /// Build C files against the static library, and run them.
    Run(program::Args),
    /// Run the C conformance program.
    Conformance(program::Setup),
    /// Generate include/bregman.h.
    Header(Elsewhere),
    /// Measure each C function's flash and stack on Cortex-M4F and M0+.
    Footprint(Elsewhere),
    /// Measure speed and error beside the peers.
    Bench(Elsewhere),
    /// Search for each score's worst error.
    Accuracy(Elsewhere),
}

/// The arguments of a task that another package runs.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Elsewhere {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Elsewhere {
    /// Ends this process as the task ends, which has then said what went wrong.
    fn run(&self, package: &str, task: Option<&str>) -> Result<()> {
        let mut cargo = tool::cargo();
        cargo.args(["run", "--package", package, "--"]);
        let status = cargo.args(task).args(&self.arguments).status()?;
        std::process::exit(status.code().unwrap_or(1))
    }
}

fn main() -> ExitCode {
    tool::finish(match Task::parse() {
        Task::Demo(setup) => program::demo(&setup),
        Task::Dist(args) => dist::run(&args),
        Task::Run(args) => program::run(&args),
        Task::Conformance(setup) => program::conformance(&setup),
        Task::Header(args) => args.run("header", None),
        Task::Footprint(args) => args.run("measure", Some("footprint")),
        Task::Bench(args) => args.run("measure", Some("bench")),
        Task::Accuracy(args) => args.run("measure", Some("accuracy")),
    })
}
