//! `cargo xtask bench`: our speed and error beside the peers', in one run.

mod approximate;
mod chart;
mod counts;
mod cycles;
pub mod job;
mod peers;
pub mod program;
pub mod suite;
pub mod table;
mod trace;
pub mod typical;

use std::path::PathBuf;

use anyhow::Result;

use self::program::Program;
use self::suite::Suite;
use xtask::board::Board;

#[derive(clap::Args)]
pub struct Args {
    /// Where to run.
    #[arg(long, value_enum, value_delimiter = ',', default_value = "m4f,m0,host")]
    board: Vec<&'static Board>,
    /// What to measure.
    #[arg(long, value_enum, default_value = "headline")]
    suite: Suite,
    /// Only the functions whose name contains this.
    #[arg(long, default_value = "")]
    filter: String,
    /// A WAV file of speech, whose spectra join the full suite.
    #[arg(long, value_name = "WAV")]
    speech: Option<PathBuf>,
    /// Link the archive that is optimised for size.
    #[arg(long)]
    size: bool,
    /// Draw the headline ratios to this file.
    #[arg(long, value_name = "SVG")]
    chart: Option<PathBuf>,
    /// Compare our instruction counts with benches/instructions.json, or write them there.
    #[arg(long, value_enum, conflicts_with_all = ["suite", "filter", "size", "chart", "board"])]
    counts: Option<counts::Action>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(action) = args.counts {
        return counts::run(action);
    }
    let mut tables = Vec::new();
    for &board in &args.board {
        let mut jobs = args.suite.jobs(board, args.speech.as_deref())?;
        jobs.retain(|job| job.function().contains(&args.filter));
        let program = Program {
            timed: true,
            peers: args.suite != Suite::Slowest,
            areas: matches!(args.suite, Suite::Headline | Suite::Layers),
            approximate: args.suite == Suite::Approximate,
            filter: &args.filter,
            size: args.size,
            ..Program::new(board, &jobs)
        };
        let mut table = program.run()?;
        match args.suite {
            Suite::Full => table.sort_by_gap(),
            Suite::Slowest => table.keep_slowest(),
            _ => {}
        }
        println!("{table}");
        tables.push(table);
    }
    args.chart
        .as_ref()
        .map_or(Ok(()), |path| chart::draw(&tables, path))
}
