//! What an archive is compiled for.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::parts::Parts;
use crate::tool;

/// A Rust target, a processor and a goal for the optimiser.
#[derive(Clone)]
pub struct Target {
    pub triple: String,
    pub cpu: Option<String>,
    /// Whether to optimise for size, not speed.
    pub size: bool,
    pub parts: Parts,
}

impl Target {
    /// With no `triple`, the host. With no `cpu`, the triple's least core.
    pub fn new(triple: Option<&str>, cpu: Option<&str>, size: bool) -> Result<Self> {
        let host = || tool::output(tool::rustc().args(["--print", "host-tuple"]));
        let triple = triple.map_or_else(host, |triple| Ok(triple.into()))?;
        Ok(Self {
            triple: triple.trim().into(),
            cpu: cpu.or(least_cpu(&triple)).map(Into::into),
            size,
            parts: Parts::from_env()?,
        })
    }

    /// The bundle's name: the triple, then whatever differs from its defaults.
    pub fn name(&self) -> String {
        let cpu = self.cpu.as_deref();
        let cpu = cpu.filter(|_| cpu != least_cpu(&self.triple));
        let parts = [Some(&*self.triple), cpu, self.size.then_some("size")];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    /// What the code generator is told beyond the processor's name.
    pub fn tuning(&self) -> Option<&'static str> {
        match self.cpu.as_deref()? {
            _ if self.size => None,
            // To save registers, the scheduler would take apart the chains that the kernels
            // interleave, and each result would then be read a cycle too soon.
            "cortex-m4" => Some("-Cllvm-args=-enable-misched=false"),
            // Only a product that nothing else reads is fused, so no two copies of one differ.
            "cortex-m52" | "cortex-m55" | "cortex-m85" => Some("-Cllvm-args=-fp-contract=fast"),
            _ => None,
        }
    }

    /// Whether there is no operating system.
    pub fn is_bare_metal(&self) -> bool {
        self.triple.split('-').any(|part| part == "none")
    }

    /// Whether it links with Microsoft's tools.
    pub fn is_msvc(&self) -> bool {
        self.triple.ends_with("-msvc")
    }

    /// Fails, saying how to add it, unless the toolchain has this target.
    pub fn require(&self) -> Result<()> {
        let triple = &self.triple;
        let query = ["--print", "target-libdir", "--target", triple];
        ensure!(
            Path::new(tool::output(tool::rustc().args(query))?.trim()).is_dir(),
            "the Rust target {triple} is not installed: run `rustup target add {triple}`"
        );
        Ok(())
    }
}

/// `thumbv7em-none-eabi` has none, since naming a core would switch on an FPU that it may lack.
fn least_cpu(triple: &str) -> Option<&'static str> {
    match triple {
        "thumbv6m-none-eabi" => Some("cortex-m0plus"),
        "thumbv7m-none-eabi" => Some("cortex-m3"),
        "thumbv7em-none-eabihf" => Some("cortex-m4"),
        "thumbv8m.main-none-eabihf" => Some("cortex-m33"),
        _ => None,
    }
}
