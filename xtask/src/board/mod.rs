//! Compiling, linking and running C: on the host, and on cores that QEMU emulates.
//!
//! Each step is a [`Command`] that the caller completes with its own files and flags.

mod table;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

pub use self::table::*;
use crate::target::Target;
use crate::tool;

/// The size of each board's flash, and of its RAM.
const MEMORY: u32 = 2 << 20;

/// A machine that runs C programs.
#[derive(Clone, Copy)]
pub struct Board {
    pub name: &'static str,
    /// None for the host.
    family: Option<Family>,
    triple: Option<&'static str>,
    cpu: Option<&'static str>,
    /// GCC's flags for the core.
    pub flags: &'static str,
    /// QEMU's flags for the board.
    machine: &'static str,
    /// Where a Cortex-M reads its vectors, if not at the start of `flash`.
    boot: Option<u32>,
    flash: u32,
    ram: u32,
}

/// The tools for one architecture.
#[derive(Clone, Copy)]
struct Family {
    prefix: &'static str,
    qemu: &'static str,
    libc: Libc,
}

/// A C library for bare metal. All but picolibc are for Cortex-M only.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Libc {
    Newlib,
    NewlibNano,
    Picolibc,
    /// Only libgcc, `mem*` and `putchar`.
    None,
}

impl Board {
    /// What this board's archive is compiled for.
    pub fn target(&self, size: bool) -> Result<Target> {
        Target::new(self.triple, self.cpu, size)
    }

    /// Whether this is a bare-metal core, not the host.
    pub fn is_emulated(&self) -> bool {
        self.family.is_some()
    }

    /// The same board with another C library.
    pub fn with_libc(mut self, libc: Libc) -> Self {
        self.family = self.family.map(|family| Family { libc, ..family });
        self
    }

    /// One of the toolchain's programs, such as `objdump`.
    pub fn tool(&self, name: &str) -> Result<Command> {
        let prefix = self.family.map_or("", |family| family.prefix);
        tool::command(&format!("{prefix}{name}"))
    }

    /// The C compiler, set for the core and its C library. On the host it is `$CC`, or `cc`.
    pub fn compiler(&self) -> Result<Command> {
        let Some(family) = self.family else {
            let cc = std::env::var("CC").unwrap_or("cc".into());
            let mut words = cc.split_whitespace();
            let mut cc = tool::command(words.next().unwrap_or("cc"))?;
            cc.args(words);
            return Ok(cc);
        };
        let (specs, package) = match family.libc {
            Libc::Newlib | Libc::None => ("rdimon.specs", "libnewlib-"),
            Libc::NewlibNano => ("nano.specs", "libnewlib-"),
            Libc::Picolibc => ("picolibc.specs", "picolibc-"),
        };
        let found = tool::output(self.tool("gcc")?.arg(format!("-print-file-name={specs}")))?;
        let package = format!("{package}{}", family.prefix.trim_end_matches('-'));
        ensure!(found.trim() != specs, tool::missing(specs, &package));

        let mut gcc = self.tool("gcc")?;
        gcc.args(self.flags.split_whitespace());
        gcc.arg(format!("--specs={specs}"));
        Ok(gcc)
    }

    /// The [compiler](Self::compiler), set to link `image` with the board's start-up code and
    /// memory map. The program's output and exit status become the emulator's.
    pub fn linker(&self, image: &Path) -> Result<Command> {
        let mut cc = self.compiler()?;
        cc.arg("-o").arg(image);
        let Some(family) = self.family else {
            return Ok(cc);
        };
        let Self { flash, ram, .. } = self;
        cc.arg(format!(
            "-Wl,--defsym=__flash={flash:#x},--defsym=__flash_size={MEMORY:#x}"
        ));
        cc.arg(format!(
            "-Wl,--defsym=__ram={ram:#x},--defsym=__ram_size={MEMORY:#x}"
        ));
        let support = tool::root().join("xtask/boards");
        match family.libc {
            Libc::Picolibc => cc.args(["--oslib=semihost", "--crt0=semihost"]),
            Libc::Newlib => cc.arg(support.join("newlib.c")),
            Libc::NewlibNano => cc.arg(support.join("newlib.c")).arg("--specs=rdimon.specs"),
            Libc::None => cc
                .arg(support.join("no_libc.c"))
                .args(["-nostdlib", "-ffreestanding"]),
        };
        if family.libc != Libc::Picolibc {
            cc.arg("-nostartfiles").arg(support.join("cortex_m.c"));
            let boot = self.boot.unwrap_or(*flash);
            cc.arg(format!("-Wl,--defsym=__boot={boot:#x}"));
            cc.arg("-T").arg(support.join("cortex_m.ld"));
        }
        Ok(cc)
    }

    /// The command that runs `image`: QEMU, or on the host the image itself.
    pub fn runner(&self, image: &Path) -> Result<Command> {
        let Some(family) = self.family else {
            return Ok(Command::new(image));
        };
        let mut qemu = tool::command(family.qemu)?;
        qemu.args(self.machine.split_whitespace());
        qemu.args(["-display", "none", "-serial", "none", "-monitor", "none"]);
        qemu.args([
            "-chardev",
            "stdio,id=out",
            "-semihosting-config",
            "enable=on,chardev=out",
        ]);
        qemu.arg("-kernel").arg(image);
        Ok(qemu)
    }
}

impl ValueEnum for &'static Board {
    fn value_variants<'a>() -> &'a [Self] {
        &BOARDS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name.into())
    }
}
