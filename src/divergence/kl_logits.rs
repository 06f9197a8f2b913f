//! KL between two softmaxes, without forming them.
//!
//! With a = x − max x, b = y − max y, U = Σ eᵃ and V = Σ eᵇ, the log-ratio of a class is
//! t = a − b − ln(U/V), and KL = Σ p̂t. That sum cancels near a match. There it is taken again as
//! Σ p̂(e⁻ᵗ − 1 + t), which has no negative term.

use core::f64::consts::LN_2;

use super::attempt::allowed_roundings;
use super::bins::Bins;
use super::log_softmax::LogSoftmax;
use super::softmax::check_logits;
use crate::Result;
use crate::math::{
    Element, Exponential, Float, Lanes, Mask, Pass, Ratio, Single, choose, cold, exp_or_zero,
    exp_underflow, keep_shape, two_difference,
};

/// [`kl`](crate::kl) of softmax(x) and softmax(y), also where those would underflow.
///
/// A logit of −∞ masks its class, and one of +∞ makes it certain. It meets
/// [the contract](crate::contract).
///
/// # Errors
///
/// The slices are empty, too long or of different lengths; a logit is NaN; or on one side several
/// are +∞, or all are −∞.
#[inline]
pub fn kl_logits<T: Float>(x: &[T], y: &[T]) -> Result<T> {
    of(Bins::new(x, y)?)
}

#[inline]
pub(super) fn of<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    bins: Bins<E, EXTRA>,
) -> Result<T> {
    let tops = Tops {
        x: bins.greatest(),
        y: bins.swapped().greatest(),
    };
    let finite = tops.x.is_finite() && tops.y.is_finite();
    let [u, v, weighted] = if finite { bins.sum(tops) } else { [T::NAN; 3] };
    if !(u + v).is_finite() {
        return with_infinite_top(bins, tops);
    }
    let centre = Ratio::new(Single::<T>::splat(u), Single::<T>::splat(v))
        .ln()
        .total();
    let share = T::ONE / u;
    let score = weighted * share - centre;
    let (n, totals) = (bins.p.len(), u * v);
    let proven = match Single::<T>::NATIVE {
        true => is_proven(score, centre, T::from_count(n), totals),
        false => is_proven_apart(score, centre, n, totals),
    };
    if proven {
        return Ok(score);
    }

    let [terms, mean] = bins.sum(Centred {
        tops,
        centre,
        x_share: share,
        y_share: T::ONE / v,
    });
    // A centre that is off by δ adds δ²/2.
    let offset = terms - mean;
    Ok(match terms {
        _ if !terms.is_finite() => T::INFINITY,
        _ if terms > T::ONE => terms,
        _ => T::ZERO.max(terms - T::of(0.5) * offset * offset),
    })
}

/// Whether the first pass's score S is within [`Float::TOLERANCE`], given c = ln(U/V), n and UV.
///
/// Each sum is off by r roundings: up to 10 for its additions, 3 for an exponential, and the size of
/// its argument, whose mean is at most ln(n²/UV). U and V then move c by 2r. U and the weighted sum
/// move their quotient by r(S + |c|) and r(Σ p̂|t| + |c|). By Pinsker's inequality
/// Σ p̂|t| ≤ S + √(2S) ≤ 0.4 + 2.25S, so the error is within r(2.4 + 2|c| + 3.25S).
#[inline(always)]
fn is_proven<T: Float>(score: T, centre: T, n: T, totals: T) -> bool {
    // This is within 0.41 of the logarithm.
    let (_, depth) = Single::<T>::splat(totals).align(Lanes::splat(n * n), LN_2);
    let roundings = n.min(T::of(11.0)) + T::of(2.41) + depth.total();
    let size = T::of(2.4) + T::of(2.0) * centre.abs() + T::of(3.25) * score;
    score * allowed_roundings() >= roundings * size && score.is_finite() && size > T::ZERO
}

/// Soft floats would take more of the caller's stack.
#[inline(never)]
fn is_proven_apart<T: Float>(score: T, centre: T, n: usize, totals: T) -> bool {
    is_proven(score, centre, T::from_count(n), totals)
}

