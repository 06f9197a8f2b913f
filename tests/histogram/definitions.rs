//! The textbook formulas, in the oracle's arithmetic.

use oracle::Exact;

const ZERO: Exact = Exact::ZERO;
const ONE: Exact = Exact::ONE;

fn total(terms: impl Iterator<Item = Exact>) -> Exact {
    terms.fold(ZERO, |sum, term| sum + term)
}

fn shares(weights: &[f64]) -> impl Iterator<Item = Exact> {
    let sum = total(weights.iter().map(|&x| x.into()));
    weights.iter().map(move |&x| Exact::from(x) / sum)
}

pub fn hellinger(p: &[f64], q: &[f64]) -> Exact {
    let squares = shares(p)
        .zip(shares(q))
        .map(|(p, q)| (p.sqrt() - q.sqrt()).square());
    (total(squares) / Exact::TWO).sqrt()
}

pub fn fisher_rao(p: &[f64], q: &[f64]) -> Exact {
    Exact::from(4.0) * (hellinger(p, q) / Exact::TWO.sqrt()).asin()
}

pub fn bhattacharyya(p: &[f64], q: &[f64]) -> Exact {
    -total(shares(p).zip(shares(q)).map(|(p, q)| (p * q).sqrt())).ln()
}

pub fn chernoff(p: &[f64], q: &[f64]) -> Exact {
    let common = shares(p)
        .zip(shares(q))
        .filter(|&(p, q)| p > ZERO && q > ZERO);
    let bins = Vec::from_iter(common.map(|(p, q)| (q, (p / q).ln())));
    let at = |alpha: f64| {
        -total(
            bins.iter()
                .map(|&(q, t)| q * (Exact::from(alpha) * t).exp()),
        )
        .ln()
    };
    at(crate::maximum(at)).max(at(0.0)).max(at(1.0))
}

/// 2 Σ O ln(O/E). Each logarithm is of 1 plus a ratio, since one sample may dwarf the other.
pub fn g(a: &[f64], b: &[f64]) -> Exact {
    let side = |own: &[f64], other: &[f64]| {
        let [size, rest] = [own, other].map(|side| total(side.iter().map(|&x| x.into())));
        let counts = own.iter().zip(other).filter(|(x, _)| **x > 0.0);
        total(counts.map(|(&x, &y)| {
            let (x, y) = (Exact::from(x), Exact::from(y));
            x * ((rest / size).ln_1p() - (y / x).ln_1p())
        }))
    };
    Exact::TWO * (side(a, b) + side(b, a))
}

/// The chance that χ² exceeds `statistic`, as a share of eˣ = Σ xʲ/j!, or of its like for j + ½.
pub fn chi_square_survival(degrees: usize, statistic: f64) -> Exact {
    let (x, half) = (Exact::from(statistic / 2.0), Exact::from(0.5));
    let (mut j, mut term) = match degrees % 2 {
        0 => (ZERO, ONE),
        _ => (
            half,
            Exact::TWO * (x / (Exact::from(4.0) * ONE.atan())).sqrt(),
        ),
    };
    let (shape, mut before, mut after) = (Exact::from(degrees as f64 / 2.0), ZERO, ZERO);
    while j < shape || term > after * Exact::from(1e-70) {
        *(if j < shape { &mut before } else { &mut after }) += term;
        j += ONE;
        term *= x / j;
    }
    match degrees % 2 {
        0 => before / x.exp(),
        _ => ONE - after / x.exp(),
    }
}
