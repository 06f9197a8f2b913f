//! `cargo xtask bench`: speed and error beside the peers.

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    bail!("there are no benchmarks")
}
