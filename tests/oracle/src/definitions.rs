//! Each score by its textbook formula. Where 237 bits would lose a term in a 1, the 1 is kept apart.

use std::collections::BTreeMap;

use crate::{Exact, Score};

const ZERO: Exact = Exact::ZERO;
const ONE: Exact = Exact::ONE;
const INFINITY: Exact = Exact::INFINITY;

/// The distinct bins, each with how often it occurs, so that long inputs are cheap.
#[derive(Clone)]
struct Bins(Vec<[Exact; 3]>);

impl Bins {
    fn new(p: &[f64], q: &[f64]) -> Self {
        let mut counts = BTreeMap::new();
        for (p, q) in p.iter().zip(q) {
            *counts
                .entry([p, q].map(|x| (x + 0.0).to_bits()))
                .or_insert(0.0) += 1.0;
        }
        let bin = |([p, q], count): ([u64; 2], f64)| {
            [f64::from_bits(p), f64::from_bits(q), count].map(Exact::from)
        };
        Self(counts.into_iter().map(bin).collect())
    }

    fn sum(&self, term: impl Fn(Exact, Exact) -> Exact) -> Exact {
        self.0
            .iter()
            .fold(ZERO, |sum, &[p, q, count]| sum + count * term(p, q))
    }

    fn map(&self, image: impl Fn(Exact, Exact) -> (Exact, Exact)) -> Self {
        let bin = |&[p, q, count]: &[Exact; 3]| {
            let (p, q) = image(p, q);
            [p, q, count]
        };
        Self(self.0.iter().map(bin).collect())
    }

    fn swapped(&self) -> Self {
        self.map(|p, q| (q, p))
    }

    fn normalised(&self) -> Self {
        let totals = (self.sum(|p, _| p), self.sum(|_, q| q));
        self.map(|p, q| (p / totals.0, q / totals.1))
    }

    /// The greatest p, and ln Σ `ratio`(p, greatest), where the ratio of the greatest is 1.
    fn top_and_ln_total(&self, ratio: impl Fn(Exact, Exact) -> Exact) -> (Exact, Exact) {
        let top = self.0.iter().fold(-INFINITY, |top, bin| top.max(bin[0]));
        let level = self.sum(|p, _| if p == top { ONE } else { ZERO });
        let below = self.sum(|p, _| if p == top { ZERO } else { ratio(p, top) });
        (top, (level - ONE + below).ln_1p())
    }

    /// The function from a logit of p to its log-probability.
    fn log_probability(&self) -> impl Fn(Exact) -> Exact + use<> {
        let (top, ln_total) = self.top_and_ln_total(|x, top| exp(x - top));
        move |x| {
            if x == top {
                -ln_total
            } else {
                x - top - ln_total
            }
        }
    }
}

fn exp(x: Exact) -> Exact {
    if x < Exact::from(-1e4) { ZERO } else { x.exp() }
}

/// p ln(p/q), with its limits.
fn relative_entropy(p: Exact, q: Exact) -> Exact {
    match (p == ZERO, q == ZERO) {
        (true, _) => ZERO,
        (_, true) => INFINITY,
        _ => p * (p / q).ln(),
    }
}

fn kl(bins: &Bins) -> Exact {
    bins.normalised().sum(relative_entropy)
}

fn itakura_saito(bins: &Bins) -> Exact {
    bins.sum(|p, q| match (p == ZERO, q == ZERO) {
        (true, true) => ZERO,
        (false, false) => p / q - ONE - (p / q).ln(),
        _ => INFINITY,
    })
}

fn gain_invariant(bins: &Bins) -> Exact {
    let total = bins.sum(|p, q| if p > ZERO && q > ZERO { p / q } else { ZERO });
    let count = bins.sum(|p, q| if p > ZERO && q > ZERO { ONE } else { ZERO });
    let gain = if count > ZERO { total / count } else { ONE };
    itakura_saito(&bins.map(|p, q| (p, gain * q)))
}

fn kl_logits(bins: &Bins) -> Exact {
    let (ln_p, ln_q) = (bins.log_probability(), bins.swapped().log_probability());
    bins.map(|x, y| (ln_p(x), ln_q(y))).sum(|ln_p, ln_q| {
        match (ln_p.is_finite(), ln_q.is_finite()) {
            (false, _) => ZERO,
            (_, false) => INFINITY,
            _ => exp(ln_p) * (ln_p - ln_q),
        }
    })
}

fn bernoulli_kl(p: Exact, q: Exact) -> Exact {
    let tails = match (p == ONE, q == ONE) {
        (true, _) => ZERO,
        (_, true) => INFINITY,
        _ if q < p => (p - ONE) * ((p - q) / (ONE - p)).ln_1p(),
        _ => (ONE - p) * ((q - p) / (ONE - q)).ln_1p(),
    };
    relative_entropy(p, q) + tails
}

fn bernoulli_kl_logits(x: f64, y: f64) -> Exact {
    if (x - y).abs() < 1e-20 {
        // The first term of the series, as the sum would be lost even in 237 bits.
        let (odds, gap) = (exp(Exact::from(-x.abs())), Exact::from(x) - Exact::from(y));
        return odds / (ONE + odds).square() * gap.square() / Exact::TWO;
    }
    kl_logits(&Bins::new(&[x, 0.0], &[y, 0.0]))
}

pub(crate) fn score(score: Score, p: &[f64], q: &[f64]) -> Exact {
    let bins = &Bins::new(p, q);
    match score {
        Score::Kl => kl(bins),
        Score::KlLogits => kl_logits(bins),
        Score::ExtendedKl => bins.sum(|p, q| relative_entropy(p, q) + (q - p)),
        Score::ItakuraSaito => itakura_saito(bins),
        Score::JensenShannon => bins.normalised().sum(|p, q| {
            let mean = (p + q) / Exact::TWO;
            (relative_entropy(p, mean) + relative_entropy(q, mean)) / Exact::TWO
        }),
        Score::Jeffreys => kl(bins) + kl(&bins.swapped()),
        Score::Cosh => (itakura_saito(bins) + itakura_saito(&bins.swapped())) / Exact::TWO,
        Score::GainInvariantItakuraSaito => gain_invariant(bins),
        Score::Entropy => {
            let (top, ln_total) = bins.top_and_ln_total(|p, top| p / top);
            ln_total - bins.sum(|p, _| relative_entropy(p, top)) / bins.sum(|p, _| p)
        }
        Score::Logsumexp => {
            let (top, ln_total) = bins.top_and_ln_total(|x, top| exp(x - top));
            top + ln_total
        }
        Score::BernoulliKl => bernoulli_kl(p[0].into(), q[0].into()),
        Score::BernoulliKlLogits => bernoulli_kl_logits(p[0], q[0]),
    }
}

/// The true log-probabilities of valid logits.
pub fn log_softmax(x: &[f64]) -> Vec<Exact> {
    let log_probability = Bins::new(x, x).log_probability();
    x.iter().map(|&x| log_probability(x.into())).collect()
}

/// The true probabilities of valid logits.
pub fn softmax(x: &[f64]) -> Vec<Exact> {
    log_softmax(x).into_iter().map(exp).collect()
}
