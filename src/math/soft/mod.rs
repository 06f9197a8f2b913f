//! The `f32` lane of a processor with no FPU.
//!
//! A compiler's soft float spends most of its time on unpacking, rounding and special values. This
//! type stays unpacked from load to store, truncates to 30 bits and cannot overflow, so the same
//! kernels run several times faster on it.

mod arithmetic;

use super::Lanes;
use super::register::minus_product_by_halves;

/// `mantissa` · 2^(`exponent` − 29). The mantissa is 0, or in [2²⁹, 2³⁰) or [−2³⁰, −2²⁹).
#[derive(Clone, Copy, PartialEq)]
pub struct Soft {
    mantissa: i32,
    exponent: i32,
}

/// Stands for ±∞, and with a positive sign for NaN: a sum that holds it is stored as infinite.
const INFINITE_EXPONENT: i32 = 1 << 14;
const UNIT: i32 = 1 << 29;
const ZERO: Soft = Soft {
    mantissa: 0,
    exponent: -(1 << 20),
};

impl Soft {
    #[inline(always)]
    fn from_integer(k: i32) -> Self {
        Self::normalised(k << 14, 15)
    }

    /// Whether this is less, given that `other` is positive.
    #[inline(always)]
    fn below_positive(self, other: Self) -> bool {
        self.mantissa < 0 || (self.exponent, self.mantissa) < (other.exponent, other.mantissa)
    }

    #[inline(always)]
    fn halves(self) -> [Self; 2] {
        let lower = self.mantissa & ((1 << 18) - 1);
        let upper = Self {
            mantissa: self.mantissa - lower,
            ..self
        };
        [upper, Self::normalised(lower, self.exponent)]
    }

    /// Any float; [`splat`](Lanes::splat) does the positive normal ones itself.
    #[inline]
    fn unpack(bits: u32) -> Self {
        let (field, fraction) = ((bits >> 23 & 0xff) as i32, (bits << 9 >> 3) as i32);
        let (mantissa, exponent) = match field {
            0 => (fraction, -126),
            0xff if fraction != 0 => {
                return Self {
                    mantissa: UNIT,
                    exponent: INFINITE_EXPONENT,
                };
            }
            0xff => (UNIT, INFINITE_EXPONENT),
            _ => (UNIT | fraction, field - 127),
        };
        Self::normalised(if bits >> 31 == 0 { mantissa } else { -mantissa }, exponent)
    }

    /// The nearest float.
    #[inline(never)]
    fn pack(self) -> f32 {
        // The leading bit of a normal mantissa, and any carry, add to the exponent field.
        let field = self.exponent.clamp(-126, 128) + 126;
        let shift = (field - 120 - self.exponent).clamp(6, 31);
        let fraction = ((self.mantissa.unsigned_abs() >> (shift - 1)) + 1) >> 1;
        let magnitude = (((field as u32) << 23) + fraction).min(f32::INFINITY.to_bits());
        f32::from_bits(self.mantissa as u32 & 1 << 31 | magnitude)
    }
}

impl Lanes for Soft {
    type Scalar = f32;
    type Mask = bool;
    const WIDTH: usize = 1;

    inlined! {
        fn load(from: &[f32]) -> Self { Self::splat(from.first().copied().unwrap_or_default()) }
        fn store(self, to: &mut [f32]) { if let [first, ..] = to { *first = self.pack() } }
        fn mul_add(self, b: Self, c: Self) -> Self { self * b + c }
        fn abs(self) -> Self { if self.mantissa < 0 { ZERO - self } else { self } }
        fn max(self, other: Self) -> Self { if self.lt(other) { other } else { self } }
        fn le(self, other: Self) -> bool { !other.lt(self) }
        fn eq(self, other: Self) -> bool { self == other }
        fn select(mask: bool, yes: Self, no: Self) -> Self { if mask { yes } else { no } }
        fn below(self, limit: Self) -> bool {
            self.below_positive(limit) || self.exponent >= INFINITE_EXPONENT
        }
        fn outside(self, low: Self, high: Self) -> bool {
            self.below_positive(low) || high.below_positive(self)
        }
        fn minus_product(self, b: Self, c: Self) -> Self {
            minus_product_by_halves(self, b.halves(), c.halves())
        }
    }

    #[inline(always)]
    fn splat(x: f32) -> Self {
        let bits = x.to_bits();
        match bits >> 23 {
            field @ 1..0xff => Self {
                mantissa: UNIT | (bits << 9 >> 3) as i32,
                exponent: field as i32 - 127,
            },
            _ => Self::unpack(bits),
        }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        if self.exponent == other.exponent || self.mantissa ^ other.mantissa < 0 {
            return self.mantissa < other.mantissa;
        }
        (self.exponent < other.exponent) != (self.mantissa < 0)
    }

    #[inline(always)]
    fn align(self, target: Self) -> (Self, Self) {
        let exponent = target.exponent + ((target.mantissa - self.mantissa + UNIT / 2) >> 29);
        (
            Self { exponent, ..self },
            Self::from_integer(exponent - self.exponent),
        )
    }

    #[inline(always)]
    fn nearest_power_of_two(self) -> (Self, Self) {
        let k = ((self.mantissa >> (28 - self.exponent).clamp(0, 31)) + 1) >> 1;
        (
            Self {
                mantissa: UNIT,
                exponent: k,
            },
            Self::from_integer(k),
        )
    }
}
