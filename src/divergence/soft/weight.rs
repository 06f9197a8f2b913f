//! Weights as integers, their totals, and means under them.

use crate::math::soft::Soft;
use crate::math::soft::logarithm::{LN_ERROR, POINT, ln_mantissa, octaves};
use crate::math::{Lanes, keep_shape};

/// The most bins in a [`Total`], which cannot then overflow.
pub const MOST_BINS: usize = 1 << 15;

/// `mantissa`/2²³ · 2^`exponent`. The mantissa has 24 bits, or is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Weight {
    pub mantissa: u32,
    pub exponent: i32,
}

impl Weight {
    /// Its exponent is below that of any other weight.
    pub const ZERO: Self = Self {
        mantissa: 0,
        exponent: -1000,
    };
    /// What is negative or not finite. Its exponent is above that of any weight.
    const INVALID: Self = Self {
        mantissa: 0,
        exponent: 1000,
    };

    #[inline(always)]
    pub fn new(x: f32) -> Self {
        match x.to_bits() >> 23 {
            field @ 1..0xff => Self {
                mantissa: 1 << 23 | x.to_bits() << 9 >> 9,
                exponent: field as i32 - 127,
            },
            _ => Self::unusual(x.to_bits()),
        }
    }

    #[cold]
    #[inline(never)]
    fn unusual(bits: u32) -> Self {
        match Soft::splat(f32::from_bits(bits)) {
            Soft::ZERO => Self::ZERO,
            subnormal if bits >> 23 == 0 => Self::truncated(subnormal),
            _ => Self::INVALID,
        }
    }

    /// The first 24 bits of a positive number.
    #[inline(always)]
    pub fn truncated(x: Soft) -> Self {
        Self {
            mantissa: x.mantissa() >> 7,
            exponent: x.exponent(),
        }
    }

    /// Whether this is 0, or invalid.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.mantissa == 0
    }

    /// The logarithm, within [`LN_ERROR`].
    #[inline(always)]
    pub fn ln(self) -> i64 {
        ln_mantissa(self.mantissa, 0) + octaves(self.exponent)
    }

    /// ln(`self`/`other`), within twice [`LN_ERROR`].
    #[inline(always)]
    pub fn ln_over(self, other: Self) -> i64 {
        octaves(self.exponent - other.exponent) + ln_mantissa(self.mantissa, 0)
            - ln_mantissa(other.mantissa, 0)
    }
}

/// `sum`/2⁴⁷ · 2^`top`, where `top` is the greatest exponent so far. Each weight costs it at most
/// one unit, which is at most 2⁻⁴⁷ of it.
#[derive(Clone, Copy)]
pub struct Total {
    sum: u64,
    top: i32,
}

impl Total {
    pub const ZERO: Self = Self {
        sum: 0,
        top: Weight::ZERO.exponent,
    };

    /// The total of these weights, if they are valid, not all 0, and not too many.
    #[inline(never)]
    pub fn of(weights: &[f32]) -> Option<Whole> {
        if weights.len() > MOST_BINS {
            return None;
        }
        let mut total = Self::ZERO;
        for &weight in weights {
            total.add(Weight::new(weight));
            keep_shape();
        }
        total.whole()
    }

    #[inline(always)]
    pub fn add(&mut self, Weight { mantissa, exponent }: Weight) {
        let halves = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        // A 64-bit shift is a call on the smallest cores.
        self.sum = match self.top - exponent {
            drop @ 0..=24 => self.sum + halves(mantissa >> 8 >> drop, mantissa << (24 - drop)),
            drop @ 0.. => self.sum + halves(0, mantissa >> (drop - 24).min(31)),
            drop => {
                self.top = exponent;
                (self.sum >> (-drop).min(63)) + halves(mantissa >> 8, mantissa << 24)
            }
        };
    }

    /// The total, unless it is 0 or a weight was invalid.
    #[inline(always)]
    pub fn whole(self) -> Option<Whole> {
        let (mut sum, mut exponent) = (self.sum, self.top);
        if sum == 0 {
            return None;
        }
        while sum >> 48 != 0 {
            (sum, exponent) = (sum >> 1, exponent + 1);
            keep_shape();
        }
        Some(Whole {
            leading: Weight {
                mantissa: (sum >> 24) as u32,
                exponent,
            },
            below: (sum >> 8) as u16,
        })
    }
}

/// The first 40 bits of a positive [`Total`].
#[derive(Clone, Copy)]
pub struct Whole {
    leading: Weight,
    below: u16,
}

impl Whole {
    /// The error of [`ln`](Self::ln) for `n` weights, in its last place: the kernel's with bits below,
    /// less than 1 for the bits after those, and 2⁻⁴⁷ = 2⁻⁹·2⁻³⁸ for each weight.
    pub const fn ln_error(n: usize) -> u32 {
        LN_ERROR + 2 + (n >> 9) as u32 + 1
    }

    #[inline(always)]
    pub fn ln(self) -> i64 {
        ln_mantissa(self.leading.mantissa, self.below) + octaves(self.leading.exponent)
    }

    #[inline(always)]
    pub fn value(self) -> Soft {
        let mantissa = self.leading.mantissa << 7 | u32::from(self.below) >> 9;
        Soft::from_parts(mantissa, self.leading.exponent)
    }
}

/// The mean of logarithms, under weights with a known total.
pub struct Mean {
    /// Σ mantissa·logarithm/2⁸, with each mantissa brought to the total's exponent.
    sum: i64,
    total: Whole,
}

impl Mean {
    /// What the mean adds to the error of its logarithms, in their last place. The product that
    /// `add` leaves out is below 2⁸·2¹⁶ where the weight is at least 2²³, which makes 2. Its shift
    /// costs each of [`MOST_BINS`] weights 2⁸ where the total is at least 2²³, which makes 1.
    pub const ERROR: u32 = 3;

    #[inline(always)]
    pub fn under(total: Whole) -> Self {
        Self { sum: 0, total }
    }

    /// Takes one of the total's weights, not 0, and a logarithm within ±256.
    #[inline(always)]
    pub fn add(&mut self, weight: Weight, ln: i64) {
        let drop = self.total.leading.exponent - weight.exponent;
        self.sum += scaled_product(weight.mantissa, ln, drop as u32);
    }

    /// The mean, within 2⁻²⁵ of its value.
    #[inline(always)]
    pub fn value(&self) -> Soft {
        let exponent = self.total.leading.exponent + 8 - 23 - POINT as i32;
        Soft::from_signed(self.sum, exponent) / self.total.value()
    }
}

/// `mantissa`·`ln`/2^(8 + `drop`), from five of the six products of their 16-bit digits.
#[inline(never)]
fn scaled_product(mantissa: u32, ln: i64, drop: u32) -> i64 {
    let (high, low) = (mantissa >> 8, u32::from((mantissa << 8) as u16));
    let (first, second, third) = ((ln >> 32) as i32, ln as u32 >> 16, ln as u32 & 0xffff);
    let outer = i64::from(high as i32 * first) << 32 | i64::from(high * third);
    let middle = i64::from(high * second) + i64::from(low as i32 * first);
    (outer + (middle << 16) + i64::from(low * second)) >> drop.min(63)
}
