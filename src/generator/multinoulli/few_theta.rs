//! F on a few classes, in straight-line code.
//!
//! Everything follows from the probabilities λ and from a vector's deviations from its mean,
//! tᵢ = Σⱼ λⱼ(vᵢ − vⱼ). Taken pair by pair they need no likeliest class, and no 1 − λ.

use crate::generator::few::{
    FEW, Few, add_up, are_ordinary_logarithms, differences, for_each, in_step, pack, rolled,
    tabulate, total, total_without, unpack,
};
use crate::generator::{Coordinates, Frame};
use crate::math::soft::Soft;
use crate::math::{
    Exponential, Float, Lanes, Ratio, Single, exp_or_zero, keep_shape, two_difference,
};

/// Whether the odds e^θ need no shift against overflow.
#[inline(always)]
pub fn is_ordinary<P: Coordinates>(x: &P) -> bool {
    are_ordinary_logarithms(x.values()) & (x.implied() == Float::ZERO)
}

/// eˣ of the first `count` lanes, where that is a normal number.
#[inline(always)]
fn odds_of<T: Float>(count: usize, x: Few<T>) -> Few<T> {
    in_step!(count, |x| Exponential::new(x).value())
}

/// ln(1 + x), for x > −1.
#[inline(always)]
pub fn ln_1p<L: Lanes>(x: L) -> L {
    x.tabulated(Soft::ln_1p)
        .unwrap_or_else(|| Ratio::with_gap(L::of(1.0) + x, L::of(1.0), Some(x)).ln())
}

/// F at an ordinary point.
#[inline(always)]
pub fn value<P: Coordinates>(x: &P) -> P::Real {
    let odds = odds_of::<P::Real>(P::DIMENSION, unpack(x));
    ln_1p(add_up!(i < P::DIMENSION, odds[i])).total()
}

/// ln λ at an ordinary point. The likeliest class's comes from the odds of the others, and is added
/// to differences of θ, which have its sign.
#[inline(always)]
pub fn log_probabilities<P: Coordinates>(x: &P) -> [P::Real; FEW + 1] {
    let (theta, zero, one) = (unpack(x), Single::<P::Real>::of(0.0), Lanes::of(1.0));
    let odds = odds_of::<P::Real>(P::DIMENSION, theta);
    let (mut top, mut most, mut others) = (zero, one, Single::<P::Real>::of(-0.0));
    for_each!(i < P::DIMENSION, {
        (top, most, others) = match top.lt(theta[i]) {
            true => (theta[i], odds[i], others + most),
            false => (top, most, others + odds[i]),
        }
    });
    let ln_share = match Single::<P::Real>::TABULATED {
        true => ln_1p(others / most),
        false => Ratio::with_gap(most + others, most, Some(others)).ln(),
    };
    let mut logarithms = [P::Real::ZERO; FEW + 1];
    for_each!(
        i < P::DIMENSION + 1,
        logarithms[i] = ((theta[i] - top) - ln_share).total()
    );
    logarithms
}

/// λ at any point.
#[inline(always)]
pub fn probabilities<P: Coordinates>(x: &P) -> Few<P::Real> {
    let (last, one) = (P::DIMENSION, Single::<P::Real>::of(1.0));
    if !is_ordinary(x) {
        let mut classes = unpack(x);
        softmax::<P::Real>(&mut classes[..P::DIMENSION + 1], one);
        return tabulate!(i < last + 1, classes[i]);
    }
    let odds = odds_of::<P::Real>(last, unpack(x));
    let share = one / (one + add_up!(i < last, odds[i]));
    tabulate!(i < last + 1, if i < last { odds[i] * share } else { share })
}

/// The same as η. A microcontroller's solvers share one copy.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn gradient<P: Coordinates>(x: &P) -> P::Dual {
    pack(probabilities(x), x.blank_dual())
}

/// Replaces any finite logits x by the softmax of `scale`·x, and gives the reciprocal of its greatest.
#[cold]
#[inline(never)]
pub fn softmax<T: Float>(classes: &mut [Single<T>], scale: Single<T>) -> Single<T> {
    let classes = rolled(classes);
    let (mut top, mut total) = (Single::<T>::splat(-T::MAX), Single::<T>::of(0.0));
    for x in &mut *classes {
        *x = *x * scale;
        top = top.max(*x);
        keep_shape();
    }
    for x in &mut *classes {
        let (below, lost) = two_difference(*x, top);
        *x = exp_or_zero(below, Some(lost));
        total = total + *x;
        keep_shape();
    }
    for x in classes {
        *x = *x / total;
        keep_shape();
    }
    total
}

/// The deviations of the chord. Where two classes move together, their small gap takes back what
/// the rounding of each lost.
#[inline(always)]
fn deviations<P: Coordinates>(lambda: Few<P::Real>, from: &P, to: &P) -> Few<P::Real> {
    let (last, from, to) = (P::DIMENSION, unpack(from), unpack(to));
    if last == 1 {
        let v = to[0] - from[0];
        return [
            lambda[1] * v,
            Single::<P::Real>::of(-0.0) - lambda[0] * v,
            v,
            v,
        ];
    }
    let v = tabulate!(i < last, to[i] - from[i]);
    let mut t = tabulate!(i < last, lambda[last] * v[i]);
    t[last] = Single::<P::Real>::of(-0.0) - add_up!(i < last, lambda[i] * v[i]);
    for_each!(
        j < last,
        for_each!(i < j, {
            let mut between = v[i] - v[j];
            if (between.abs() * Lanes::of(4.0)).lt(v[i].abs()) {
                keep_shape();
                let [_, lost] = differences(
                    2,
                    [to[i], to[j], to[i], to[j]],
                    [from[i], from[j], from[i], from[j]],
                );
                between = between + (lost[0] - lost[1]);
            }
            (t[i], t[j]) = (t[i] + lambda[j] * between, t[j] - lambda[i] * between);
        })
    );
    t
}

