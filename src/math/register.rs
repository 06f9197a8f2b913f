//! Lanes on any register that holds IEEE 754 numbers, from the few instructions they all have.

use core::ops::{Add, Div, Mul, Sub};

use super::element::Shape;
use super::lanes::horner;
use super::{Float, Lanes, Mask};

/// The instructions of one kind of register. Those shared with [`Lanes`] mean the same there.
pub trait Register: Copy {
    type Scalar: Float;
    type Array: AsRef<[Self::Scalar]> + Shape + Copy + 'static;
    type Mask: Mask;
    const WIDTH: usize;
    const BRANCHES: bool = true;

    fn arrays(from: &[Self::Scalar]) -> &[Self::Array];
    fn splat(x: Self::Scalar) -> Self;
    fn load(from: &[Self::Scalar]) -> Self;
    fn store(self, to: &mut [Self::Scalar]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn div(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    fn eq(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The bitwise and.
    fn and_bits(self, other: Self) -> Self;
    /// The wrapping sum of the bit patterns.
    fn add_bits(self, other: Self) -> Self;
    /// The wrapping difference of the bit patterns.
    fn sub_bits(self, other: Self) -> Self;
    /// Shifts the lowest bits up into the exponent field.
    fn bits_to_exponent(self) -> Self;
    /// The sign and exponent fields as one signed integer, times any power of two that is cheapest,
    /// and the inverse of that power. The mantissa field is zero.
    fn exponent_to_float(self) -> (Self, f64);

    /// `self · b + c` rounded once, if there is an intrinsic for it. A Cortex-M4 loses nothing
    /// by having none: it takes three cycles to fuse what it does in two.
    #[inline(always)]
    fn fused(self, _b: Self, _c: Self) -> Option<Self> {
        None
    }
    #[inline(always)]
    fn polynomial(self, coefficients: &[Self::Scalar]) -> Self {
        horner(Ieee(self), coefficients).0
    }

    inlined! {
        fn load_short(_from: &[Self::Scalar]) -> Option<Self> { None }
        fn load_halves(_from: &[u16]) -> Option<Self> { None }
        fn or_bits(self, other: Self) -> Self { self.add_bits(other.sub_bits(self.and_bits(other))) }
        fn sign_if_below(self, limit: Self) -> i32 { -i32::from(self.below(limit).any()) }
        fn load_bits(from: &[Self::Scalar]) -> Self { Self::load(from) }
        fn times_polynomial(self, terms: &[Self::Scalar]) -> Self { self.mul(self.polynomial(terms)) }
        fn is_zero(self) -> Self::Mask { self.eq(Self::splat(Float::ZERO)) }
        fn at_most(self, limit: Self) -> Self { limit.min(self) }
        fn min_by_bits(self, other: Self) -> Self { self.min(other) }
        fn least_by_bits(self) -> Self::Scalar { Ieee(self).reduce(Float::min) }
    }

    #[inline(always)]
    fn quotient(self, divisor: Self) -> Self {
        self.div(divisor)
    }
    #[inline(always)]
    fn abs(self) -> Self {
        self.and_bits(pattern(!(1 << 31), !(1 << 63)))
    }
    #[inline(always)]
    fn below(self, limit: Self) -> Self::Mask {
        self.lt(limit)
    }
    #[inline(always)]
    fn outside(self, low: Self, high: Self) -> Self::Mask {
        low.le(self).and(self.le(high)).not()
    }
}

/// A bit pattern for each precision, in every lane.
#[inline(always)]
fn pattern<R: Register>(single: u32, double: u64) -> R {
    R::splat(R::Scalar::by_precision(
        f32::from_bits(single),
        f64::from_bits(double),
    ))
}

/// [`Lanes`] on a [`Register`].
#[derive(Clone, Copy)]
pub struct Ieee<R>(pub(super) R);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<R: Register> $operator for Ieee<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<R: Register> Ieee<R> {
    /// The upper and lower halves of the mantissa.
    #[inline(always)]
    fn halves(self) -> [Self; 2] {
        let upper = Self(self.0.and_bits(pattern(!0 << 12, !0 << 27)));
        [upper, self - upper]
    }
}

impl<R: Register> Lanes for Ieee<R> {
    type Scalar = R::Scalar;
    type Array = R::Array;
    type Mask = R::Mask;
    const WIDTH: usize = R::WIDTH;
    const BRANCHES: bool = R::BRANCHES;
    const NATIVE: bool = size_of::<R::Scalar>() == 4 || !cfg!(bregman_soft_double);

    inlined! {
        fn arrays(from: &[R::Scalar]) -> &[R::Array] { R::arrays(from) }
        fn splat(x: R::Scalar) -> Self { Self(R::splat(x)) }
        fn load(from: &[R::Scalar]) -> Self { Self(R::load(from)) }
        fn store(self, to: &mut [R::Scalar]) { self.0.store(to); }
        fn quotient(self, divisor: Self) -> Self { Self(self.0.quotient(divisor.0)) }
        fn polynomial(self, terms: &[R::Scalar]) -> Self { Self(self.0.polynomial(terms)) }
        fn load_short(from: &[R::Scalar]) -> Option<Self> { Some(Self(R::load_short(from)?)) }
        fn load_halves(from: &[u16]) -> Option<Self> { Some(Self(R::load_halves(from)?)) }
        fn sign_if_below(self, limit: Self) -> i32 { self.0.sign_if_below(limit.0) }
        fn load_bits(from: &[R::Scalar]) -> Self { Self(R::load_bits(from)) }
        fn times_polynomial(self, terms: &[R::Scalar]) -> Self { Self(self.0.times_polynomial(terms)) }
        fn is_zero(self) -> R::Mask { self.0.is_zero() }
        fn at_most(self, limit: Self) -> Self { Self(self.0.at_most(limit.0)) }
        fn min_by_bits(self, other: Self) -> Self { Self(self.0.min_by_bits(other.0)) }
        fn least_by_bits(self) -> R::Scalar { self.0.least_by_bits() }
        fn raised(self, floor: Self) -> Self { Self(self.0.or_bits(floor.0)) }
        fn abs(self) -> Self { Self(self.0.abs()) }
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn lt(self, other: Self) -> R::Mask { self.0.lt(other.0) }
        fn le(self, other: Self) -> R::Mask { self.0.le(other.0) }
        fn eq(self, other: Self) -> R::Mask { self.0.eq(other.0) }
        fn below(self, limit: Self) -> R::Mask { self.0.below(limit.0) }
        fn outside(self, low: Self, high: Self) -> R::Mask { self.0.outside(low.0, high.0) }
        fn select(mask: R::Mask, yes: Self, no: Self) -> Self { Self(R::select(mask, yes.0, no.0)) }
    }

    #[inline(always)]
    fn mul_add(self, b: Self, c: Self) -> Self {
        match self.0.fused(b.0, c.0) {
            Some(fused) => Self(fused),
            None => self * b + c,
        }
    }

    #[inline(always)]
    fn sub_mul(self, b: Self, c: Self) -> Self {
        match (Self::of(-0.0) - b).0.fused(c.0, self.0) {
            Some(fused) => Self(fused),
            None => self - b * c,
        }
    }

    #[inline(always)]
    fn minus_product(self, b: Self, c: Self) -> Self {
        if let Some(fused) = (Self::of(-0.0) - b).0.fused(c.0, self.0) {
            return Self(fused);
        }
        minus_product_by_halves(self, b.halves(), c.halves())
    }

    /// A bit pattern is nearly a logarithm, so k is the rounded difference of the patterns.
    #[inline(always)]
    fn align(self, target: Self, unit: f64) -> (Self, Self) {
        self.align_under(Self(target.0.add_bits(pattern(1 << 22, 1 << 51))), unit)
    }

    #[inline(always)]
    fn align_under(self, top: Self, unit: f64) -> (Self, Self) {
        let shift = top.0.sub_bits(self.0).and_bits(pattern(!0 << 23, !0 << 52));
        if !Self::NATIVE && !shift.outside(Self::of(0.0).0, Self::of(0.0).0).any() {
            return (self, Self::of(0.0));
        }
        let (k, scale) = shift.exponent_to_float();
        (
            Self(self.0.add_bits(shift)),
            Self(k) * Self::of(scale * unit),
        )
    }

    #[inline(always)]
    fn octave() -> f64 {
        1.0 / Self::of(0.0).0.exponent_to_float().1
    }

    /// Adding 1.5·2ᵐ, for an m-bit mantissa, rounds to an integer and leaves it in the lowest bits.
    #[inline(always)]
    fn nearest_power_of_two(self) -> (Self, Self) {
        let rounder = Self::by_precision(12582912.0 + 127.0, 6755399441055744.0 + 1023.0);
        let biased = self + rounder;
        (Self(biased.0.bits_to_exponent()), biased - rounder)
    }
}

/// Dekker's a − b·c from the halves of b and c, whose products are exact. Where the result is small
/// enough to matter, so is each difference.
#[inline(always)]
pub fn minus_product_by_halves<L: Lanes>(a: L, b: [L; 2], c: [L; 2]) -> L {
    a - b[0] * c[0] - b[0] * c[1] - b[1] * c[0] - b[1] * c[1]
}
