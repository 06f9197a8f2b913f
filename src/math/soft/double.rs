//! The steps of `f64` that are much quicker in integers than in a compiler's soft float.

use super::product;
use crate::math::keep_shape;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const UNIT: u64 = 1 << FRACTION_BITS;
const SIGN: u64 = 1 << 63;
const BIAS: u32 = 1023;

/// The exponent field, and the mantissa of a normal number.
#[inline(always)]
fn unpack(x: f64) -> (u32, u64) {
    let bits = x.to_bits() & !SIGN;
    ((bits >> FRACTION_BITS) as u32, UNIT | (bits % UNIT))
}

/// `x`·2^`bits`, which must be below 2⁶³.
#[inline(always)]
fn to_fixed(x: f64, bits: u32) -> i64 {
    let (field, mantissa) = unpack(x);
    let shift = (BIAS + 62 - bits).wrapping_sub(field);
    let magnitude = (mantissa << 10).checked_shr(shift).unwrap_or(0) as i64;
    if x.is_sign_negative() {
        -magnitude
    } else {
        magnitude
    }
}

/// The number `mantissa`/2⁶⁰ · 2^(`field` − [`BIAS`]), rounded, for a mantissa from 2⁶⁰ to 2⁶².
#[inline(always)]
fn pack(sign: u64, field: u32, mantissa: u64) -> f64 {
    // The leading bit, and any carry from the rounding, add to the exponent field.
    let (field, halves) = match mantissa >> 61 {
        0 => (field - 1, mantissa >> 7),
        _ => (field, mantissa >> 8),
    };
    f64::from_bits(sign & SIGN | (u64::from(field) * UNIT + halves.div_ceil(2)))
}

/// `value`/2^`bits`, for a value within ±2⁶². Most values are only a bit or two short of that.
#[inline(never)]
fn from_fixed(value: i64, bits: u32) -> f64 {
    let (mut mantissa, mut field) = (value.unsigned_abs(), BIAS + 60 - bits);
    while mantissa >> 60 == 0 {
        if mantissa == 0 {
            return 0.0;
        }
        (mantissa, field) = (mantissa << 1, field - 1);
        keep_shape();
    }
    pack(value as u64, field, mantissa)
}

/// Whether numbers with these exponent fields are normal, with room to spare.
#[inline(always)]
fn are_ordinary(fields: [u32; 3]) -> bool {
    fields.iter().all(|field| (2..2 * BIAS - 1).contains(field))
}

/// `a`·`b`/2⁶², less up to 26. Both are within ±2⁶².
#[inline(never)]
fn wide_product(a: i64, b: i64) -> i64 {
    let [(a_high, a_low), (b_high, b_low)] =
        [a, b].map(|x| ((x >> 32) as i32, (x as u32 >> 2) as i32));
    let cross = product(a_high, b_low) + product(a_low, b_high);
    (i64::from(a_high) * i64::from(b_high) + i64::from(cross)) << 2
}

/// [`Lanes::polynomial`](crate::math::Lanes::polynomial) in fixed point, within 2⁻⁵⁴ before it is
/// rounded. It is inlined, so that the compiler converts the coefficients.
#[inline(always)]
pub fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    const POINT: u32 = 60;
    if unpack(x).0 >= BIAS {
        return x;
    }
    let x = to_fixed(x, 62);
    let mut value = to_fixed(coefficients.first().copied().unwrap_or_default(), POINT);
    written_out!(i < coefficients.len(), [1 2 3 4 5 6 7 8 9 10 11 12], {
        value = wide_product(value, x) + to_fixed(coefficients[i], POINT) + 12;
    });
    from_fixed(value, POINT)
}

