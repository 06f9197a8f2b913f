//! The limits that docs/footprint.md promises.

use super::{Cost, Row};

const EXCESSES: &str = include_str!("../../../../docs/footprint-excesses.md");

pub const KB: u64 = 1024;

/// The calls of the two-dimensional families that have the tightest limits.
const HEADLINES: [&str; 5] = [
    "divergence",
    "theta_to_eta",
    "right_angle_flat",
    "two_right_angles",
    "triangle_angles",
];

/// The functions that score slices or scalars, without their prefix and type.
const SCORES: [&str; 21] = [
    "bernoulli_kl",
    "bernoulli_kl_logits",
    "block_itakura_saito",
    "cosh",
    "entropy",
    "extended_kl",
    "gain_invariant_itakura_saito",
    "histogram_bhattacharyya",
    "histogram_chernoff",
    "histogram_fisher_rao",
    "histogram_hellinger",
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

/// How the names start of the tables that a function may call through.
pub fn table_taken_by(function: &str) -> &'static str {
    let searches = ["codebook", "nearest", "k_means", "running_centroid"];
    match searches.iter().any(|word| function.contains(word)) {
        true => "bregman_measure_",
        false => "bregman_manifold_",
    }
}

/// A line if `bytes` is over the budget, and over any ceiling that the manual gives in its place.
pub fn excess(subject: &str, what: &str, bytes: u64, budget: u64) -> Option<String> {
    let row = format!("| {subject} | {what} | {budget} | ");
    let ceiling = |line: &str| line.strip_prefix(&row)?.strip_suffix(" |")?.parse().ok();
    let most = EXCESSES.lines().find_map(ceiling).unwrap_or(budget);
    (bytes > most).then(|| format!("{subject}: {bytes} bytes of {what}, over {most}"))
}

/// A line for each build in which the function has outgrown its record by a tenth.
pub fn growth(function: &str, row: &Row, record: Option<&[u64; 4]>) -> Vec<String> {
    let what = "flash (if that is meant, run `cargo xtask footprint --write`)";
    let over = |(cost, was): (&Cost, u64)| excess(function, what, cost.flash, was + was / 10);
    row.iter()
        .zip(record.copied().unwrap_or_default())
        .filter_map(over)
        .collect()
}

/// A line for each limit that the function exceeds.
pub fn excesses(function: &str, row: &Row) -> Vec<String> {
    let name = function.trim_start_matches("bregman_");
    let (stem, suffix) = name.rsplit_once('_').unwrap_or((name, ""));
    let [m4f, m4f_size, m0, _] = row;
    let mut excesses = Vec::new();
    let mut limit = |what, bytes, most| excesses.extend(excess(function, what, bytes, most));

    let family = ["trinoulli_", "itakura_saito2_"]
        .iter()
        .find_map(|family| stem.strip_prefix(family));
    let is_headline = suffix == "f32" && family.is_some_and(|call| HEADLINES.contains(&call));
    if suffix != "f64" {
        let most = if is_headline { [3, 10] } else { [20, 32] };
        limit("M4F flash", m4f.flash, most[0] * KB);
        limit("M0+ flash", m0.flash, most[1] * KB);
    }
    if is_smallest(function) {
        limit("M4F flash", m4f.flash, 3 * KB);
        limit("M4F flash in the size build", m4f_size.flash, 1536);
        limit(
            "M4F flash without --gc-sections",
            m4f.flash_without_gc,
            16 * KB,
        );
    }
    let stack = m4f.stack.max(m4f_size.stack);
    if is_headline || SCORES.contains(&stem) {
        limit("M4F stack", stack, if suffix == "f64" { 640 } else { 256 });
    } else if suffix == "f32" {
        limit("M4F stack", stack, 2 * KB);
    }

    limit("static RAM", row.iter().map(|cost| cost.ram).sum(), 0);
    let mut routines = row.iter().flat_map(|cost| &cost.routines);
    let forbidden = routines.find(|routine| match suffix {
        "f64" => false,
        "f32" | "f16" => is_soft_float(routine, 'd'),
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
