//! The natural logarithm in fixed point, from a table and 32-bit products, with no division.
//!
//! With c a short reciprocal of the mantissa m, r = cm − 1 is exact and within ±2⁻⁸, and
//! ln m = ln(1/c) + r − r²/2 + r³/3 − r⁴/4.

use core::f64::consts::LN_2;

/// The fractional bits of a logarithm.
pub const POINT: u32 = 38;

/// ln 2, rounded. The table is scaled to match it, so the rounding makes no step between octaves,
/// and costs every logarithm only 2⁻³⁸ of its value.
pub const OCTAVE: i64 = (LN_2 * (1_u64 << POINT) as f64 + 0.5) as i64;

/// The error of [`ln_mantissa`], in its last place. Any bits `below` add 1 to it.
pub const LN_ERROR: u32 = 2;

#[derive(Clone, Copy)]
struct Entry {
    /// The two parts of ln(1/c).
    low: u32,
    high: u16,
    /// c·2¹⁵.
    reciprocal: u16,
}

/// For the middle of each 128th of [1, 2).
static TABLE: [Entry; 128] = {
    let mut table = [entry(0); 128];
    let mut i = 0;
    while i < 128 {
        table[i as usize] = entry(i);
        i += 1;
    }
    table
};

const fn entry(interval: u32) -> Entry {
    let reciprocal = ((1 << 24) / (257 + 2 * interval)).div_ceil(2);
    // ln(1/c) = 2 atanh s, by Horner's rule.
    let s = (32768 - reciprocal) as f64 / (32768 + reciprocal) as f64;
    let (mut series, mut k) = (0.0, 41.0);
    while k > 0.0 {
        series = series * s * s + 2.0 / k;
        k -= 2.0;
    }
    // Rounding down here offsets the rounding down of what is subtracted.
    let ln = (s * series / LN_2 * OCTAVE as f64) as u64;
    Entry {
        low: ln as u32,
        high: (ln >> 32) as u16,
        reciprocal: reciprocal as u16,
    }
}

/// ln(`mantissa`/2²³), for a mantissa of 24 bits that goes on with the 16 bits `below`.
#[inline(never)]
pub fn ln_mantissa(mantissa: u32, below: u16) -> i64 {
    let entry = &TABLE[(mantissa >> 16) as usize % 128];
    let c = u32::from(entry.reciprocal);
    // The 1 is among the bits that the product loses.
    let r = mantissa.wrapping_mul(c) as i32 + ((u32::from(below) * c) >> 16) as i32;
    // These have 23, 46, 23 and 46 fractional bits.
    let short = r >> 15;
    let square = short * short + ((short * (r & 0x7fff)) >> 14);
    let slope = (short * ((1 << 16) / 3 - (short >> 9))) >> 16;
    let twice_rest = square - (((square >> 14) * slope) >> 8);
    (i64::from(entry.high) << 32 | i64::from(entry.low)) + i64::from(r - (twice_rest >> 9))
}

/// `count`·ln 2, for a count within ±2¹¹. The low word is a product that wraps.
#[inline(always)]
pub fn octaves(count: i32) -> i64 {
    let times = |factor: i64| count.wrapping_mul(factor as i32);
    let high = times(OCTAVE >> 18).wrapping_add(times(OCTAVE % (1 << 18)) >> 18) >> 14;
    i64::from(high) << 32 | i64::from(times(OCTAVE) as u32)
}

#[test]
fn octaves_are_exact() {
    assert!((-2048..=2048).all(|count| octaves(count) == i64::from(count) * OCTAVE));
}

#[test]
fn every_mantissa_is_within_the_bound() {
    let error = |mantissa: u32, below: u16| {
        let exact = libm::log2(f64::from(mantissa) + f64::from(below) / 65536.0) - 23.0;
        (ln_mantissa(mantissa, below) as f64 - exact * OCTAVE as f64).abs()
    };
    for mantissa in 1 << 23..1 << 24 {
        assert!(error(mantissa, 0) <= LN_ERROR.into(), "{mantissa}");
        let below = mantissa.wrapping_mul(40503) as u16;
        assert!(
            error(mantissa, below) <= (LN_ERROR + 1).into(),
            "{mantissa}"
        );
    }
}
