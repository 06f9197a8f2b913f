//! Chooses the lanes from the target and its flags, which `cfg` cannot do on stable Rust: it sees
//! neither Helium, nor RISC-V's `f` and `d`, nor an FPU under the soft-float calling convention.
//! `tests/link/lanes.py` compares the choice with the code that rustc emits for every target.
//!
//! `BREGMAN_LANES` overrides the choice, so that one machine can test and time them all.

use std::env;

/// The widest floats that a processor adds in hardware.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fpu {
    None,
    Single,
    Double,
}

const SINGLE_CORES: &[&str] = &["cortex-m4", "cortex-m33", "cortex-m35p", "star-mc1"];
const HELIUM_CORES: &[&str] = &["cortex-m52", "cortex-m55", "cortex-m85", "star-mc3"];

/// How the targets start whose FPU does not follow from their architecture, ABI and features.
const EXCEPTIONS: &[(Fpu, &[&str])] = &[
    (
        Fpu::Double,
        &[
            "csky-unknown-linux-gnuabiv2hf",
            "armv7-linux-android",
            "thumbv7neon",
            "armv7k",
            "armv7s",
            "thumbv7a-pc",
            "thumbv7a-uwp",
        ],
    ),
    (
        Fpu::Single,
        &[
            "armv8r",
            "thumbv8r",
            "mipsel-sony-psp",
            "xtensa-esp32-",
            "xtensa-esp32s3",
        ],
    ),
    (
        Fpu::None,
        &[
            "bpf",
            "csky",
            "i686-unknown-uefi",
            "m68k",
            "mips-mti",
            "mipsel-mti",
            "mips-unknown-linux-musl",
            "mips-unknown-linux-uclibc",
            "mips64-openwrt",
            "mipsel-sony-psx",
            "mipsel-unknown-linux-musl",
            "mipsel-unknown-linux-uclibc",
            "mipsel-unknown-n",
            "xtensa",
        ],
    ),
];

