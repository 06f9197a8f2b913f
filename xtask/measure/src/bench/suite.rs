//! Which calls to measure.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use oracle::{Case, Kind, Precision, Score};

use super::job::Job;
use super::{approximate, typical};
use xtask::board::{Board, HOST};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Suite {
    /// The scores that have a peer, then the layers.
    Headline,
    /// The generators, the solvers, the codebooks, the monitor and the integer scores.
    Layers,
    /// Every score, precision, size and kind of input, with the worst ratio first.
    Full,
    /// Every score at 2, 3 and 7 bins.
    Few,
    /// Each f32 score's slowest call among hard inputs of 65 bins.
    Slowest,
    /// From 2^8 to 2^24 bins, on the host.
    Scaling,
    /// The `approximate` module's flash and speed, on a microcontroller.
    Approximate,
}

const VECTOR_FUNCTIONS: [&str; 4] = [
    "softmax",
    "log_softmax",
    "add_pseudo_count",
    "apply_noise_floor",
];

impl Suite {
    pub fn jobs(self, board: &Board, speech: Option<&Path>) -> Result<Vec<Job>> {
        let hosted = board.name == HOST.name;
        Ok(match self {
            Self::Headline if hosted => host_headline(),
            Self::Headline => core_headline(),
            Self::Layers => Vec::new(),
            Self::Full if hosted => full(&[2, 3, 7, 12, 29, 65, 257, 1000, 4099], speech)?,
            Self::Full => full(&[2, 3, 12, 29, 65], speech)?,
            Self::Few => full(&[2, 3, 7], speech)?,
            Self::Approximate => approximate::FUNCTIONS
                .map(|name| job(name, Precision::Single, "independent", 65))
                .into(),
            Self::Slowest => slowest(),
            Self::Scaling => [8, 12, 16, 20, 24]
                .map(|bits| job("kl", Precision::Single, "tiled", 1 << bits))
                .into(),
        })
    }
}

/// Every function that takes vectors or scalars.
pub fn names() -> impl Iterator<Item = &'static str> {
    Score::ALL
        .into_iter()
        .map(|entry| entry.1)
        .chain(VECTOR_FUNCTIONS)
}

/// The score that takes the same inputs as a function.
pub fn stand_in(name: &str) -> Score {
    let other = if name.ends_with("softmax") {
        Score::KlLogits
    } else {
        Score::Kl
    };
    Score::named(name).unwrap_or(other)
}

pub fn job(name: &'static str, precision: Precision, input: &str, n: usize) -> Job {
    let rng = &mut Rng::with_seed(n as u64);
    let case = match input {
        "independent" => typical::independent(n, rng),
        "2% apart" => typical::close(n, 0.02, 1.0, rng),
        "totals 3 to 1" => typical::close(n, 0.02, 3.0, rng),
        "zeros" => typical::zeros(n, rng),
        "peaked" => typical::peaked(n, rng),
        // Repeating 256 bins keeps the oracle quick.
        "tiled" => {
            let Case { p, q } = typical::independent(256, rng);
            let tile = |side: Vec<f64>| {
                side.iter()
                    .cycle()
                    .take(n)
                    .map(|x| x * 256.0 / n as f64)
                    .collect()
            };
            Case {
                p: tile(p),
                q: tile(q),
            }
        }
        _ => unreachable!("no input is named {input}"),
    };
    from_weights(name, precision, input, case)
}

/// The job on these weights: on their shifted logarithms if it takes logits, and on the first if scalars.
fn from_weights(name: &'static str, precision: Precision, input: &str, mut case: Case) -> Job {
    let score = stand_in(name);
    for side in [&mut case.p, &mut case.q] {
        if score.takes_scalars() {
            side.truncate(1);
        }
        if score.takes_logits() {
            side.iter_mut().for_each(|x| *x = x.ln() + 5.0);
        }
    }
    Job::new(name, precision, input, case)
}

fn core_headline() -> Vec<Job> {
    let rows = [
        ("kl", "independent", 65),
        ("kl", "2% apart", 65),
        ("kl", "totals 3 to 1", 65),
        ("itakura_saito", "independent", 65),
        ("jensen_shannon", "independent", 65),
        ("entropy", "independent", 65),
        ("logsumexp", "independent", 65),
        ("kl_logits", "independent", 12),
        ("kl", "independent", 3),
        ("kl", "independent", 7),
        ("jensen_shannon", "independent", 3),
        ("entropy", "independent", 3),
        ("logsumexp", "independent", 3),
        ("itakura_saito", "independent", 2),
    ];
    rows.map(|(name, input, n)| job(name, Precision::Single, input, n))
        .into()
}

fn host_headline() -> Vec<Job> {
    let functions = [
        ("kl", Precision::Single),
        ("jensen_shannon", Precision::Single),
        ("itakura_saito", Precision::Single),
        ("kl", Precision::Double),
    ];
    let sizes = |(name, precision)| [257, 4099].map(|n| job(name, precision, "independent", n));
    functions.into_iter().flat_map(sizes).collect()
}

fn full(sizes: &[usize], speech: Option<&Path>) -> Result<Vec<Job>> {
    let mut jobs = Vec::new();
    for name in names() {
        let scalars = stand_in(name).takes_scalars();
        for (precision, &n) in Precision::ALL.into_iter().flat_map(|precision| {
            sizes[..if scalars { 1 } else { sizes.len() }]
                .iter()
                .map(move |n| (precision, n))
        }) {
            for input in ["independent", "2% apart", "zeros", "peaked"] {
                jobs.push(job(name, precision, input, n));
            }
            if let Some(path) = speech {
                jobs.push(from_weights(
                    name,
                    precision,
                    "speech",
                    typical::speech(n, path)?,
                ));
            }
        }
    }
    Ok(jobs)
}

fn slowest() -> Vec<Job> {
    let rng = &mut Rng::with_seed(1);
    let mut jobs = Vec::new();
    for name in names() {
        let score = stand_in(name);
        for kind in Kind::ALL.into_iter().cycle().take(12 * Kind::ALL.len()) {
            let case = Case::new(score, kind, 65, Precision::Single, rng);
            jobs.push(Job::new(
                name,
                Precision::Single,
                &format!("{kind:?} {}", jobs.len()),
                case,
            ));
        }
    }
    jobs
}
