//! The scores' definitions in 237-bit arithmetic, the contract's bound, and hard inputs. It shares
//! no code with `bregman`.

mod definitions;
mod inputs;

use std::cell::Cell;

pub use definitions::{log_softmax, softmax};
pub use f256::f256 as Exact;
pub use inputs::{Case, Kind};

/// `f32` or `f64`. The oracle holds both as `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `f32`.
    Single,
    /// `f64`.
    Double,
}

impl Precision {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Single, Self::Double];

    /// The one of two values that belongs to this precision.
    pub fn pick<T>(self, single: T, double: T) -> T {
        if self == Self::Single { single } else { double }
    }

    /// The greatest finite number.
    pub fn max(self) -> f64 {
        self.pick(f32::MAX.into(), f64::MAX)
    }

    /// The nearest number; finite, if `x` is.
    pub fn round(self, x: f64) -> f64 {
        let x = if x.is_finite() {
            x.clamp(-self.max(), self.max())
        } else {
            x
        };
        self.pick((x as f32).into(), x)
    }

    /// The contract's relative error.
    pub fn tolerance(self) -> f64 {
        self.pick(1e-5, 2e-14)
    }

    /// The contract's floor, which is higher for scores that ignore a common factor or shift.
    pub fn floor(self, invariant: bool) -> f64 {
        if invariant {
            self.pick(1e-14, 1e-31)
        } else {
            self.pick(1e-28, 1e-290)
        }
    }
}

/// A true value, and how far from it the contract lets a result be.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    /// The true value.
    pub value: Exact,
    /// The greatest error allowed.
    pub allowed: f64,
    precision: Precision,
}

impl Expected {
    /// A value that is allowed the contract's relative error and floor.
    pub fn new(value: Exact, precision: Precision, invariant: bool) -> Self {
        let relative = to_f64(value.abs() * Exact::from(precision.tolerance()));
        let allowed = relative + precision.floor(invariant);
        Self {
            value,
            allowed,
            precision,
        }
    }

    /// The error of `result` over the error allowed: at most 1 if it meets the contract.
    pub fn usage(&self, result: f64) -> f64 {
        let value = to_f64(self.value);
        if result.is_infinite() {
            let beyond = result.signum() * value
                >= self.precision.max() * (1.0 - self.precision.tolerance());
            return if beyond { 0.0 } else { f64::INFINITY };
        }
        if result.is_nan() || value.is_infinite() {
            return f64::INFINITY;
        }
        to_f64((Exact::from(result) - self.value).abs()) / self.allowed
    }
}

/// Prints each new worst of this test's errors over their bounds, for `--nocapture` to show.
pub fn report(usage: f64) {
    thread_local!(static WORST: Cell<f64> = const { Cell::new(0.0) });
    if usage > WORST.get() {
        WORST.set(usage);
        println!(
            "{}: {usage:.2}",
            std::thread::current().name().unwrap_or_default()
        );
    }
}

/// The nearest `f64`.
pub fn to_f64(x: Exact) -> f64 {
    if x.is_nan() {
        return f64::NAN;
    }
    let bits = x.abs().to_bits().0;
    let exponent = ((bits >> 108) as i32 - 262143).clamp(-2000, 2000);
    let mantissa = (bits & ((1 << 108) - 1) | 1 << 108) as f64 / (1u128 << 108) as f64;
    let magnitude = mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    if x.is_sign_negative() {
        -magnitude
    } else {
        magnitude
    }
}

/// A function that gives one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the function of the same name")]
pub enum Score {
    Kl,
    KlLogits,
    ExtendedKl,
    ItakuraSaito,
    JensenShannon,
    Jeffreys,
    Cosh,
    GainInvariantItakuraSaito,
    Entropy,
    Logsumexp,
    BernoulliKl,
    BernoulliKlLogits,
}

impl Score {
    /// Every score, with its function's name.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Kl, "kl"),
        (Self::KlLogits, "kl_logits"),
        (Self::ExtendedKl, "extended_kl"),
        (Self::ItakuraSaito, "itakura_saito"),
        (Self::JensenShannon, "jensen_shannon"),
        (Self::Jeffreys, "jeffreys"),
        (Self::Cosh, "cosh"),
        (
            Self::GainInvariantItakuraSaito,
            "gain_invariant_itakura_saito",
        ),
        (Self::Entropy, "entropy"),
        (Self::Logsumexp, "logsumexp"),
        (Self::BernoulliKl, "bernoulli_kl"),
        (Self::BernoulliKlLogits, "bernoulli_kl_logits"),
    ];

    /// The score with this function's name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|entry| entry.1 == name)
            .map(|entry| entry.0)
    }

    /// Its function's name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether it takes logits, not weights.
    pub fn takes_logits(self) -> bool {
        matches!(
            self,
            Self::KlLogits | Self::Logsumexp | Self::BernoulliKlLogits
        )
    }

    /// Whether it takes one number a side.
    pub fn takes_scalars(self) -> bool {
        matches!(self, Self::BernoulliKl | Self::BernoulliKlLogits)
    }

    /// Whether it ignores q.
    pub fn is_unary(self) -> bool {
        matches!(self, Self::Entropy | Self::Logsumexp)
    }

    /// Its true value on valid input.
    pub fn exact(self, p: &[f64], q: &[f64]) -> Exact {
        definitions::score(self, p, if self.is_unary() { p } else { q })
    }

    /// Its true value on valid input, with the contract's bound.
    pub fn expected(self, p: &[f64], q: &[f64], precision: Precision) -> Expected {
        use Score::*;
        let invariant = matches!(
            self,
            Kl | KlLogits | JensenShannon | Jeffreys | GainInvariantItakuraSaito
        );
        let value = self.exact(p, q);
        let top = Exact::from(p.iter().copied().fold(f64::NEG_INFINITY, f64::max));
        let size = if self == Logsumexp && top.is_finite() {
            top.abs() + (value - top)
        } else {
            value
        };
        Expected {
            value,
            ..Expected::new(size, precision, invariant)
        }
    }
}
