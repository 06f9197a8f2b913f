//! `cargo xtask header`: `include/bregman.h`, from `src/capi`.
//!
//! cbindgen writes each declaration. This puts them in sections, in the order of the source.

mod declaration;
mod sections;
mod source;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use xtask::tool;

/// Generates include/bregman.h.
#[derive(Parser)]
#[command(bin_name = "cargo xtask header")]
struct Args {
    /// Write nothing, and fail if the committed header is stale.
    #[arg(long)]
    check: bool,
}

fn main() -> ExitCode {
    tool::finish(run(&Args::parse()))
}

fn run(args: &Args) -> Result<()> {
    let path = tool::root().join("include/bregman.h");
    let header = generate()?;
    if !args.check {
        return Ok(fs_err::write(path, header)?);
    }
    ensure!(
        fs_err::read_to_string(path)? == header,
        "include/bregman.h is stale: run `cargo xtask header`"
    );
    Ok(())
}

fn generate() -> Result<String> {
    let capi = source::Capi::expand()?;
    let (contents, sections) = sections::arrange(&capi.items(), declaration::all(&capi)?)?;
    let header = include_str!("frame.h")
        .replace(" * @CONTENTS@\n", &contents)
        .replace("@SECTIONS@\n", &sections);
    let foreign = Vec::from_iter(header.lines().filter(|line| !line.is_ascii()));
    ensure!(
        foreign.is_empty(),
        "old C compilers need ASCII:\n{}",
        foreign.join("\n")
    );
    Ok(header)
}
