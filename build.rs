//! Chooses the lanes from the target and its flags, which `cfg` cannot do on stable Rust: it sees
//! neither Helium, nor RISC-V's `f`, nor an FPU under the soft-float calling convention.
//!
//! `BREGMAN_LANES` overrides the choice, so that one machine can test and time them all.

use std::env;

/// What the compiler was told about the processor.
struct Target {
    triple: String,
    cpu: String,
    /// Such as `+sse2` and `-mve`; a later one overrides an earlier one.
    features: Vec<String>,
}

impl Target {
    fn from_env() -> Self {
        let flags = variable("CARGO_ENCODED_RUSTFLAGS");
        let values = |key| {
            flags
                .split('\x1f')
                .filter_map(move |flag| Some(flag.split_once(key)?.1))
        };
        let stable = variable("CARGO_CFG_TARGET_FEATURE");
        let stable = stable.split(',').map(|name| format!("+{name}"));
        let given = values("target-feature=").flat_map(|list| list.split(','));
        Self {
            triple: variable("TARGET"),
            cpu: values("target-cpu=").next_back().unwrap_or_default().into(),
            features: stable.chain(given.map(String::from)).collect(),
        }
    }

    /// The last word on any of these features.
    fn feature(&self, names: &[&str]) -> Option<bool> {
        let named = |feature: &&String| feature.get(1..).is_some_and(|name| names.contains(&name));
        Some(self.features.iter().rfind(named)?.starts_with('+'))
    }

    fn is_cortex_m(&self) -> bool {
        let families = ["thumbv6m", "thumbv7m", "thumbv7em", "thumbv8m"];
        families
            .iter()
            .any(|family| self.triple.starts_with(family))
    }

    /// Whether this microcontroller has a single-precision FPU; `None` for other processors.
    fn fpu(&self) -> Option<bool> {
        if self.is_cortex_m() {
            let units = [
                "fpregs",
                "vfp2sp",
                "vfp4d16sp",
                "fp-armv8d16sp",
                "fp-armv8d16",
            ];
            let cores = [
                "cortex-m4",
                "cortex-m7",
                "cortex-m33",
                "cortex-m55",
                "cortex-m85",
            ];
            let implied = self.triple.ends_with("hf") || cores.contains(&&*self.cpu);
            let forbidden = self.feature(&["soft-float"]) == Some(true);
            return Some(!forbidden && self.feature(&units).unwrap_or(implied));
        }
        let extensions = self.triple.strip_prefix("riscv32")?.split('-').next()?;
        Some(
            self.feature(&["f"])
                .unwrap_or(extensions.contains(['f', 'g'])),
        )
    }

    fn double_fpu(&self) -> bool {
        let implied = ["cortex-m7", "cortex-m55", "cortex-m85"].contains(&&*self.cpu);
        self.fpu() == Some(true) && self.feature(&["fp64"]).unwrap_or(implied)
    }

    /// The fastest lanes that it may have, under their `BREGMAN_LANES` name.
    fn lanes(&self) -> &'static str {
        let has = |name| self.feature(&[name]) == Some(true);
        let helium = ["cortex-m55", "cortex-m85"].contains(&&*self.cpu);
        match self.fpu() {
            Some(false) => "soft",
            Some(true) if self.feature(&["mve", "mve.fp"]).unwrap_or(helium) => "helium",
            None if self.triple.starts_with("x86_64") && has("sse2") => "avx512",
            None if self.triple.starts_with("aarch64") && has("neon") => "neon",
            _ => "scalar",
        }
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn flag(name: &str, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=BREGMAN_LANES");
    let target = Target::from_env();
    let lanes = env::var("BREGMAN_LANES").unwrap_or_else(|_| target.lanes().into());
    let vectors = match (&*lanes, target.lanes()) {
        ("soft" | "scalar", _) => "none",
        ("helium", _) => "helium",
        ("neon", "neon") => "neon",
        ("sse2" | "avx2" | "avx512", "avx512") => "x86",
        _ => panic!(
            "BREGMAN_LANES={lanes} does not suit {}: use soft, scalar, helium, \
             neon (AArch64), or sse2, avx2 or avx512 (x86-64)",
            target.triple
        ),
    };
    println!(
        r#"cargo::rustc-check-cfg=cfg(bregman_vectors, values("none", "helium", "neon", "x86"))"#
    );
    println!(r#"cargo::rustc-cfg=bregman_vectors="{vectors}""#);
    flag("bregman_avx2", lanes.starts_with("avx"));
    flag("bregman_avx512", lanes == "avx512");
    flag("bregman_soft_float", lanes == "soft");
    flag(
        "bregman_soft_double",
        lanes == "soft" || target.fpu().is_some() && !target.double_fpu(),
    );
    // A host that is asked for the soft lanes stands in for the smallest core.
    let smallest = target.triple.starts_with("thumbv6m") || target.fpu().is_none();
    flag("bregman_narrow_multiplier", lanes == "soft" && smallest);
    flag("bregman_fpu", target.fpu() == Some(true));
    flag("bregman_double_fpu", target.double_fpu());
    flag(
        "bregman_small",
        matches!(&*variable("OPT_LEVEL"), "s" | "z"),
    );
    // Set by `cargo xtask dist` alone.
    flag("bregman_archive", false);
}
