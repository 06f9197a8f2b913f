//! `cargo xtask accuracy`: the worst error of each score, through the C archive of any board.

mod gaps;
mod search;

use std::path::PathBuf;

use anyhow::Result;

use xtask::board::Board;

#[derive(clap::Args)]
pub struct Args {
    /// Where to run. On the host, $BREGMAN_LANES chooses the instruction set.
    #[arg(long, value_enum, value_delimiter = ',', default_value = "host")]
    board: Vec<&'static Board>,
    /// Rounds of the search. Each tries new inputs, and changes the worst so far.
    #[arg(long, default_value_t = 1)]
    rounds: u64,
    /// Switch on flush-to-zero, and give no subnormal input.
    #[arg(long)]
    flush: bool,
    /// Link the archive that is optimised for size.
    #[arg(long)]
    size: bool,
    /// Instead, run the peers too on the host, and plot KL's error against the gap to this file.
    #[arg(long, value_name = "SVG", conflicts_with_all = ["board", "rounds", "flush", "size"])]
    peers: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.peers {
        Some(plot) => gaps::run(plot),
        None => args
            .board
            .iter()
            .try_for_each(|board| search::run(board, args)),
    }
}
