//! `cargo xtask run`, `demo` and `conformance`: C programs on a board.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::board::{Board, Libc};
use crate::parts::Parts;
use crate::{archive, tool};

/// Where and how to run a program.
#[derive(clap::Args)]
pub struct Setup {
    /// Where to run. All but the host, whose compiler is $CC, are emulated by QEMU.
    #[arg(long, value_enum, value_delimiter = ',', default_value = "host")]
    board: Vec<&'static Board>,
    /// An emulated board's C library [default: newlib on Cortex-M, otherwise picolibc]
    #[arg(long)]
    libc: Option<Libc>,
    /// Link the archive that is optimised for size.
    #[arg(long)]
    size: bool,
    /// More flags for the C compiler, such as -lm.
    #[arg(last = true)]
    flags: Vec<String>,
}

#[derive(clap::Args)]
pub struct Args {
    /// The program's C files.
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<()> {
    args.setup
        .run("program", &Parts::from_env()?, &args.sources, &[])
}

pub fn demo(setup: &Setup) -> Result<()> {
    let source = tool::root().join("examples/c/demo.c");
    setup.run("demo", &Parts::named("monitor")?, &[source], &[])
}

/// Every file but `main.c` is an area, and `AREA.c` defines `check_AREA`.
pub fn conformance(setup: &Setup) -> Result<()> {
    let parts = Parts::from_env()?;
    let mut sources = tool::files("tests/c/conformance/*.c")?;
    sources.retain(|source| parts.serve(source));
    let names = sources
        .iter()
        .filter_map(|source| source.file_stem()?.to_str());
    let areas = names
        .filter(|&name| name != "main")
        .map(|name| format!("AREA({name})"));
    let areas = format!("-DAREAS={}", areas.collect::<String>());
    setup.run(
        "conformance",
        &parts,
        &sources,
        &["-std=c89", "-pedantic", &areas],
    )
}

impl Setup {
    fn run(&self, name: &str, parts: &Parts, sources: &[PathBuf], flags: &[&str]) -> Result<()> {
        let build = |board: &&Board| self.build(board, name, parts, sources, flags);
        let runners = tool::in_parallel(&self.board, build)?;
        for (board, mut runner) in self.board.iter().zip(runners) {
            if self.board.len() > 1 {
                println!("On {}:", board.name);
            }
            tool::run(&mut runner)?;
        }
        Ok(())
    }

    /// Links the program for one board, and returns the command that runs it.
    fn build(
        &self,
        board: &Board,
        name: &str,
        parts: &Parts,
        sources: &[PathBuf],
        flags: &[&str],
    ) -> Result<Command> {
        let board = self.libc.map_or(*board, |libc| board.with_libc(libc));
        let mut target = board.target(self.size)?;
        target.parts = parts.clone();
        let image = tool::scratch(&target.name())?.join(name);
        // A missing tool is reported before the long step.
        let (mut linker, runner) = (board.linker(&image)?, board.runner(&image)?);
        linker
            .args(["-O2", "-Wall", "-Wextra", "-Werror"])
            .args(flags);
        linker.arg("-I").arg(tool::root().join("include"));
        linker
            .args(sources)
            .arg(archive::build(&target)?)
            .args(&self.flags);
        if target.is_bare_metal() {
            linker.args(["-Wl,--fatal-warnings", "-lgcc"]);
        }
        tool::run(&mut linker)?;
        Ok(runner)
    }
}
