//! The four operations on [`Soft`], each within 2⁻²⁶, from 32-bit products alone.

use core::ops::{Add, Div, Mul, Sub};

use super::single::{BIAS, INFINITE, SIGN, Soft, UNIT, ZERO};
use crate::math::keep_shape;

impl Soft {
    /// From any mantissa below 2³¹. A Cortex-M0 has no instruction that counts leading zeros, and
    /// most results are only a few bits short.
    #[inline(always)]
    pub(super) fn normalised(mut mantissa: u32, mut head: i32) -> Self {
        while mantissa >> 25 == 0 {
            if mantissa == 0 {
                return ZERO;
            }
            (mantissa, head) = (mantissa << 6, head - 6);
            keep_shape();
        }
        while mantissa >> 30 == 0 {
            (mantissa, head) = (mantissa << 1, head - 1);
            keep_shape();
        }
        Self { mantissa, head }
    }

    /// The sum, where `other`'s exponent is `shift` less.
    #[inline(always)]
    fn plus_smaller(self, other: Self, shift: u32) -> Self {
        let Self { mantissa, head } = self;
        let Some(small) = other.mantissa.checked_shr(shift) else {
            return self;
        };
        if head ^ other.head >= 0 {
            let carry = (mantissa + small) >> 31;
            return Self {
                mantissa: (mantissa + small) >> carry,
                head: head + carry as i32,
            };
        }
        let difference = mantissa.wrapping_sub(small) as i32;
        Self::normalised(difference.unsigned_abs(), head ^ (difference >> 31 << 31))
    }
}

impl Add for Soft {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        match self.head.wrapping_sub(other.head) << 1 >> 1 {
            shift @ 0.. => self.plus_smaller(other, shift as u32),
            shift => other.plus_smaller(self, shift.unsigned_abs()),
        }
    }
}

impl Sub for Soft {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "it adds the negative")]
    fn sub(self, other: Self) -> Self {
        self + Self {
            head: other.head ^ SIGN,
            ..other
        }
    }
}

impl Mul for Soft {
    type Output = Self;

    /// Three products of halves. Adding the heads also multiplies the signs.
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let (a, a_low) = (self.mantissa >> 15, self.mantissa & 0x7fff);
        let (b, b_low) = (other.mantissa >> 16, other.mantissa & 0xffff);
        let mantissa = a * b + ((a * b_low) >> 16) + ((a_low * b) >> 15);
        let head = self.head.wrapping_add(other.head).wrapping_sub(BIAS);
        if mantissa == 0 {
            return ZERO;
        }
        let high = mantissa >> 30;
        Self {
            mantissa: mantissa << 1 >> high,
            head: head + high as i32,
        }
    }
}

/// 2⁸ over the middle of each 64th of [1, 2), rounded.
const RECIPROCALS: [u8; 64] = {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 64 {
        table[i] = ((1 << 16) / (129 + 2 * i as u32)).div_ceil(2) as u8;
        i += 1;
    }
    table
};

impl Div for Soft {
    type Output = Self;

    /// Long division in two digits of 14 bits, each estimated from a reciprocal.
    #[inline(never)]
    fn div(self, other: Self) -> Self {
        if other.mantissa < UNIT {
            return INFINITE;
        }
        let (dividend, divisor) = (self.mantissa as i32, other.mantissa as i32);
        // 2¹⁵ over the divisor: seven bits from the table, doubled by one Newton step.
        let guess = i32::from(RECIPROCALS[(divisor >> 24) as usize % 64]);
        let reciprocal = (guess * (((2 << 23) - guess * (divisor >> 15)) >> 2)) >> 14;

        let first = ((dividend >> 16) * reciprocal) >> 15;
        // The true remainder is small, so the high bits that these products lose cancel.
        let remainder = (dividend << 10).wrapping_sub(first.wrapping_mul(divisor >> 4));
        let second = ((remainder >> 15) * reciprocal) >> 11;
        let head = self.head.wrapping_sub(other.head).wrapping_add(BIAS + 1);
        Self::normalised(((first << 15) + second) as u32, head)
    }
}
