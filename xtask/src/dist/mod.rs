//! `cargo xtask dist`: bundles for C and C++ projects.

pub mod bundle;
pub mod files;
pub mod header;
mod needs;

use std::path::PathBuf;

use anyhow::Result;

use crate::board::BOARDS;
use crate::target::Target;
use crate::tool;

/// The desktop targets of a release.
pub const DESKTOPS: [&str; 4] = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-pc-windows-gnu",
];

/// The other targets that a compiler's macros are taken to mean.
const OTHERS: [&str; 3] = [
    "aarch64-pc-windows-msvc",
    "aarch64-unknown-linux-gnu",
    "x86_64-unknown-linux-gnu",
];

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
    /// Make a release: the firmware package, the Arduino library, every bundle and their checksums.
    #[arg(long, conflicts_with_all = ["target", "cpu", "out"])]
    all: bool,
    /// For CMake: only write a C file, whose object names the target that suits the compiler.
    #[arg(long, hide = true, exclusive = true)]
    write_probe: Option<PathBuf>,
    /// For CMake: take the target from that object.
    #[arg(long, hide = true, conflicts_with = "target")]
    read_probe: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(source) = &args.write_probe {
        return Ok(fs_err::write(source, header::probe(&standard_targets()?))?);
    }
    if args.all {
        // A program of its own, so that one bundle does not wait for the compressors to compile.
        let mut cargo = tool::cargo();
        cargo.args([
            "run",
            "--package=xtask",
            "--bin=release",
            "--features=release",
            "--",
        ]);
        return tool::run(cargo.args(args.size.then_some("--size")));
    }

    let (mut triple, mut cpu) = (args.target.clone(), args.cpu.clone());
    if let Some(object) = &args.read_probe
        && let Some(probed) = header::probed(&fs_err::read(object)?, standard_targets()?)?
    {
        (triple, cpu) = (Some(probed.triple), cpu.or(probed.cpu));
    }
    let target = Target::new(triple.as_deref(), cpu.as_deref(), args.size)?;
    let folder = args.out.clone().unwrap_or(folder().join(target.name()));
    bundle::build(&target)?.write(&folder)
}

/// Where bundles and releases go.
pub fn folder() -> PathBuf {
    tool::root().join("target/dist")
}

/// The targets that a compiler's macros tell apart. The first that suits is the best.
fn standard_targets() -> Result<Vec<Target>> {
    let systems = DESKTOPS.iter().chain(&OTHERS);
    let systems = systems.map(|triple| Target::new(Some(triple), None, false));
    let boards = BOARDS.iter().filter(|board| board.is_emulated());
    systems
        .chain(boards.map(|board| board.target(false)))
        .collect()
}