/// Some logit is NaN, or some side has a certain class or none at all.
#[cold]
#[inline(always)]
fn with_infinite_top<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    bins: Bins<E, EXTRA>,
    tops: Tops<T>,
) -> Result<T> {
    check_logits(bins, tops.x)?;
    check_logits(bins.swapped(), tops.y)?;
    // Unless p has just one class, it has one that a certain q lacks.
    let least = if tops.x.is_finite() { -T::MAX } else { tops.x };
    let (mut classes, mut logit) = (0, T::ZERO);
    for (x, y) in bins.pairs() {
        if x >= least {
            (classes, logit) = (classes + 1, y);
        }
        keep_shape();
    }
    if classes > 1 {
        return Ok(T::INFINITY);
    }
    Ok(T::ZERO - LogSoftmax::of(bins.swapped())?.of_one(logit))
}

/// The greatest logits. Sums eᵃ, eᵇ and eᵃ(a − b).
#[derive(Clone, Copy)]
struct Tops<T> {
    x: T,
    y: T,
}

impl<T: Float> Pass<T, 3> for Tops<T> {
    const BLOCK_DIVISOR: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, y: L) -> [L; 3] {
        let (a, b) = (x - L::splat(self.x), y - L::splat(self.y));
        let floor: L = exp_underflow();
        if !a.lt(floor).or(b.lt(floor)).any() {
            let u = Exponential::new(a).value();
            return [u, Exponential::new(b).value(), u * (a - b)];
        }
        cold();
        // A gap beyond `far` needs its weight to more bits than this pass has, unless the class is
        // masked, or its weight is too small for any finite gap.
        let (far, least) = (L::of(-1e4), L::splat(-T::MAX));
        let (u, v) = (exp_or_zero(a, None), exp_or_zero(b, None));
        let absent = x.lt(least).or(a.lt(far).and(least.le(y)));
        let weighted = choose!(
            absent,
            L::of(0.0),
            L::select(b.lt(far), L::splat(T::NAN), u * (a - b))
        );
        [u, v, weighted]
    }
}

/// Sums p̂(e⁻ᵗ − 1 + t) and p̂t.
#[derive(Clone, Copy)]
struct Centred<T> {
    tops: Tops<T>,
    /// ln(U/V).
    centre: T,
    /// 1/U.
    x_share: T,
    /// 1/V.
    y_share: T,
}

impl<T: Float> Pass<T, 2> for Centred<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, y: L) -> [L; 2] {
        let (a, a_lost) = two_difference(x, L::splat(self.tops.x));
        let (b, b_lost) = two_difference(y, L::splat(self.tops.y));
        let (gap, gap_lost) = two_difference(b, a);
        let minus_t = (gap + L::splat(self.centre)) + ((b_lost - a_lost) + gap_lost);
        let p = exp_or_zero(a, Some(a_lost)) * L::splat(self.x_share);
        let floor: L = exp_underflow();
        // t is within [−8, 87], and not NaN.
        let extreme = (L::of(9.0) - minus_t).outside(L::of(1.0), L::of(96.0));
        let ordinary = a.lt(floor).or(extreme).rarely().not();
        let mut terms = [L::of(0.0); 2];
        if ordinary.any() {
            terms = [
                p * Exponential::remainder(minus_t),
                L::of(-0.0) - p * minus_t,
            ];
        }
        if !ordinary.not().any() {
            return terms;
        }
        cold();
        let q = exp_or_zero(b, Some(b_lost)) * L::splat(self.y_share);
        let weighted = self.extreme_product(x, y);
        choose!(ordinary, terms, [weighted + (q - p), weighted])
    }
}

impl<T: Float> Centred<T> {
    /// p̂t, where p̂ may underflow and t overflow while their product does neither. It is formed from
    /// √p̂ and t/2.
    #[inline(always)]
    fn extreme_product<L: Lanes<Scalar = T>>(self, x: L, y: L) -> L {
        let (half, least) = (L::of(0.5), L::splat(-T::MAX));
        let (a, a_lost) = two_difference(x * half, L::splat(self.tops.x) * half);
        let b = y * half - L::splat(self.tops.y) * half;
        let t = a - b - L::splat(self.centre) * half;
        let root = exp_or_zero(a, Some(a_lost));
        let product = (root * t) * (root * L::splat(self.x_share + self.x_share));
        choose!(
            x.lt(least),
            L::of(0.0),
            L::select(y.lt(least), L::splat(T::INFINITY), product)
        )
    }
}
