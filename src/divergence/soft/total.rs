//! The total of weights, to 40 bits.

use super::weight::Weight;
use crate::math::keep_shape;
use crate::math::soft::Soft;
use crate::math::soft::logarithm::{LN_ERROR, ln_mantissa, octaves};

/// The most bins in a [`Total`], which cannot then overflow.
pub const MOST_BINS: usize = 1 << 15;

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
        let (mut total, mut rest) = (Self::ZERO, weights);
        while let [first, others @ ..] = rest {
            total.add(Weight::new(*first));
            rest = total.add_ordinary(others);
        }
        total.whole()
    }

    /// Adds weights for as long as they are less than 16 octaves below the top, which one comparison
    /// shows, along with their being valid. Gives the rest.
    #[inline(never)]
    fn add_ordinary<'a>(&mut self, weights: &'a [f32]) -> &'a [f32] {
        let (mut sum, mut rest, top_field) = (self.sum, weights, (self.top + 127) as u32);
        if !(16..0xff).contains(&top_field) {
            return rest;
        }
        while let [first, others @ ..] = rest
            && let drop @ ..16 = top_field.wrapping_sub(first.to_bits() >> 23)
        {
            let mantissa = 1 << 31 | first.to_bits() << 8;
            sum += halves(mantissa >> 16 >> drop, mantissa << (16 - drop));
            rest = others;
            keep_shape();
        }
        self.sum = sum;
        rest
    }

    #[inline(always)]
    pub fn add(&mut self, Weight { mantissa, exponent }: Weight) {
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

/// A shifted number is built from its words, since a 64-bit shift is a call on the smallest cores.
#[inline(always)]
pub fn halves(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The first 40 bits of a positive [`Total`].
#[derive(Clone, Copy)]
pub struct Whole {
    pub leading: Weight,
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
