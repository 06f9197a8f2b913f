//! The exponential, and what is left of it after its linear terms.

use core::f64::consts::LOG2_E;

use super::lanes::without_lowest;
use super::soft::Soft;
use super::{Coefficients, Float, Lanes, Map, Mask, Single, choose, two_difference};

/// The relative errors in `f32` of [`Exponential`]'s methods, which `sweeps` checks.
#[cfg(test)]
pub const VALUE_ERROR: f64 = 2e-7;
#[cfg(test)]
pub const EXP2_ERROR: f64 = 3e-7;
#[cfg(test)]
pub const MINUS_ONE_ERROR: f64 = 4e-7;
#[cfg(test)]
pub const REMAINDER_ERROR: f64 = 1.5e-6;

/// eˣ is a normal number from here up to minus this.
#[inline(always)]
pub fn exp_underflow<L: Lanes>() -> L {
    L::by_precision(-87.0, -708.0)
}

/// eˣ as 2ᵏeʳ, with |r| ≤ ½ ln 2, for |x| within [`exp_underflow`].
#[derive(Clone, Copy)]
pub struct Exponential<L> {
    power: L,
    r: L,
}

impl<L: Lanes> Exponential<L> {
    /// Reduces `x`. ln 2 is taken in two parts, the first so short that k times it is exact.
    #[inline(always)]
    pub fn new(x: L) -> Self {
        if L::TABULATED {
            // The tables reduce it themselves.
            return Self {
                power: L::of(1.0),
                r: x,
            };
        }
        let (power, k) = (x * L::of(LOG2_E)).nearest_power_of_two();
        let r = k.mul_add(L::by_precision(-0.69314575, -0.6931471803691238), x);
        let r = k.mul_add(L::by_precision(-1.4286068e-6, -1.9082149292705877e-10), r);
        Self { power, r }
    }

    /// Adds to x what its rounding lost, which would cost eˣ up to |x| ulps.
    #[inline(always)]
    pub fn plus(self, lost: L) -> Self {
        let r = self.r + lost;
        Self { r, ..self }
    }

    /// eˣ.
    #[inline(always)]
    pub fn value(self) -> L {
        if let Some(value) = self.r.tabulated(Soft::exp) {
            return value;
        }
        self.power * self.r.polynomial(L::Scalar::EXP)
    }

    /// eˣ − 1, accurate near 0.
    #[inline(always)]
    pub fn minus_one(self) -> L {
        if let Some(value) = self.r.tabulated(Soft::exp_m1) {
            return value;
        }
        let series = self
            .r
            .polynomial(const { without_lowest(L::Scalar::EXP, 1) });
        (self.power * self.r).mul_add(series, self.power - L::of(1.0))
    }

    /// eˣ − 1 − x. Near 0, where that would cancel, k = 0 and r = x leave only the polynomial.
    #[inline(always)]
    pub fn remainder(x: L) -> L {
        if let Some(value) = x.tabulated(Soft::exp_remainder) {
            return value;
        }
        let [mut factor, mut r, mut linear] = [x * x, x, L::of(-0.0)];
        if L::WIDTH > 1 || x.abs().outside(L::of(0.0), L::of(0.34)).any() {
            let Self { power, r: reduced } = Self::new(x);
            r = reduced;
            (factor, linear) = (power * r * r, (power - L::of(1.0)) + (power * r - x));
        }
        factor.mul_add(
            r.polynomial(const { without_lowest(L::Scalar::EXP, 2) }),
            linear,
        )
    }
}

/// a − b as an exponent, and what its rounding lost. A scalar skips that where it is within 8 ulps of
/// the exponential.
#[inline(always)]
pub fn exponent<L: Lanes>(a: L, b: L) -> (L, L) {
    if L::WIDTH == 1 && (a - b).abs().below(L::of(32.0)).any() {
        return (a - b, L::of(-0.0));
    }
    two_difference(a, b)
}

/// eˣ for x ≤ 0, with `lost` as in [`Exponential::plus`]; 0 where it is not a normal number.
#[inline(always)]
pub fn exp_or_zero<L: Lanes>(x: L, lost: Option<L>) -> L {
    choose!(x.lt(exp_underflow()).rarely(), L::of(0.0), {
        let reduced = Exponential::new(x);
        match lost {
            Some(lost) => reduced.plus(lost).value(),
            None => reduced.value(),
        }
    })
}

/// 2ˣ, where that is normal. It takes fewer steps than eˣ, which it serves for only where an error of
/// 2|x| roundings will do.
#[inline(always)]
pub fn exp2<L: Lanes>(x: L) -> L {
    let (power, k) = x.nearest_power_of_two();
    power * (x - k).polynomial(L::Scalar::EXP2)
}

/// eˣ for any x, as the square of its root, so that it overflows and underflows as it should.
#[derive(Clone, Copy)]
pub struct Exp;

impl<T> Map<T> for Exp {
    #[inline(always)]
    fn apply<L: Lanes>(self, x: L) -> L {
        let least: L = exp_underflow();
        let root = Exponential::new((x * L::of(0.5)).max(least).min(L::of(0.0) - least)).value();
        root * root
    }
}

/// eˣ − 1 − x, accurate near 0.
pub fn exp_remainder<T: Float>(x: T) -> T {
    if x.abs() < -exp_underflow::<Single<T>>().total() {
        Exponential::remainder(Single::<T>::splat(x)).total()
    } else if x > T::ZERO {
        x.exp()
    } else {
        -x - T::ONE
    }
}