/// The Hessian times the chord, which is λt.
#[inline(always)]
pub fn normal<P: Coordinates>(from: &P, to: &P) -> P::Dual {
    let lambda = probabilities(from);
    let t = deviations(lambda, from, to);
    pack(
        tabulate!(i < P::DIMENSION + 1, lambda[i] * t[i]),
        from.blank_dual(),
    )
}

/// The Hessian. A diagonal entry is λᵢ times the sum of the others.
#[inline(always)]
pub fn hessian<P: Coordinates, const D: usize>(x: &P) -> [[P::Real; D]; D] {
    let (lambda, mut matrix) = (probabilities(x), [[P::Real::ZERO; D]; D]);
    let mut set = |i: usize, j: usize, entry| {
        if let Some(slot) = matrix.as_flattened_mut().get_mut(i * D + j) {
            *slot = entry;
        }
    };
    for_each!(i < D, {
        set(i, i, (lambda[i] * total_without(D + 1, lambda, i)).total());
        for_each!(j < i, {
            let entry = -(lambda[i] * lambda[j]).total();
            set(i, j, entry);
            set(j, i, entry);
        });
    });
    matrix
}

/// The greatest deviation whose exponential is taken.
///
/// A deviation has a relative error of up to 3ε: 1.5ε from λ, and ½ε each from the chord, the product
/// and the sum. So eᵗ is off by up to 3ε|t|, which is 48ε here. The kernels under the divergence add
/// up to 24ε, and [`Float::TOLERANCE`] is 84ε in `f32` and 90ε in `f64`.
pub const STEEPEST: f64 = 16.0;

/// B_F(a : b) = ln(1 + Σ λ(eᵗ − 1 − t)) with λ at b, for ordinary points. No term is negative.
///
/// The error of a deviation above [`STEEPEST`] is at most that of the result, so it passes where
/// the result is as many times above 1.
#[inline(always)]
pub fn gap<P: Coordinates>(a: &P, b: &P) -> Option<P::Real> {
    let (classes, lambda) = (P::DIMENSION + 1, probabilities(b));
    let t = deviations(lambda, b, a);
    let gap = ln_1p(total(
        classes,
        in_step!(classes, |lambda, t| lambda * Exponential::remainder(t)),
    ));
    let steepest = Single::<P::Real>::of(STEEPEST);
    for_each!(
        i < classes,
        if !t[i].below(steepest) && (steepest * gap).lt(t[i]) {
            return None;
        }
    );
    Some(gap.total())
}

/// μ − λ, for the probabilities μ at `to`. Entry i is Σⱼ μᵢλⱼ − λᵢμⱼ. Where the chord changes the odds
/// of i against j by a small d, a term would cancel, and is λᵢμⱼ(eᵈ − 1).
#[inline]
pub fn gradient_change<P: Coordinates>(from: &P, eta: &P::Dual, to: &P) -> P::Dual {
    let (last, zero) = (P::DIMENSION, Single::<P::Real>::of(-0.0));
    let mu = unpack(&gradient(to));
    let (lambda, [v, lost]) = (unpack(eta), differences(last, unpack(to), unpack(from)));
    let mut change = [zero; FEW + 1];
    for_each!(
        j < last + 1,
        for_each!(i < j, {
            let d = if j == last {
                v[i]
            } else {
                (v[i] - v[j]) + (lost[i] - lost[j])
            };
            let term = exchange::<P::Real>(mu[i] * lambda[j], lambda[i] * mu[j], d);
            (change[i], change[j]) = (change[i] + term, change[j] - term);
        })
    );
    pack(change, from.blank_dual())
}

/// `gained` − `lost`, whose ratio is eᵈ. A d that overflowed is not small.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn exchange<T: Float>(gained: Single<T>, lost: Single<T>, d: Single<T>) -> Single<T> {
    match d.abs().le(Lanes::of(0.34)) {
        true => lost * d * d.polynomial(const { T::EXP.split_at(T::EXP.len() - 1).0 }),
        false => gained - lost,
    }
}

/// The trinoulli's frame.
///
/// With the weights a, b and c of the classes, and Z their sum, the metric is a multiple of
/// a(cv₁ + b(v₁ − v₂))² + bcZv₂². At an ordinary point c = 1, and this is divided by a.
#[inline(always)]
pub fn frame<P: Coordinates>(x: &P, ordinary: bool) -> Frame<P::Real> {
    let ([first, second, ..], one) = (unpack(x), Single::<P::Real>::of(1.0));
    if ordinary {
        let minus_first = Single::<P::Real>::of(-0.0) - first;
        let [over_a, b, ..] = odds_of::<P::Real>(2, [minus_first, second, one, one]);
        let (kappa, sum) = (b * over_a, one + b);
        return Frame::sheared([one, kappa, b], (b + kappa * sum).sqrt());
    }
    // The roots of the weights reach twice as far as the weights.
    let mut roots = [first, second, Lanes::of(0.0)];
    softmax::<P::Real>(&mut roots, Lanes::of(0.5));
    let [a, b, c] = roots;
    let (b_weight, c_weight) = (b * b, c * c);
    let (product, total) = (b * c, a * a + b_weight + c_weight);
    let weights = [a * c_weight, product / a * product, a * b_weight];
    Frame::sheared(weights, product * total.sqrt())
}
