//! The `f32` lane of a processor with no FPU.
//!
//! A compiler's soft float spends most of its time on unpacking, rounding and special values. This
//! type stays unpacked from load to store, truncates to 31 bits and cannot overflow, so the same
//! kernels run several times faster on it.

use core::hint::black_box;

use super::product;
use crate::math::register::minus_product_by_halves;
use crate::math::{Lanes, keep_shape};

/// ±`mantissa`/2³⁰ · 2^exponent. The mantissa is in [2³⁰, 2³¹), except in [`ZERO`].
#[derive(Clone, Copy, PartialEq)]
pub struct Soft {
    pub(super) mantissa: u32,
    /// The sign bit, and the exponent plus [`BIAS`].
    pub(super) head: i32,
}

pub(super) const SIGN: i32 = i32::MIN;
pub(super) const BIAS: i32 = 1 << 20;
pub(super) const UNIT: u32 = 1 << 30;
pub(super) const ZERO: Soft = Soft {
    mantissa: 0,
    head: 0,
};
/// Stands for +∞ and for NaN: a sum that holds it is stored as infinite.
pub(super) const INFINITE: Soft = Soft {
    mantissa: UNIT,
    head: BIAS + (1 << 14),
};

impl Soft {
    pub const ZERO: Self = ZERO;
    pub const ONE: Self = Self {
        mantissa: UNIT,
        head: BIAS,
    };

    /// `mantissa`/2³⁰ · 2^`exponent`, for any mantissa below 2³¹.
    #[inline(always)]
    pub fn from_parts(mantissa: u32, exponent: i32) -> Self {
        Self::normalised(mantissa, BIAS + exponent)
    }

    /// `value` · 2^`exponent`.
    #[inline(never)]
    pub fn from_signed(value: i64, exponent: i32) -> Self {
        let (mut magnitude, mut head) = (value.unsigned_abs(), BIAS + 30 + exponent);
        while magnitude >> 36 != 0 {
            (magnitude, head) = (magnitude >> 6, head + 6);
            keep_shape();
        }
        while magnitude >> 31 != 0 {
            (magnitude, head) = (magnitude >> 1, head + 1);
            keep_shape();
        }
        Self::normalised(magnitude as u32, (value >> 32) as i32 & SIGN | head)
    }

    /// From 2³⁰ to 2³¹, or 0.
    #[inline(always)]
    pub fn mantissa(self) -> u32 {
        self.mantissa
    }

    /// log₂ of the magnitude, rounded down. For 0 it is below that of any other number.
    #[inline(always)]
    pub fn exponent(self) -> i32 {
        (self.head & !SIGN) - BIAS
    }

    /// The value times 2^`exponent`.
    #[inline(always)]
    pub fn times_two_to(self, exponent: i32) -> Self {
        match self.mantissa {
            0 => self,
            mantissa => Self {
                mantissa,
                head: self.head + exponent,
            },
        }
    }

    /// The value times 2^`bits`, rounded towards 0, which must be below 2³¹.
    #[inline(always)]
    fn to_fixed(self, bits: i32) -> i32 {
        let magnitude = self
            .mantissa
            .checked_shr((30 - bits - self.exponent()) as u32)
            .unwrap_or(0) as i32;
        if self.head < 0 { -magnitude } else { magnitude }
    }

    /// `value`/2^`bits`.
    #[inline(always)]
    fn from_fixed(value: i32, bits: i32) -> Self {
        Self::normalised(value.unsigned_abs(), value & SIGN | (BIAS + 30 - bits))
    }

    #[inline(always)]
    fn halves(self) -> [Self; 2] {
        let lower = self.mantissa & ((1 << 19) - 1);
        let upper = Self {
            mantissa: self.mantissa - lower,
            ..self
        };
        [upper, Self::normalised(lower, self.head)]
    }

    /// A zero, a subnormal, an infinity or NaN.
    #[inline]
    fn unusual(x: f32) -> Self {
        let sign = x.to_bits() as i32 & SIGN;
        match x.to_bits() << 1 {
            0 => ZERO,
            1..0x0100_0000 => Self::subnormal(x),
            0xff00_0000 => Self {
                head: sign | INFINITE.head,
                ..INFINITE
            },
            _ => INFINITE,
        }
    }

    /// Some toolchains' routines take a subnormal for 0, as the Pico SDK's do. The steps around a
    /// kernel run on those, so the lanes ask them and do the same.
    #[cold]
    #[inline(never)]
    fn subnormal(x: f32) -> Self {
        if x == black_box(0.0) {
            return ZERO;
        }
        let bits = x.to_bits();
        Self::normalised(bits << 9 >> 2, bits as i32 & SIGN | (BIAS - 126))
    }

