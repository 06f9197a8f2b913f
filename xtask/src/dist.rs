//! `cargo xtask dist`: the headers and the archive.

use anyhow::Result;

use crate::target::Target;
use crate::{archive, tool};

#[derive(clap::Args)]
pub struct Args {
    /// The Rust target [default: the host]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// The processor, as `rustc --print target-cpus` names it [default: the target's least]
    #[arg(long)]
    cpu: Option<String>,
    /// Optimise for size, not speed.
    #[arg(long)]
    size: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let target = Target::new(args.target.as_deref(), args.cpu.as_deref(), args.size)?;
    let archive = archive::build(&target)?;
    let bundle = tool::root().join("target/dist").join(target.name());
    fs_err::create_dir_all(bundle.join("lib"))?;
    fs_err::create_dir_all(bundle.join("include"))?;
    fs_err::copy(archive, bundle.join("lib/libbregman.a"))?;
    fs_err::copy(
        tool::root().join("include/bregman.h"),
        bundle.join("include/bregman.h"),
    )?;
    println!("{}", bundle.display());
    Ok(())
}
