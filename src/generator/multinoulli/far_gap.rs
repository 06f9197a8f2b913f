//! B_F on a few classes, for any finite points. It is written to be small, not quick.

use super::few_theta::{ln_1p, softmax};
use crate::generator::few::{FEW, rolled};
use crate::math::{Exponential, Float, Lanes, Single, keep_shape, two_difference};

/// B_F(a : b), from the logits of all the classes. It overwrites them.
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
pub fn far_gap<T: Float>(a: &mut [Single<T>], b: &mut [Single<T>]) -> T {
    let (zero, quarter, one) = (
        Single::<T>::of(0.0),
        Single::<T>::of(0.25),
        Single::<T>::of(1.0),
    );
    let (a, b, four) = (rolled(a), rolled(b), Single::<T>::of(4.0));
    let (mut chord, least) = ([(zero, zero); FEW + 1], Single::<T>::splat(-T::MAX));
    // In quarters: the greatest logit of a, and for j its logits and its entry of the chord.
    let (mut a_top, mut a_j, mut b_j, mut shift) = (least, least, least, (zero, zero));
    for ((&a, &b), entry) in a.iter().zip(&*b).zip(rolled(chord.as_mut_slice())) {
        let (a, b) = (a * quarter, b * quarter);
        (*entry, a_top) = (two_difference(a, b), a_top.max(a));
        if b_j.lt(b) {
            (a_j, b_j, shift) = (a, b, *entry);
        }
        keep_shape();
    }
    let (mu, roots, chord) = (a, b, rolled(chord.as_mut_slice()));
    let (mu_total, root_total) = (softmax::<T>(mu, one), softmax::<T>(roots, Lanes::of(0.5)));

    let (mut total, mut mean) = (zero, zero);
    for (&root, (entry, lost)) in roots.iter().zip(&mut *chord) {
        *entry = (*entry - shift.0) + (*lost - shift.1);
        (total, mean) = (total + root * root, mean + root * *entry * root);
        keep_shape();
    }
    let mean = mean / total;
    let mut direct = four * ((a_top - a_j) - mean);
    // λⱼ / max μ, less 1.
    let mut excess = mu_total / (root_total * root_total * total) - one;
    if (direct + ln_1p_aside::<T>(excess)).lt(Lanes::of(0.5)) {
        let (mut sum, mut rest) = (zero, one);
        for ((&root, &mu), &(entry, _)) in roots.iter().zip(&*mu).zip(&*chord) {
            let t = entry - mean;
            // Below −32, eᵗ is lost beside −1 − t.
            let reached = t.max(Lanes::of(-8.0));
            let mut factor = zero - (t + quarter);
            if one.lt(t) {
                (sum, rest) = (sum + quarter * mu, rest - mu);
            } else {
                factor = quarter * Exponential::remainder(four * reached) + (reached - t);
            }
            sum = sum + root * factor * (root / total);
            keep_shape();
        }
        (direct, excess) = (zero, four * sum / rest);
    }
    (direct + ln_1p_aside::<T>(excess)).total()
}

#[inline(never)]
fn ln_1p_aside<T: Float>(x: Single<T>) -> Single<T> {
    ln_1p(x)
}
