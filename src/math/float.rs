//! The trait over `f32` and `f64`.

use core::fmt::Debug;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::Coefficients;
use super::arch::{self, Registers};
use super::soft::functions;

/// `f32` or `f64`, with what a generator needs of them in `no_std`.
///
/// No `f32` method computes in `f64`. The trait is sealed.
pub trait Float:
    Copy
    + Debug
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + Coefficients
    + Registers
{
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;
    /// The gap between 1 and the next number.
    const EPSILON: Self;
    /// The [contract](crate::contract)'s bound on a score's relative error: 1e-5, or 2e-14.
    const TOLERANCE: Self;
    /// The least positive normal number.
    const MIN_POSITIVE: Self;
    /// The greatest finite number.
    const MAX: Self;
    /// +∞.
    const INFINITY: Self;
    /// Not a number.
    const NAN: Self;

    /// A constant, rounded to this precision. Give it a literal, so that it folds at compile time.
    fn of(constant: f64) -> Self;
    /// A constant that differs by precision.
    fn by_precision(single: f32, double: f64) -> Self;
    /// A count, exact up to 2²⁴.
    fn from_count(count: usize) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// ln(1 + x), accurate near 0.
    fn ln_1p(self) -> Self;
    /// eˣ.
    fn exp(self) -> Self;
    /// eˣ − 1, accurate near 0.
    fn exp_m1(self) -> Self;
    /// The angle of the point (`x`, `self`).
    fn atan2(self, x: Self) -> Self;
    /// Whether this is NaN.
    fn is_nan(self) -> bool;

    /// Whether this is neither infinite nor NaN.
    #[inline(always)]
    fn is_finite(self) -> bool {
        self.abs() <= Self::MAX
    }

    /// The greater of the two; `self` if either is NaN.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The lesser of the two; `self` if either is NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// With no FPU, `f32` takes its elementary functions from tables.
#[inline(always)]
fn elementary<T: Float>(x: T, tabulated: impl Fn(f32) -> f32, general: impl Fn(T) -> T) -> T {
    match T::as_singles(&[x]) {
        Some(&[x]) if cfg!(bregman_soft_float) => T::by_precision(tabulated(x), 0.0),
        _ => general(x),
    }
}

macro_rules! float {
    ($t:ident, $precision:tt, $sqrt:path) => {
        impl Float for $t {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = $t::EPSILON;
            const TOLERANCE: Self = (1e-5_f32, 2e-14_f64).$precision;
            const MIN_POSITIVE: Self = $t::MIN_POSITIVE;
            const MAX: Self = $t::MAX;
            const INFINITY: Self = $t::INFINITY;
            const NAN: Self = $t::NAN;

            #[inline(always)]
            fn of(constant: f64) -> Self {
                constant as $t
            }
            #[inline(always)]
            fn by_precision(single: f32, double: f64) -> Self {
                (single, double).$precision
            }
            #[inline(always)]
            fn from_count(count: usize) -> Self {
                count as $t
            }
            #[inline(always)]
            fn abs(self) -> Self {
                $t::abs(self)
            }
            #[inline]
            fn sqrt(self) -> Self {
                $sqrt(self)
            }
            #[inline]
            fn ln(self) -> Self {
                elementary(self, functions::ln, libm::Libm::<$t>::log)
            }
            #[inline]
            fn ln_1p(self) -> Self {
                elementary(self, functions::ln_1p, libm::Libm::<$t>::log1p)
            }
            #[inline]
            fn exp(self) -> Self {
                elementary(self, functions::exp, libm::Libm::<$t>::exp)
            }
            #[inline]
            fn exp_m1(self) -> Self {
                elementary(self, functions::exp_m1, libm::Libm::<$t>::expm1)
            }
            #[inline]
            fn atan2(self, x: Self) -> Self {
                libm::Libm::<$t>::atan2(self, x)
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                $t::is_nan(self)
            }
        }
    };
}

float!(f32, 0, arch::sqrt_f32);
float!(f64, 1, arch::sqrt_f64);