    /// The nearest float.
    #[inline(never)]
    fn pack(self) -> f32 {
        // The leading bit of a normal mantissa, and any carry, add to the exponent field.
        let field = self.exponent().clamp(-126, 128) + 126;
        let shift = (field - 120 - self.exponent()).clamp(6, 31);
        let fraction = ((self.mantissa >> shift) + 1) >> 1;
        let magnitude = (((field as u32) << 23) + fraction).min(f32::INFINITY.to_bits());
        f32::from_bits((self.head & SIGN) as u32 | magnitude)
    }

    /// Whether this is less, if either is positive.
    #[inline(always)]
    fn precedes(self, other: Self) -> bool {
        self.head < other.head || (self.head == other.head && self.mantissa < other.mantissa)
    }
}

impl Lanes for Soft {
    type Scalar = f32;
    type Array = [f32; 1];
    type Mask = bool;
    const WIDTH: usize = 1;
    const NATIVE: bool = false;
    const TABULATED: bool = true;
    const BLOCK: usize = 256;

    inlined! {
        fn arrays(from: &[f32]) -> &[[f32; 1]] { from.as_chunks().0 }
        fn load(from: &[f32]) -> Self { Self::splat(from.first().copied().unwrap_or_default()) }
        fn store(self, to: &mut [f32]) { if let [first, ..] = to { *first = self.pack() } }
        fn tabulated(self, function: impl Fn(Soft) -> Soft) -> Option<Self> { Some(function(self)) }
        fn sqrt(self) -> Self { self.root() }
        fn mul_add(self, b: Self, c: Self) -> Self { self * b + c }
        fn abs(self) -> Self { Self { head: self.head & !SIGN, ..self } }
        fn max(self, other: Self) -> Self { if self.lt(other) { other } else { self } }
        fn min(self, other: Self) -> Self { if other.lt(self) { other } else { self } }
        fn lt(self, other: Self) -> bool {
            if self.head & other.head < 0 { other.precedes(self) } else { self.precedes(other) }
        }
        fn le(self, other: Self) -> bool { !other.lt(self) }
        fn eq(self, other: Self) -> bool { self == other }
        fn below(self, limit: Self) -> bool {
            if limit.mantissa > UNIT {
                return self.precedes(limit) || self.head >= INFINITE.head;
            }
            self.head.wrapping_sub(limit.head) as u32 >= INFINITE.head.wrapping_sub(limit.head) as u32
        }
        fn outside(self, low: Self, high: Self) -> bool { self.precedes(low) || high.precedes(self) }
        fn select(mask: bool, yes: Self, no: Self) -> Self { if mask { yes } else { no } }
        fn minus_product(self, b: Self, c: Self) -> Self {
            minus_product_by_halves(self, b.halves(), c.halves())
        }
    }

    #[inline(always)]
    fn splat(x: f32) -> Self {
        let bits = x.to_bits();
        let (mantissa, field) = (UNIT | bits << 9 >> 2, (bits >> 23) as i32);
        match field {
            0x001..0x0ff => Self {
                mantissa,
                head: field + (BIAS - 127),
            },
            0x101..0x1ff => Self {
                mantissa,
                head: field + (SIGN + BIAS - 127 - 0x100),
            },
            _ => Self::unusual(x),
        }
    }

    #[inline(always)]
    fn align(self, target: Self, unit: f64) -> (Self, Self) {
        let head =
            target.head + ((target.mantissa + UNIT / 2).wrapping_sub(self.mantissa) as i32 >> 30);
        let k = head.wrapping_sub(self.head);
        let octaves = match k {
            // The unit is rounded as in any other product, so that equal multiples of it cancel.
            -15..=15 => Self::from_fixed(k * Self::of(unit).to_fixed(27), 27),
            _ => Self::from_fixed(k, 0) * Self::of(unit),
        };
        (Self { head, ..self }, octaves)
    }

    #[inline(always)]
    fn nearest_power_of_two(self) -> (Self, Self) {
        let magnitude = (self.abs().to_fixed(1) + 1) >> 1;
        let k = if self.head < 0 { -magnitude } else { magnitude };
        (
            Self {
                mantissa: UNIT,
                head: BIAS + k,
            },
            Self::from_fixed(k << 22, 22),
        )
    }

    /// In fixed point, where a step is three multiplications and nothing to normalise.
    #[inline(always)]
    fn polynomial(self, coefficients: &[f32]) -> Self {
        let x = self.to_fixed(30);
        let mut value = 0;
        // Written out, so that the compiler converts the coefficients.
        written_out!(i < coefficients.len(), [0 1 2 3 4 5 6 7 8 9 10 11 12], {
            value = product(value, x) + Self::splat(coefficients[i]).to_fixed(28);
        });
        Self::from_fixed(value, 28)
    }
}