/// `a`·`b` within 0.6 ulps, for a core whose multiplier gives only 32 bits.
#[inline(never)]
pub fn multiply(a: f64, b: f64) -> f64 {
    let ((a_field, x), (b_field, y)) = (unpack(a), unpack(b));
    let field = (a_field + b_field).wrapping_sub(BIAS);
    if !are_ordinary([a_field, b_field, field]) {
        return a * b;
    }
    let mantissa = wide_product((x << 9) as i64, (y << 9) as i64);
    pack(a.to_bits() ^ b.to_bits(), field, mantissa as u64)
}

/// `a`/`b` within 0.7 ulps: long division in two digits, each estimated from a reciprocal.
#[inline(never)]
pub fn divide(a: f64, b: f64) -> f64 {
    let ((a_field, dividend), (b_field, divisor)) = (unpack(a), unpack(b));
    let field = (a_field + BIAS).wrapping_sub(b_field);
    if !are_ordinary([a_field, b_field, field]) {
        return a / b;
    }
    // 2⁶³ over the divisor's upper word: 15 bits from a division, doubled by one Newton step.
    let upper = divisor >> 21;
    let guess = u64::from(u32::MAX / ((upper >> 16) as u32 + 1));
    let reciprocal = (guess << 15) + ((guess * ((1 << 48) - guess * upper)) >> 33);
    let first = ((dividend >> 21) * reciprocal) >> 32;
    // The true remainder is small, so the high bits that these products lose cancel.
    let remainder = (dividend << 31).wrapping_sub(first.wrapping_mul(divisor)) as i64;
    let second = ((remainder >> 26) * reciprocal as i64) >> 28;
    let quotient = (first << 30).wrapping_add_signed(second);
    pack(a.to_bits() ^ b.to_bits(), field - 1, quotient)
}

#[cfg(test)]
mod tests {
    use core::ops::{Div, Mul};

    use f256::f256;

    use super::*;
    use crate::math::Coefficients;

    fn check(
        ours: fn(f64, f64) -> f64,
        exact: fn(f256, f256) -> f256,
        rounded: fn(f64, f64) -> f64,
        ulps: f64,
    ) {
        let mut rng = fastrand::Rng::with_seed(1);
        // Runs of ones and zeros reach the ends of each digit's range.
        let mut number = || match rng.u8(..3) {
            0 => f64::from_bits(rng.u64(..) | u64::MAX >> rng.u32(12..64)),
            1 => f64::from_bits(rng.u64(..) & u64::MAX << rng.u32(..53)),
            _ => f64::from_bits(rng.u64(..) & !(UNIT - 1) | rng.u64(..) >> rng.u32(12..64)),
        };
        for _ in 0..200_000 {
            let (a, b) = (number(), number());
            let (ours, rounded) = (ours(a, b), rounded(a, b));
            if ours != rounded && !(ours.is_nan() && rounded.is_nan()) {
                assert_eq!(
                    ours.to_bits().abs_diff(rounded.to_bits()),
                    1,
                    "{a:e}, {b:e}"
                );
                let error = (f256::from(ours) - exact(a.into(), b.into())).abs();
                assert!(
                    error <= f256::from(ulps) * f256::from(ours - rounded).abs(),
                    "{a:e}, {b:e}"
                );
            }
        }
    }

    #[test]
    fn products_and_quotients_are_within_their_bounds() {
        check(multiply, Mul::mul, Mul::mul, 0.6);
        check(divide, Div::div, Div::div, 0.7);
    }

    #[test]
    fn polynomials_are_within_their_bound() {
        for x in (-500..=500).map(|i| f64::from(i) / 1000.0) {
            for coefficients in [f64::ATANH, f64::EXP, f64::JENSEN_FAR] {
                let step = |value, &c| value * f256::from(x) + f256::from(c);
                let exact = coefficients.iter().fold(f256::ZERO, step);
                let ours = polynomial(x, coefficients);
                let bound = (ours.next_up() - ours) / 2.0 + f64::EPSILON / 4.0;
                assert!(
                    (f256::from(ours) - exact).abs() <= f256::from(bound),
                    "at {x}"
                );
            }
        }
        assert!(polynomial(f64::NAN, f64::EXP).is_nan());
    }
}
