//! `cargo xtask dist`: bundles for C and C++ projects.

mod bundle;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use self::bundle::Bundle;
use crate::board::BOARDS;
use crate::target::Target;
use crate::tool;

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
    /// The bundle's folder [default: target/dist/TRIPLE[-CPU][-size]]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Make a release: a folder and a tarball for every supported target, and their checksums.
    #[arg(long, conflicts_with_all = ["target", "cpu", "out"])]
    all: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let dist = tool::root().join("target/dist");
    if !args.all {
        let target = Target::new(args.target.as_deref(), args.cpu.as_deref(), args.size)?;
        let folder = args.out.clone().unwrap_or(dist.join(target.name()));
        return Bundle::build(&target)?.write(&folder);
    }

    let targets = BOARDS.iter().map(|board| board.target(args.size));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    targets.iter().try_for_each(Target::require)?;
    let bundles = targets.par_iter().map(Bundle::build);
    let mut checksums = String::new();
    for (target, bundle) in targets.iter().zip(bundles.collect::<Result<Vec<_>>>()?) {
        bundle.write(&dist.join(target.name()))?;
        let name = format!("bregman-{}-{}", bundle.version, target.name());
        let tarball = bundle.tarball(&name)?;
        checksums.extend(
            Sha256::digest(&tarball)
                .iter()
                .map(|byte| format!("{byte:02x}")),
        );
        checksums += &format!("  {name}.tar.gz\n");
        fs_err::write(dist.join(name + ".tar.gz"), tarball)?;
    }
    let list = if args.size {
        "SHA256SUMS-size"
    } else {
        "SHA256SUMS"
    };
    Ok(fs_err::write(dist.join(list), checksums)?)
}
