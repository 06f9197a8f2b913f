//! What an archive needs of a processor, in the macros that C compilers define. This is the one
//! place that matches archives to compiler flags.

use crate::target::Target;

const M_PROFILE: &str = "defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'";
const LITTLE: &str = "!defined(__ARM_BIG_ENDIAN)";
const THUMB_2: &str = "__ARM_ARCH_ISA_THUMB >= 2";
const V8: &str = "__ARM_ARCH >= 8";
const DSP: &str = "defined(__ARM_FEATURE_DSP)";
const SINGLE: &str = "defined(__ARM_FP) && (__ARM_FP & 4)";
const DOUBLE: &str = "defined(__ARM_FP) && (__ARM_FP & 8)";
const HELIUM: &str = "defined(__ARM_FEATURE_MVE) && (__ARM_FEATURE_MVE & 2)";

const RV32_MC: &str = "defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e) && \
    defined(__riscv_div) && (defined(__riscv_compressed) || defined(__riscv_zca))";

/// Whole words of a triple or a processor's name, and the conditions that each adds.
#[rustfmt::skip]
const RULES: &[(&[&str], &[&str])] = &[
    (&["thumbv6m"], &[M_PROFILE, LITTLE]),
    (&["thumbv7m"], &[M_PROFILE, LITTLE, THUMB_2]),
    (&["thumbv7em"], &[M_PROFILE, LITTLE, THUMB_2, DSP]),
    (&["thumbv8m.base"], &[M_PROFILE, LITTLE, V8]),
    (&["thumbv8m.main"], &[M_PROFILE, LITTLE, V8, THUMB_2]),
    (&["eabi"], &["!defined(__ARM_PCS_VFP)"]),
    (&["eabihf"], &["defined(__ARM_PCS_VFP)", SINGLE]),
    (&["cortex-m4"], &[DSP, SINGLE]),
    (&["cortex-m7"], &[DSP, DOUBLE]),
    (&["cortex-m33", "cortex-m35p", "star-mc1"], &[V8, DSP, SINGLE]),
    (&["cortex-m52", "cortex-m55", "cortex-m85", "star-mc3"], &[HELIUM, DOUBLE]),
    (&["riscv32imc", "riscv32imac"], &[RV32_MC, "defined(__riscv_float_abi_soft)"]),
    (&["riscv32imafc"], &[RV32_MC, "defined(__riscv_float_abi_single)"]),
    (&["aarch64"], &["(defined(__aarch64__) || defined(_M_ARM64))", LITTLE]),
    (&["aarch64-unknown-none"], &["defined(__ELF__)"]),
    (&["aarch64-unknown-none-generic"], &[DOUBLE]),
    (&["x86_64"], &["(defined(__x86_64__) || defined(_M_X64))"]),
    (&["linux"], &["defined(__linux__)"]),
    (&["apple"], &["defined(__APPLE__)"]),
    (&["windows-msvc"], &["defined(_MSC_VER)"]),
    (&["windows-gnu"], &["defined(_WIN32)"]),
];

/// A preprocessor condition that holds if code compiled with the same flags can call the archive.
pub fn condition(target: &Target) -> String {
    let words = format!(
        "-{}-{}-",
        target.triple,
        target.cpu.as_deref().unwrap_or("generic")
    );
    let named = |name: &&str| words.contains(&format!("-{name}-"));
    let mut conditions = Vec::new();
    for (_, added) in RULES.iter().filter(|(names, _)| names.iter().any(named)) {
        for condition in *added {
            if !conditions.contains(condition) {
                conditions.push(*condition);
            }
        }
    }
    if conditions.is_empty() {
        return "1".into();
    }
    conditions.join(" && \\\n    ")
}
