//! B_F on a few classes, for any finite points. It is written to be small, not quick.

use super::few_theta::{ln_1p, softmax};
use crate::generator::few::Few;
use crate::math::{Exponential, Float, Lanes, Single, keep_shape, two_difference};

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
    let [zero, quarter, half, one, four] = [
        Single::<T>::of(0.0),
        Lanes::of(0.25),
        Lanes::of(0.5),
        Lanes::of(1.0),
        Lanes::of(4.0),
    ];
    let (mut mu, mut roots) = (a, b);
    softmax::<T>(&mut mu[..classes], one);
    softmax::<T>(&mut roots[..classes], half);

    // For j: its logits at a and b. For the likeliest class of a: its logit.
    let ([mut a_j, mut b_j], mut a_top) = ([a[0], b[0]], a[0]);
    let (mut root_j, mut mu_top, mut total) = (roots[0], mu[0], zero);
    for i in 0..classes {
        if b_j.lt(b[i]) {
            (a_j, b_j, root_j) = (a[i], b[i], roots[i]);
        }
        if a_top.lt(a[i]) {
            (a_top, mu_top) = (a[i], mu[i]);
        }
        total = total + roots[i] * roots[i];
        keep_shape();
    }
    let weighted = |root: Single<T>, x: Single<T>| root * x * (root / total);
    let shift = two_difference(a_j * quarter, b_j * quarter);
    let (mut chord, mut mean) = (a, zero);
    for i in 0..classes {
        let (rounded, lost) = two_difference(a[i] * quarter, b[i] * quarter);
        chord[i] = (rounded - shift.0) + (lost - shift.1);
        mean = mean + weighted(roots[i], chord[i]);
        keep_shape();
    }
    let rise = (a_top * quarter - a_j * quarter) - mean;
    let direct = four * rise + ln_1p((weighted(root_j, one) - mu_top) / mu_top);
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
        sum = sum + weighted(roots[i], factor);
        keep_shape();
    }
    ln_1p(four * sum / rest).total()
}
