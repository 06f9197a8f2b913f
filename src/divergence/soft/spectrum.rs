//! Itakura–Saito as Σ eᵗ − 1 − t, with t = ln(p/q) in fixed point.

use super::estimate::Estimate;
use super::total::{MOST_BINS, Total};
use super::weight::Weight;
use crate::math::keep_shape;
use crate::math::soft::exponential::power;
use crate::math::soft::logarithm::{LN_ERROR, POINT};
use crate::math::soft::{Soft, product};

/// The fixed error of a bin, in units of 2⁻³⁸.
///
/// A [`near`] term has 2 units of 2⁻³⁶ from its last product, and half of 2 from the one before.
/// Its t loses 2⁵ units beyond twice [`LN_ERROR`], and the term's slope there is below 1/7.
///
/// Any other term is at least 2⁻⁷·¹, and its error is a share of its value. Below eᵗ = 4 that is
/// 3·2⁻³⁰eᵗ from [`power`] and 2⁻²⁹ from the shift, at most 7e-7; above, 2⁻²³eᵗ, at most 4e-7.
const BIN_ERROR: u32 = 4 * (2 + 1) + (32 + 2 * LN_ERROR).div_ceil(7);

/// ⅛, as the high word of a logarithm.
const NEAR: i32 = 1 << (POINT - 3 - 32);

#[inline(never)]
pub fn itakura_saito(p: &[f32], q: &[f32]) -> Option<Estimate> {
    terms(p, q, |t| (t, t))
}

/// The terms at the best gain, which is the mean of p/q. One that is off by δ = 2⁻²² adds δ²/2 a
/// bin, which the rounding up of [`BIN_ERROR`] covers.
#[inline(never)]
pub fn gain_invariant(p: &[f32], q: &[f32]) -> Option<Estimate> {
    let (mut ratios, mut count) = (Total::ZERO, 0);
    for (&p, &q) in p.iter().zip(q).take(MOST_BINS) {
        let (p, q) = (Weight::new(p), Weight::new(q));
        if !p.is_empty() && !q.is_empty() {
            ratios.add(Weight::truncated(p.value() / q.value()));
            count += 1;
        }
        keep_shape();
    }
    let ln_gain = ratios.whole()?.ln() - Weight::truncated(Soft::from_parts(count, 30)).ln();
    // So small a power is 0 in any case.
    terms(p, q, |t| (t - ln_gain, (t - ln_gain).max(-255 << POINT)))
}

/// `shifted` gives a bin's t, and that within the range of [`power`].
#[inline(always)]
fn terms(p: &[f32], q: &[f32], shifted: impl Fn(i64) -> (i64, i64)) -> Option<Estimate> {
    if p.len() > MOST_BINS {
        return None;
    }
    // The powers eᵗ from 4 up, which have no bound, and all the rest.
    let (mut large, mut sum) = (Total::ZERO, 0);
    for (&p, &q) in p.iter().zip(q) {
        let (p, q) = (Weight::new(p), Weight::new(q));
        if p.is_empty() || q.is_empty() {
            if p == Weight::ZERO && q == Weight::ZERO {
                continue;
            }
            return None;
        }
        let (t, in_range) = shifted(p.ln_over(q));
        if (-NEAR..NEAR).contains(&((t >> 32) as i32)) {
            sum += i64::from(near(t)) << 2;
            continue;
        }
        sum -= (1 << POINT) + t;
        match power(in_range) {
            (mantissa, k @ ..2) => sum += i64::from(mantissa >> (1 - k).min(31)) << 9,
            (mantissa, k) => large.add(Weight::truncated(Soft::from_parts(mantissa, k))),
        }
        keep_shape();
    }
    let mut score = Soft::from_signed(sum, -(POINT as i32));
    if let Some(large) = large.whole() {
        score = score + large.value();
    }
    Some(Estimate::new(score, BIN_ERROR * p.len() as u32))
}

/// eᵗ − 1 − t with 36 fractional bits, for |t| ≤ ⅛. The series' next term is 2⁻²⁶ of it.
#[inline(always)]
fn near(t: i64) -> i32 {
    let (fine, coarse) = ((t >> 5) as i32, (t >> 20) as i32);
    // The high powers need few bits: t has 18 here, and the coefficients 20.
    let mut series = (1 << 20) / 720;
    for factorial in [120, 24] {
        series = ((series * coarse) >> 18) + (1 << 20) / factorial;
    }
    let series = ((series * coarse) >> 8) + (1 << 30) / 6;
    product(product(fine, fine), product(series, fine >> 3) + (1 << 29))
}
