//! KL between the outputs of quantised networks.

use core::f64::consts::LOG2_E;

use super::Fixed;
use super::kernel::{ONE, POINT, exp2, mean, normalised_kl, plain_loop};
use crate::Result;
use crate::error::check_lengths;
use crate::math::keep_shape;

/// KL between the softmaxes of `x_scale` · `x` and `y_scale` · `y`.
///
/// A zero point shifts every logit alike, so it does not enter.
///
/// # Errors
///
/// Empty, mismatched or overlong slices, and a scale outside 2⁻¹⁶ to 64.
pub fn kl_logits(x: &[i8], x_scale: Fixed, y: &[i8], y_scale: Fixed) -> Result<Fixed> {
    check_lengths(x, y)?;
    let (p, q) = (Softmax::new(x, x_scale)?, Softmax::new(y, y_scale)?);
    let (mut p_total, mut q_total, mut p_depths, mut q_depths) = (0, 0, 0, 0);
    for (&x, &y) in x.iter().zip(y) {
        let (p_depth, q_depth) = (p.top.abs_diff(x), q.top.abs_diff(y));
        let weight = p.weight(p_depth);
        p_total += u128::from(weight);
        q_total += u128::from(q.weight(q_depth));
        p_depths += i128::from(weight * u64::from(p_depth));
        q_depths += i128::from(weight * u64::from(q_depth));
        keep_shape();
    }
    // log₂(pᵢ/qᵢ) is linear in the depths, so the scales are applied once, and exactly.
    let log_ratios = q_depths * i128::from(q.step) - p_depths * i128::from(p.step);
    let mean_log_ratio = mean(&(log_ratios >> STEP_GUARD), &p_total);
    Ok(normalised_kl(mean_log_ratio, &p_total, &q_total))
}

/// The bits that a step has beyond a logarithm's, since up to 255 steps add up.
const STEP_GUARD: u32 = 9;
/// log₂ of the top class's weight: 2²⁴ rounded weights still add up accurately.
const TOP_WEIGHT_BITS: i32 = 56;

/// An unnormalised softmax, in terms of a logit's depth below the greatest.
struct Softmax {
    top: i8,
    /// The fall in log₂ weight for each unit of depth.
    step: u64,
}

impl Softmax {
    #[inline(never)]
    fn new(logits: &[i8], scale: Fixed) -> Result<Self> {
        const FACTOR: u64 = (LOG2_E * (1u64 << 32) as f64) as u64;
        const EXCESS: u32 = Fixed::FRACTION_BITS + 32 - POINT - STEP_GUARD;
        Ok(Self {
            top: logits.iter().copied().fold(i8::MIN, |top, x| {
                plain_loop();
                top.max(x)
            }),
            step: (scale.parameter(64)? * FACTOR) >> EXCESS,
        })
    }

    /// The weight at a depth.
    #[inline(always)]
    fn weight(&self, depth: u8) -> u64 {
        let fall = ((self.step * u64::from(depth)) >> STEP_GUARD).min(64 << POINT);
        exp2((TOP_WEIGHT_BITS - POINT as i32) * ONE - fall as i32)
    }
}
