//! The tails of the χ² distribution, in [`Soft`]: integers that carry an exponent.
//!
//! With a = degrees/2 and x = statistic/2, they are the incomplete gamma functions P(a, x) and
//! Q(a, x). Each is xᵃe⁻ˣ/Γ(a) times a factor that has no cancellation on its own side of the mode.

use core::f32::consts::TAU;

use crate::math::soft::{Series, Soft};
use crate::math::{Lanes, keep_shape};

/// (1 + t) ln(1 + t) − t, for t ≥ −1, within 2e-6 of its value.
#[inline(never)]
pub fn deviance(t: Soft) -> Soft {
    /// Over t². The next term is below 2e-7 of the value.
    const SERIES: [f32; 6] = [
        -1.0 / 42.0,
        1.0 / 30.0,
        -1.0 / 20.0,
        1.0 / 12.0,
        -1.0 / 6.0,
        1.0 / 2.0,
    ];
    if t.exponent() < -3 {
        return t * t * t.polynomial(&SERIES);
    }
    match Soft::ONE + t {
        ratio if ratio.le(Soft::ZERO) => Soft::ONE,
        ratio => ratio * ratio.ln() - t,
    }
}

#[inline(always)]
pub fn whole(count: u64) -> Soft {
    Soft::from_signed(count as i64, 0)
}

/// The probability of a lesser statistic, or that of a greater: whichever keeps its digits.
#[derive(Clone, Copy)]
pub enum Tail {
    Lower(Soft),
    Upper(Soft),
}

impl Tail {
    /// With no degree of freedom, the statistic must be 0.
    #[inline(never)]
    pub fn of(degrees: u32, statistic: Soft) -> Self {
        let (a, x) = (
            whole(degrees.into()).times_two_to(-1),
            statistic.times_two_to(-1),
        );
        if x == Soft::ZERO {
            return Self::Lower(x);
        }
        let front = front(a, x);
        if x.lt(a + Soft::ONE) {
            Self::Lower(front * series(a, x))
        } else {
            Self::Upper(front / continued_fraction(a, x, 16 + degrees.isqrt()))
        }
    }

    pub fn upper(self) -> Soft {
        match self {
            Self::Lower(lower) => Soft::ONE - lower,
            Self::Upper(upper) => upper,
        }
    }

    /// Whether the upper tail is more than `rate`.
    pub fn exceeds(self, rate: Soft) -> bool {
        match self {
            Self::Lower(lower) => lower.lt(Soft::ONE - rate),
            Self::Upper(upper) => rate.lt(upper),
        }
    }
}

/// xᵃe⁻ˣ/Γ(a). From a = 6, two terms of Stirling's series are within 1e-7.
fn front(mut a: Soft, x: Soft) -> Soft {
    let mut factor = Soft::ONE;
    while a.lt(Soft::splat(6.0)) {
        (factor, a) = (factor * (a / x), a + Soft::ONE);
        keep_shape();
    }
    let stirling =
        (Soft::splat(const { 1.0 / 12.0 }) - Soft::splat(const { 1.0 / 360.0 }) / (a * a)) / a;
    let ln_root = (a / Soft::splat(TAU)).ln().times_two_to(-1);
    let ln = ln_root - stirling - x * deviance((a - x) / x);
    (ln + factor.ln()).exp()
}

/// Σ xⁿ/(a(a + 1)…(a + n)), for x < a + 1. Its terms fall at least as a Gaussian of width √a does,
/// so it takes about 6√a + 10 of them.
fn series(mut a: Soft, x: Soft) -> Soft {
    let (mut term, mut sum) = (Soft::ONE / a, Series::ZERO);
    let least = term.exponent() - 26;
    while term.exponent() >= least {
        sum.add(term);
        a = a + Soft::ONE;
        term = term * (x / a);
        keep_shape();
    }
    sum.value()
}

/// Legendre's x + 1 − a + 1(a − 1)/(x + 3 − a + 2(a − 2)/(x + 5 − a + …)), from its far end.
fn continued_fraction(a: Soft, x: Soft, depth: u32) -> Soft {
    let (mut i, start) = (whole(depth.into()), x - a - Soft::ONE);
    let mut value = x + i;
    for _ in 0..depth {
        value = start + i.times_two_to(1) + i * (a - i) / value;
        i = i - Soft::ONE;
        keep_shape();
    }
    value
}
