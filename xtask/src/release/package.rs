//! The firmware package: every bare-metal archive, and the files of each build system.

use anyhow::Result;
use xtask::dist::{bundle, files::Files};

use crate::cores::{self, Core};

/// The folders of `lib` that `packaging/package/lib/architecture.h` names, and how their targets start.
const ARCHITECTURES: [(&str, &str); 3] =
    [("arm", "thumb"), ("riscv", "riscv"), ("aarch64", "aarch64")];

const DESCRIPTION: &str =
    "KL, Itakura-Saito and other divergences, codebooks and a drift monitor for firmware";

/// What a compiler that no archive suits is told. It is quoted in C, CMake, Make and Python.
const NO_ARCHIVE: &str = "This bregman package has no code for the processor. It serves \
    little-endian Cortex-M and AArch64 and RV32IMC with the ilp32 or ilp32f ABI. Xtensa and AVR are \
    not supported. A PC needs its own bundle: see share/doc/bregman/linking.md";

pub fn build(cores: &[Core]) -> Result<Files> {
    let mut files = start(cores, "packaging/package/", "include/")?;
    let version = [("@VERSION@", &*bundle::version()?)];
    files.copy("packaging/", "*.cmake", "lib/cmake/bregman/", &version)?;
    for (folder, start) in ARCHITECTURES {
        let cores = cores
            .iter()
            .filter(|core| core.target.triple.starts_with(start));
        files.add(
            &format!("lib/{folder}/libbregman.a"),
            cores::archive(cores)?,
        );
    }
    Ok(files)
}

/// The `template` folder's files, the headers in `include`, and the monitor beside each sample.
pub fn start(cores: &[Core], template: &str, include: &str) -> Result<Files> {
    let choice = cores::choice(cores, NO_ARCHIVE)?;
    let mut files = bundle::common(&cores[0].target, include, &choice)?;
    let blanks = [
        ("@VERSION@", &*bundle::version()?),
        ("@DESCRIPTION@", DESCRIPTION),
        ("@NO_ARCHIVE@", NO_ARCHIVE),
    ];
    files.copy(template, "**/*", "", &blanks)?;

    let samples = files.0.keys().filter_map(|path| {
        let (folder, name) = path.rsplit_once('/')?;
        (name == "main.c" || name.ends_with(".ino")).then(|| format!("{folder}/"))
    });
    for folder in Vec::from_iter(samples) {
        files.copy("packaging/", "watch.h", &folder, &[])?;
    }
    Ok(files)
}
