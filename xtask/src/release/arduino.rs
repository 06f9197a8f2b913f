//! The precompiled Arduino library.

use anyhow::Result;
use xtask::dist::files::Files;

use crate::cores::{self, Core};
use crate::package;

/// Arduino links the archive in `src/{build.mcu}`. These are values of `build.mcu`, with the cores
/// that the header can choose under any of their boards' flags.
#[rustfmt::skip]
const FOLDERS: &[(&[&str], &[&str])] = &[
    (&["cortex-m0", "cortex-m0plus", "cortex-m23", "mkl26z64"], &["m0"]),
    (&["cortex-m3", "mk20dx256"], &["m3"]),
    (&["cortex-m4"], &["m4f", "m4f-softfp", "m3"]),
    (&["mk64fx512", "mk66fx1m0"], &["m4f"]),
    (&["cortex-m7"], &["m7", "m4f", "m7-softfp", "m4f-softfp", "m3"]),
    (&["imxrt1062"], &["m7"]),
    (&["cortex-m33"], &["m33", "m33-nodsp", "m4f-softfp", "m3"]),
    (&["esp32c3", "esp32c5", "esp32c6", "esp32h2", "rv32imac"], &["rv32imc"]),
    (&["esp32p4"], &["rv32imafc"]),
];

pub fn build(cores: &[Core]) -> Result<Files> {
    let mut files = package::start(cores, "packaging/arduino/", "src/")?;
    for (folders, names) in FOLDERS {
        let archive = cores::archive(cores.iter().filter(|core| names.contains(&core.board.name)))?;
        for folder in *folders {
            files.add(&format!("src/{folder}/libbregman.a"), archive.clone());
        }
    }
    Ok(files)
}
