//! The `approximate` module, which has no C interface, built for size as a side of the benchmark.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use xtask::board::Board;
use xtask::tool;

pub const FUNCTIONS: [&str; 3] = ["kl", "itakura_saito", "entropy"];

/// Compiles `benches/approximate` to an object, and prints each function's flash.
pub fn object(board: &Board, folder: &Path) -> Result<PathBuf> {
    let (object, image) = (folder.join("approximate.o"), folder.join("approximate"));
    let mut cargo = tool::cargo();
    cargo
        .current_dir(tool::root().join("benches/approximate"))
        .env("CARGO_TARGET_DIR", folder);
    cargo.args([
        "rustc",
        "--quiet",
        "--release",
        "--crate-type=staticlib",
        "--target",
    ]);
    cargo.arg(board.target(true)?.triple).arg("--");
    tool::run(cargo.arg(format!("--emit=obj={}", object.display())))?;

    for name in FUNCTIONS {
        let mut cc = board.compiler()?;
        cc.args([
            "-nostdlib",
            "-Wl,--gc-sections,-z,noexecstack",
            &format!("--entry=approximate_{name}"),
        ]);
        tool::run(cc.arg(&object).args(["-lgcc", "-o"]).arg(&image))?;
        let sizes = tool::output(board.tool("size")?.arg(&image))?;
        let flash = sizes
            .lines()
            .nth(1)
            .and_then(|row| row.split_whitespace().next());
        println!(
            "approximate::{name} takes {} bytes of flash.",
            flash.context("no size")?
        );
    }
    Ok(object)
}