/// What the compiler was told about the processor.
struct Target {
    triple: String,
    arch: String,
    abi: String,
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
            arch: variable("CARGO_CFG_TARGET_ARCH"),
            abi: variable("CARGO_CFG_TARGET_ABI"),
            cpu: values("target-cpu=").next_back().unwrap_or_default().into(),
            features: stable.chain(given.map(String::from)).collect(),
        }
    }

    /// Whether the processor has a unit, which it has by `default`, gains with any feature that
    /// `implies` it, and loses with any of the features that it `needs`.
    fn has(&self, default: bool, implies: impl Fn(&str) -> bool, needs: &[&str]) -> bool {
        let word = |feature: &String| match feature.split_at_checked(1)? {
            ("+", name) if implies(name) => Some(true),
            ("-", name) if needs.contains(&name) => Some(false),
            _ => None,
        };
        self.features.iter().rev().find_map(word).unwrap_or(default)
    }

    fn has_feature(&self, feature: &str) -> bool {
        self.has(false, |name| name == feature, &[feature])
    }

    fn is_any(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|start| self.triple.starts_with(start))
    }

    fn is_cortex_m(&self) -> bool {
        self.is_any(&["thumbv6m", "thumbv7m", "thumbv7em", "thumbv8m"])
    }

    /// The FPU that the target has before any flag.
    fn least_fpu(&self) -> Fpu {
        if let Some((fpu, _)) = EXCEPTIONS.iter().find(|(_, starts)| self.is_any(starts)) {
            return *fpu;
        }
        let isa = self.triple.split('-').next().unwrap_or_default();
        match (&*self.arch, &*self.abi) {
            ("arm", "eabihf") if self.is_cortex_m() => Fpu::Single,
            ("arm", abi) if abi != "eabihf" => Fpu::None,
            // A RISC-V target that lists no extensions is an application processor.
            ("riscv32" | "riscv64", _) => match isa.trim_start_matches(&self.arch) {
                "" | "a23" => Fpu::Double,
                letters if letters.contains(['d', 'g']) => Fpu::Double,
                letters if letters.contains('f') => Fpu::Single,
                _ => Fpu::None,
            },
            ("x86_64", _) if !self.has_feature("sse2") => Fpu::None,
            _ => Fpu::Double,
        }
    }

    /// The FPU that naming an Arm core switches on.
    fn core_fpu(&self) -> Fpu {
        match &*self.cpu {
            "cortex-r4" => Fpu::None,
            cpu if SINGLE_CORES.contains(&cpu) => Fpu::Single,
            cpu if HELIUM_CORES.contains(&cpu) || cpu == "cortex-m7" => Fpu::Double,
            cpu if cpu.starts_with("cortex-a") || cpu.starts_with("cortex-r") => Fpu::Double,
            _ => Fpu::None,
        }
    }

    fn fpu(&self) -> Fpu {
        let default = self.least_fpu().max(self.core_fpu());
        let unit = |name: &str| {
            name.starts_with("vfp") || name.starts_with("fp-armv8") || name == "neon" || name == "d"
        };
        let single = |name: &str| unit(name) || name == "mve.fp" || name == "f";
        let double = |name: &str| unit(name) && !name.ends_with("sp") || name == "fp64";
        if self.abi == "softfloat"
            || self.has_feature("soft-float")
            || !self.has(default >= Fpu::Single, single, &["fpregs", "vfp2sp", "f"])
        {
            Fpu::None
        } else if self.has(default == Fpu::Double, double, &["fp64", "d"]) {
            Fpu::Double
        } else {
            Fpu::Single
        }
    }

    /// Whether this is a Cortex-M with the DSP extension.
    fn dsp(&self) -> bool {
        let cores = [SINGLE_CORES, HELIUM_CORES, &["cortex-m7"]].concat();
        let default = self.is_any(&["thumbv7em"]) || cores.contains(&&*self.cpu);
        let implies = |name: &str| matches!(name, "dsp" | "mve" | "mve.fp");
        self.is_cortex_m() && self.has(default, implies, &["dsp"])
    }

    /// The fastest lanes that it may have, under their `BREGMAN_LANES` name.
    fn lanes(&self) -> &'static str {
        let helium = self.has(
            HELIUM_CORES.contains(&&*self.cpu),
            |name| name == "mve.fp",
            &["mve.fp", "mve", "dsp", "fullfp16", "fp-armv8d16sp"],
        );
        match &*self.arch {
            _ if self.fpu() == Fpu::None => "soft",
            "arm" if helium => "helium",
            "x86_64" => "avx512",
            "aarch64" if self.has_feature("neon") => "neon",
            _ => "scalar",
        }
    }

    /// Why the crate must not be built for this target.
    fn refusal(&self) -> Option<&'static str> {
        if self.arch == "avr" {
            return Some("rustc miscompiles calls with wide integers there: see docs/linking.md");
        }
        let narrow = variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "16";
        narrow.then_some("it needs a usize of at least 32 bits")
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
    if let Some(reason) = target.refusal() {
        return println!(
            "cargo::error=bregman does not support {}: {reason}",
            target.triple
        );
    }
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

    let (fpu, soft) = (target.fpu(), lanes == "soft");
    flag("bregman_soft_float", soft);
    flag("bregman_soft_double", soft || fpu < Fpu::Double);
    // Thumb-1 has no 64-bit product. A host that is asked for the soft lanes stands in for it.
    let thumb_1 = target.is_any(&["thumbv4", "thumbv5", "thumbv6", "thumbv8m.base"]);
    let stand_in = fpu == Fpu::Double && !target.is_cortex_m();
    flag("bregman_narrow_multiplier", soft && (thumb_1 || stand_in));
    // The instructions that `math/arch` names are those of these two families.
    let microcontroller = target.is_cortex_m() || target.arch == "riscv32";
    flag("bregman_fpu", microcontroller && fpu >= Fpu::Single);
    flag("bregman_double_fpu", microcontroller && fpu == Fpu::Double);
    flag("bregman_dsp", target.dsp());
    flag(
        "bregman_small",
        matches!(&*variable("OPT_LEVEL"), "s" | "z"),
    );
    // Set by `cargo xtask dist` alone.
    flag("bregman_archive", false);
}
