//! Seeded inputs of the kinds that break naive formulas.

use fastrand::Rng;

use crate::{Precision, Score};

/// The most distinct bins in a case. Longer cases repeat them, which keeps the oracle quick and
/// lines up the rounding errors of a sum.
const DISTINCT: usize = 24;

/// A family of inputs. Each draws its own gaps, spreads and magnitudes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Unrelated sides.
    Independent,
    /// Relative gaps from ½ down to one ulp.
    Close,
    /// Close, but for a factor, or for logits a shift.
    Proportional,
    /// Close or unrelated, with empty or masked bins.
    Zeros,
    /// One bin holds nearly everything, and the rest reach down to the subnormals.
    Peaked,
    /// Subnormal numbers.
    Subnormal,
    /// The top of the exponent range, where totals and differences overflow.
    Huge,
    /// Every bin at a magnitude of its own, so that ratios overflow.
    Scattered,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Independent,
        Self::Close,
        Self::Proportional,
        Self::Zeros,
        Self::Peaked,
        Self::Subnormal,
        Self::Huge,
        Self::Scattered,
    ];
}

/// A valid input, exactly representable in its precision.
#[derive(Clone, Debug)]
pub struct Case {
    /// The observation.
    pub p: Vec<f64>,
    /// The reference.
    pub q: Vec<f64>,
}

impl Case {
    /// `n` bins for `score`; one, if it takes scalars.
    pub fn new(score: Score, kind: Kind, n: usize, precision: Precision, rng: &mut Rng) -> Self {
        let n = if score.takes_scalars() { 1 } else { n };
        loop {
            let mut draw = Draw { rng, precision };
            let mut bins = if score.takes_logits() {
                draw.logits(kind)
            } else {
                draw.weights(kind)
            };
            bins.truncate(n);
            // The first bin stays single: it is the peak, if there is one.
            let distinct = bins.len();
            for _ in distinct..n {
                bins.push(bins[rng.usize(1..distinct)]);
            }
            rng.shuffle(&mut bins);
            let (p, q) = bins
                .iter()
                .map(|bin| (precision.round(bin.0), precision.round(bin.1)))
                .unzip();
            let mut case = Self { p, q };
            case.adapt(score, precision, rng);
            if case.is_valid(score) {
                return case;
            }
        }
    }

    /// Half of the weights are made probabilities, and a coin's are moved to either end.
    fn adapt(&mut self, score: Score, precision: Precision, rng: &mut Rng) {
        if score == Score::BernoulliKl {
            for x in [&mut self.p[0], &mut self.q[0]] {
                *x = precision.round(x.abs().min(x.abs().recip()));
            }
        }
        if score.takes_logits() || rng.bool() {
            return;
        }
        for side in [&mut self.p, &mut self.q] {
            let total: f64 = side.iter().sum();
            for x in side.iter_mut().filter(|_| total > 0.0) {
                *x = precision.round(if score.takes_scalars() {
                    1.0 - *x
                } else {
                    *x / total
                });
            }
        }
    }

    /// Whether the score has a value here.
    pub fn is_valid(&self, score: Score) -> bool {
        [&self.p, &self.q].into_iter().all(|side| match score {
            _ if side.iter().any(|x| x.is_nan()) => false,
            Score::BernoulliKl => (0.0..=1.0).contains(&side[0]),
            Score::BernoulliKlLogits | Score::Logsumexp => true,
            Score::KlLogits => {
                let certain = side.iter().filter(|&&x| x == f64::INFINITY).count();
                certain <= 1 && side.iter().any(|&x| x > f64::NEG_INFINITY)
            }
            _ if side.iter().any(|&x| x < 0.0 || x.is_infinite()) => false,
            Score::Kl | Score::JensenShannon | Score::Jeffreys | Score::Entropy => {
                side.iter().any(|&x| x > 0.0)
            }
            _ => true,
        })
    }
}

struct Draw<'a> {
    rng: &'a mut Rng,
    precision: Precision,
}

