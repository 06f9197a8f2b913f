//! The elementary functions of a [`Soft`], each within 2⁻²⁴ of its value: an ulp of `f32` at most.

use super::exponential::power;
use super::logarithm::{POINT, ln_mantissa, octaves};
use super::single::{INFINITE, Soft, ZERO};
use crate::math::Lanes;

/// ln(1 + x)/x, whose next term is below 2⁻²⁷ for |x| < 2⁻⁵.
const LN_1P: [f32; 5] = [1.0 / 5.0, -1.0 / 4.0, 1.0 / 3.0, -1.0 / 2.0, 1.0];

/// (eˣ − 1 − x)/x², whose next term is below 2⁻²⁵ of it for |x| < 2⁻².
const EXP_REMAINDER: [f32; 6] = [
    1.0 / 5040.0,
    1.0 / 720.0,
    1.0 / 120.0,
    1.0 / 24.0,
    1.0 / 6.0,
    1.0 / 2.0,
];

impl Soft {
    /// eˣ. Beyond ±256 it is that of ±256, which no `f32` can tell from 0 or +∞.
    #[inline(never)]
    pub fn exp(self) -> Self {
        let magnitude = match self.exponent() {
            ..-38 => 0,
            exponent @ ..8 => i64::from(self.mantissa) << 15 >> (7 - exponent),
            _ => (256 << POINT) - 1,
        };
        Self::exp_of_fixed(if self.head < 0 { -magnitude } else { magnitude })
    }

    #[inline(always)]
    fn exp_of_fixed(x: i64) -> Self {
        let (mantissa, k) = power(x);
        Self::from_parts(mantissa, k)
    }

    /// eˣ − 1 − x.
    #[inline(never)]
    pub fn exp_remainder(self) -> Self {
        if self.exponent() < -2 {
            return self * self * self.polynomial(&EXP_REMAINDER);
        }
        self.exp() - Self::ONE - self
    }

    /// eˣ − 1.
    #[inline(never)]
    pub fn exp_m1(self) -> Self {
        if self.exponent() < -2 {
            return self + self.exp_remainder();
        }
        self.exp() - Self::ONE
    }

    /// ln x, for x from 2⁻¹⁰⁰⁰ to 2¹⁰⁰⁰.
    #[inline(never)]
    pub fn ln(self) -> Self {
        match self.fixed_ln() {
            // The table's error would be 2⁻²⁶ of this.
            ln if (ln + (1 << 28)) >> 29 == 0 => (self - Self::ONE).small_ln_1p(),
            ln => Self::from_signed(ln, -(POINT as i32)),
        }
    }

    /// ln(1 + x), for x > −1.
    #[inline(never)]
    pub fn ln_1p(self) -> Self {
        if self.exponent() < -5 {
            return self.small_ln_1p();
        }
        (Self::ONE + self).ln()
    }

    #[inline(never)]
    fn small_ln_1p(self) -> Self {
        self * self.polynomial(&LN_1P)
    }

    #[inline(always)]
    fn fixed_ln(self) -> i64 {
        ln_mantissa(self.mantissa >> 7, (self.mantissa << 9) as u16) + octaves(self.exponent())
    }

    /// The square root, which like any NaN is infinite for a negative number.
    #[inline(never)]
    pub(super) fn root(self) -> Self {
        if self.mantissa == 0 {
            return ZERO;
        }
        if self.head < 0 {
            return INFINITE;
        }
        let half = self.exponent() >> 1;
        let root = Self::exp_of_fixed(self.times_two_to(-2 * half).fixed_ln() / 2);
        root.times_two_to(half)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(ours: fn(Soft) -> Soft, exact: fn(f64) -> f64, [low, high]: [f32; 2], bound: f64) {
        let floats = (0..=u32::MAX).step_by(8191).map(f32::from_bits);
        let near_one = (-999..999).map(|i| 1.0 + i as f32 * f32::EPSILON);
        for x in floats.chain(near_one).filter(|x| (low..=high).contains(x)) {
            let (ours, exact) = (ours(Soft::splat(x)), exact(x.into()));
            let magnitude = libm::ldexp(ours.mantissa.into(), ours.exponent() - 30);
            let error = magnitude.copysign(ours.head.into()) - exact;
            assert!(
                error.abs() <= bound * exact.abs(),
                "{x:e}: {:e}",
                error / exact
            );
        }
    }

    #[test]
    fn each_is_within_its_bound() {
        let ulp = f64::from(f32::EPSILON) / 2.0;
        check(Soft::exp, libm::exp, [-255.0, 255.0], ulp);
        check(Soft::exp_m1, libm::expm1, [-1e30, 255.0], ulp);
        check(Soft::ln, libm::log, [1e-45, f32::MAX], ulp);
        check(Soft::ln_1p, libm::log1p, [-0.999_999_9, f32::MAX], ulp);
        check(Soft::sqrt, libm::sqrt, [0.0, f32::MAX], ulp);
        let remainder = |x: f64| match x.abs() {
            ..1e-4 => x * x * (0.5 + x / 6.0 + x * x / 24.0),
            _ => libm::expm1(x) - x,
        };
        check(Soft::exp_remainder, remainder, [-1e30, 255.0], 2.0 * ulp);
    }
}
