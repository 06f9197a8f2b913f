//! The limits that docs/footprint.md promises.

use super::Row;

/// The functions that score slices or scalars, without their prefix and type.
const SCORES: [&str; 17] = [
    "bernoulli_kl",
    "bernoulli_kl_logits",
    "block_itakura_saito",
    "cosh",
    "entropy",
    "extended_kl",
    "gain_invariant_itakura_saito",
    "itakura_saito",
    "jeffreys",
    "jensen_shannon",
    "kl",
    "kl_logits",
    "log_softmax",
    "logsumexp",
    "smoothed_entropy",
    "smoothed_kl",
    "softmax",
];

/// Whether this is one of the scores with the tightest limits.
pub fn is_smallest(function: &str) -> bool {
    matches!(function, "bregman_kl_f32" | "bregman_itakura_saito_f32")
}

/// A line for each limit that the function exceeds.
pub fn excesses(function: &str, row: &Row) -> Vec<String> {
    let name = function.trim_start_matches("bregman_");
    let (stem, suffix) = name.rsplit_once('_').unwrap_or((name, ""));
    let [m4f, m4f_size, ..] = row;
    let mut excesses = Vec::new();
    let mut limit = |what, bytes: u64, most: u64| {
        if bytes > most {
            excesses.push(format!("{function}: {bytes} bytes of {what}, over {most}"));
        }
    };

    if is_smallest(function) {
        limit("M4F flash", m4f.flash, 3 * 1024);
        limit("M4F flash in the size build", m4f_size.flash, 1536);
        limit(
            "M4F flash without --gc-sections",
            m4f.flash_without_gc,
            16 * 1024,
        );
    }
    let stack = m4f.stack.max(m4f_size.stack);
    if SCORES.contains(&stem) {
        limit("M4F stack", stack, if suffix == "f64" { 640 } else { 256 });
    } else if suffix == "f32" {
        limit("M4F stack", stack, 2 * 1024);
    }

    limit("static RAM", row.iter().map(|cost| cost.ram).sum(), 0);
    let mut routines = row.iter().flat_map(|cost| &cost.routines);
    let forbidden = routines.find(|routine| match suffix {
        "f64" => false,
        "f32" => is_soft_float(routine, 'd'),
        _ => is_soft_float(routine, 'd') || is_soft_float(routine, 'f'),
    });
    excesses.extend(forbidden.map(|routine| format!("{function} links {routine}")));
    excesses
}

/// Whether this is one of the Arm run-time ABI's routines on `f`loats or `d`oubles.
fn is_soft_float(routine: &str, precision: char) -> bool {
    routine.strip_prefix("__aeabi_").is_some_and(|operation| {
        operation.trim_start_matches('c').starts_with(precision)
            || operation.ends_with(&format!("2{precision}"))
    })
}
