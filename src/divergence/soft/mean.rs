//! The mean of logarithms under weights.

use super::total::{Whole, halves};
use super::weight::Weight;
use crate::math::soft::Soft;
use crate::math::soft::logarithm::POINT;

/// The mean of logarithms, under weights with a known total.
pub struct Mean {
    /// Σ mantissa·logarithm/2⁸, with each mantissa brought to the total's exponent.
    sum: i64,
    total: Whole,
}

impl Mean {
    /// What the mean adds to the error of its logarithms, in their last place. The product that
    /// `add` leaves out is below 2⁸·2¹⁶ where the weight is at least 2²³, which makes 2. Its shift
    /// costs each of [`MOST_BINS`](super::total::MOST_BINS) weights 2⁸ where the total is at least 2²³, which makes 1.
    pub const ERROR: u32 = 3;

    #[inline(always)]
    pub fn under(total: Whole) -> Self {
        Self { sum: 0, total }
    }

    /// Takes one of the total's weights, not 0, and a logarithm within ±256.
    #[inline(never)]
    pub fn add(&mut self, weight: Weight, ln: i64) {
        let product = scaled_product(weight.mantissa, ln);
        let (high, low) = ((product >> 32) as i32, product as u32);
        self.sum += match (self.total.leading.exponent - weight.exponent) as u32 {
            drop @ ..32 => halves(
                (high >> drop) as u32,
                low >> drop | (high as u32) << 1 << (31 - drop),
            ) as i64,
            drop => i64::from(high >> (drop - 32).min(31)),
        };
    }

    /// The mean, within 2⁻²⁵ of its value.
    #[inline(always)]
    pub fn value(&self) -> Soft {
        let exponent = self.total.leading.exponent + 8 - 23 - POINT as i32;
        Soft::from_signed(self.sum, exponent) / self.total.value()
    }
}

/// `mantissa`·`ln`/2⁸, from five of the six products of their 16-bit digits.
#[inline(always)]
fn scaled_product(mantissa: u32, ln: i64) -> i64 {
    let (high, low) = (mantissa >> 8, u32::from((mantissa << 8) as u16));
    let (first, second, third) = ((ln >> 32) as i32, ln as u32 >> 16, ln as u32 & 0xffff);
    let outer = i64::from(high as i32 * first) << 32 | i64::from(high * third);
    let middle = i64::from(high * second) + i64::from(low as i32 * first);
    outer + (middle << 16) + i64::from(low * second)
}