impl Draw<'_> {
    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    /// Log-uniform between two powers of two.
    fn power(&mut self, low: f64, high: f64) -> f64 {
        self.uniform(low, high).exp2().min(f64::MAX)
    }

    /// The exponents of an ulp of 1, of the least subnormal, and of overflow.
    fn exponents(&self) -> (f64, f64, f64) {
        self.precision
            .pick((-23.0, -149.0, 128.0), (-52.0, -1074.0, 1024.0))
    }

    fn weights(&mut self, kind: Kind) -> Vec<(f64, f64)> {
        let (ulp, least, most) = self.exponents();
        let close = match kind {
            Kind::Independent => false,
            Kind::Close | Kind::Proportional => true,
            _ => self.rng.bool(),
        };
        let gap = self.power(ulp - 1.0, -1.0);
        let factor = match kind {
            Kind::Proportional if self.rng.bool() => self.power(-3.0, 3.0),
            Kind::Proportional => self.power(-most * 0.9, most * 0.9),
            _ => 1.0,
        };
        let spread = self.power(-2.0, 5.0);
        let depth = self.power(1.0, (-least).log2());
        let (low, high) = match kind {
            Kind::Subnormal => (least, least - ulp + 30.0 * self.rng.f64()),
            Kind::Huge => (most - spread, most),
            Kind::Scattered => (least, most),
            Kind::Peaked => ((-depth - spread).max(least), -depth),
            _ => (-spread, 0.0),
        };
        let lopsided = self.rng.u8(..3);
        let mut bin = |i: usize| {
            let (low, high) = if kind == Kind::Peaked && i == 0 {
                (-1.0, 0.0)
            } else {
                (low, high)
            };
            let p = self.power(low, high);
            let q = if close {
                p * (1.0 + gap * self.uniform(-1.0, 1.0))
            } else {
                self.power(low, high)
            };
            let q = (q * factor).min(f64::MAX);
            match self.rng.u8(..12) {
                0..3 if kind == Kind::Zeros => (0.0, -0.0),
                3 if kind == Kind::Zeros && lopsided > 0 => (-0.0, q),
                4 if kind == Kind::Zeros && lopsided > 1 => (p, 0.0),
                _ => (p, q),
            }
        };
        (0..DISTINCT).map(&mut bin).collect()
    }

    fn logits(&mut self, kind: Kind) -> Vec<(f64, f64)> {
        let (ulp, least, most) = self.exponents();
        let close = match kind {
            Kind::Independent => false,
            Kind::Close | Kind::Proportional => true,
            _ => self.rng.bool(),
        };
        let gap = self.power(ulp - 2.0, 1.0);
        let shift = match kind {
            Kind::Proportional => self.power(-10.0, 4.0 - ulp) * self.uniform(-1.0, 1.0),
            _ => 0.0,
        };
        let spread = match kind {
            Kind::Subnormal => self.power(least, ulp),
            Kind::Huge => self.power(most - 8.0, most),
            _ => self.power(-3.0, 5.0),
        };
        let depth = if kind == Kind::Peaked {
            self.power(1.0, (-1.2 * least).log2())
        } else {
            0.0
        };
        let lopsided = self.rng.u8(..4);
        let mut bin = |i: usize| {
            let depth = if i == 0 { 0.0 } else { depth };
            let x = spread * self.uniform(-1.0, 1.0) - depth;
            let noise = self.uniform(-1.0, 1.0);
            let y = shift
                + if close {
                    x + gap * spread.min(1.0) * noise
                } else {
                    spread * noise - depth
                };
            let (masked, certain) = (f64::NEG_INFINITY, f64::INFINITY);
            match (kind, self.rng.u8(..12)) {
                (Kind::Zeros, 0..3) => (masked, masked),
                (Kind::Zeros, 3) if lopsided > 0 => (masked, y),
                (Kind::Zeros, 4) if lopsided == 2 => (x, masked),
                (Kind::Zeros, 5..) if lopsided == 3 && i == 0 => {
                    (certain, if close { certain } else { y })
                }
                // A weight near underflow, times a gap near overflow.
                (Kind::Scattered, 0..6) => {
                    let far = self.power(0.0, most);
                    (-far.ln() - self.uniform(0.0, 40.0), -far)
                }
                (Kind::Scattered, 6) => (-self.power(0.0, most), y),
                _ => (x, y),
            }
        };
        (0..DISTINCT).map(&mut bin).collect()
    }
}
