//! B_F on a few classes, for any finite points. It is written to be small, not quick.

#![allow(clippy::needless_range_loop, reason = "an index is a class")]

use super::few_theta::{ln_1p, softmax};
use crate::generator::few::Few;
use crate::math::{Exponential, Float, Lanes, Ratio, Single, keep_shape, two_difference};

/// B_F(a : b), from the logits of the first `classes`.
///
/// Let λ and μ be the probabilities at b and a, j the likeliest class of b, d the chord less its
/// entry at j, m the mean of d under λ, and t = d − m. Then
///
/// B = (max a − aⱼ) − m + ln(λⱼ / max μ),
///
/// whose terms are at most a few times B + 1. Below ½ that cancels, and B = ln(1 + Σ λ(eᵗ − 1 − t))
/// serves instead. There a class with t above 4 is rare at b, and λeᵗ would magnify the rounding of
/// t. But λeᵗ = μe^B. So with M the sum of those μ, and each in the place of its λeᵗ in the sum S,
/// B = ln(1 + S/(1 − M)).
///
/// The chord is taken in quarters, which cannot overflow. A λ that underflows may still count beside
/// a huge t, so it is applied as two roots.
#[cold]
#[inline(never)]
pub fn far_gap<T: Float>(classes: usize, a: Few<T>, b: Few<T>) -> T {
    let classes = classes.min(a.len());
    let [zero, quarter, half, one, four] = [0.0, 0.25, 0.5, 1.0, 4.0].map(Single::<T>::of);
    let (mut mu, mut roots) = (a, b);
    softmax::<T>(&mut mu[..classes], one);
    softmax::<T>(&mut roots[..classes], half);

    let (mut j, mut k, mut total) = (0, 0, zero);
    for i in 0..classes {
        j = if b[j].lt(b[i]) { i } else { j };
        k = if a[k].lt(a[i]) { i } else { k };
        total = total + roots[i] * roots[i];
        keep_shape();
    }
    let weighted = |i: usize, x: Single<T>| roots[i] * x * (roots[i] / total);
    let entry = |i: usize| two_difference(a[i] * quarter, b[i] * quarter);
    let (shift, mut chord, mut mean) = (entry(j), a, zero);
    for i in 0..classes {
        let (rounded, lost) = entry(i);
        chord[i] = (rounded - shift.0) + (lost - shift.1);
        mean = mean + weighted(i, chord[i]);
        keep_shape();
    }
    let rise = (a[k] * quarter - a[j] * quarter) - mean;
    let direct = four * rise + Ratio::new(weighted(j, one), mu[k]).ln();
    if half.le(direct) {
        return direct.total();
    }

    let (mut sum, mut rest) = (zero, one);
    for i in 0..classes {
        let t = chord[i] - mean;
        // Below −32, eᵗ is lost beside −1 − t.
        let reached = t.max(Lanes::of(-8.0));
        let mut factor = zero - (t + quarter);
        if one.lt(t) {
            (sum, rest) = (sum + quarter * mu[i], rest - mu[i]);
        } else {
            factor = quarter * Exponential::remainder(four * reached) + (reached - t);
        }
        sum = sum + weighted(i, factor);
        keep_shape();
    }
    ln_1p(four * sum / rest).total()
}
