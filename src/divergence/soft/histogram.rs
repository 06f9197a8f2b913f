//! The scores on weights, each a mean of logarithms.
//!
//! The terms cancel, but only the logarithms are rounded, and those to 2⁻³⁸. So the error is a
//! fixed one, of about 6e-11 for KL, and the pass serves sides that are 1% apart or more.

use core::f64::consts::LN_2;

use super::estimate::Estimate;
use super::mean::Mean;
use super::total::{Total, Whole};
use super::weight::Weight;
use crate::math::soft::Soft;
use crate::math::soft::logarithm::{LN_ERROR, OCTAVE, POINT};
use crate::math::{Lanes, keep_shape};

/// The error of a mean of the logarithms of so many `weights` and totals, in their last place.
const fn error(weights: u32, totals: u32, n: usize) -> u32 {
    weights * LN_ERROR + totals * Whole::ln_error(n) + Mean::ERROR
}

/// Σ p̂ (ln P − ln p).
#[inline(never)]
pub fn entropy(p: &[f32]) -> Option<Estimate> {
    let total = Total::of(p)?;
    let (mut mean, ln_total) = (Mean::under(total), total.ln());
    for p in p.iter().map(|&p| Weight::new(p)) {
        if !p.is_empty() {
            mean.add(p, ln_total - p.ln());
        }
        keep_shape();
    }
    Some(Estimate::new(mean.value(), error(1, 1, p.len())))
}

/// Σ p̂ (ln p − ln q + ln Q − ln P).
#[inline(never)]
pub fn kl(p: &[f32], q: &[f32]) -> Option<Estimate> {
    let (p_total, q_total) = (Total::of(p)?, Total::of(q)?);
    let (mut mean, ln_gain) = (Mean::under(p_total), q_total.ln() - p_total.ln());
    for (&p, &q) in p.iter().zip(q) {
        let (p, q) = (Weight::new(p), Weight::new(q));
        match (p.is_empty(), q.is_empty()) {
            (true, _) => {}
            (false, true) => return Some(Estimate::new(Soft::splat(f32::INFINITY), 0)),
            (false, false) => mean.add(p, p.ln_over(q) + ln_gain),
        }
        keep_shape();
    }
    Some(Estimate::new(mean.value(), error(2, 2, p.len())))
}

/// [`kl`] both ways, added. The totals' logarithms cancel, and serve only to keep each mean small.
#[inline(never)]
pub fn jeffreys(p: &[f32], q: &[f32]) -> Option<Estimate> {
    let totals = [Total::of(p)?, Total::of(q)?];
    let ln_gain = totals[1].ln() - totals[0].ln();
    let [mut left, mut right] = totals.map(Mean::under);
    for (&p, &q) in p.iter().zip(q) {
        let (p, q) = (Weight::new(p), Weight::new(q));
        if p.is_empty() != q.is_empty() {
            return Some(Estimate::new(Soft::splat(f32::INFINITY), 0));
        }
        if !p.is_empty() {
            let ln = p.ln_over(q) + ln_gain;
            left.add(p, ln);
            right.add(q, -ln);
        }
        keep_shape();
    }
    Some(Estimate::new(
        left.value() + right.value(),
        2 * error(2, 0, p.len()),
    ))
}

/// ½ KL(p : m) + ½ KL(q : m), for an m that is within δ = 2⁻²² of p + qP/Q in each bin.
///
/// The true mixture is the m that makes this least, so the rounding costs only δ²/2, which is
/// nothing, provided that m is divided by its own total M. That is known only after the pass, which
/// therefore takes 2P for it, and adds ln(M/2P). In all, ln M counts once and ln P and ln Q a half each.
#[inline(never)]
pub fn jensen_shannon(p: &[f32], q: &[f32]) -> Option<Estimate> {
    let totals = [Total::of(p)?, Total::of(q)?];
    let ln_twice_p = totals[0].ln() + OCTAVE;
    let (gain, ln_gain) = (
        totals[0].value() / totals[1].value(),
        ln_twice_p - totals[1].ln(),
    );
    let ([mut left, mut right], mut mixture) = (totals.map(Mean::under), Total::ZERO);
    for (&p, &q) in p.iter().zip(q) {
        let m = Weight::truncated(Soft::splat(p) + Soft::splat(q) * gain);
        if m.is_empty() {
            continue;
        }
        mixture.add(m);
        let (p, q, ln_m) = (Weight::new(p), Weight::new(q), m.ln());
        if !p.is_empty() {
            left.add(p, p.ln() + OCTAVE - ln_m);
        }
        if !q.is_empty() {
            right.add(q, q.ln() + ln_gain - ln_m);
        }
        keep_shape();
    }
    let correction = Soft::from_signed(mixture.whole()?.ln() - ln_twice_p, -(POINT as i32));
    let score = (left.value() + right.value()).times_two_to(-1) + correction;
    Some(Estimate::new(
        score.min(Soft::of(LN_2)),
        error(2, 2, p.len()),
    ))
}
