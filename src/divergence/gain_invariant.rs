//! Itakura–Saito at the best gain.
//!
//! The best gain is the mean of p/q. Ratios may overflow where the score does not, so each is held
//! as a quotient of mantissas and a power of two.

use super::bins::Bins;
use super::itakura_saito::{small_term, term};
use super::powers::{self, on_powers};
use super::ratio_product;
use crate::Result;
use crate::math::{
    Float, Lanes, Mask, Pass, Ratio, Single, Times, choose, keep_shape, split, two_sum,
};

/// The least [`itakura_saito`](crate::itakura_saito)`(p, g·q)` over all gains g > 0: it compares
/// the shapes of two spectra and ignores their levels. It meets [the contract](crate::contract).
///
/// # Errors
///
/// As [`itakura_saito`](crate::itakura_saito).
#[inline(always)]
pub fn gain_invariant_itakura_saito<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    if let Some(score) = super::soft::gain_invariant_itakura_saito(p, q) {
        return Ok(score);
    }
    let (mut gain, count) = Gain::of(bins);
    if !gain.mean.is_finite() || count == T::ZERO {
        return bins.checked(gain.mean);
    }

    let moderate = gain.shift == T::ZERO && (T::of(1e-6)..T::of(1e6)).contains(&gain.mean);
    if moderate
        && let Some(score) = ratio_product::itakura_saito(&{ bins }, Times(T::ONE / gain.mean))
    {
        return Ok(score);
    }

    // A gain off by a fraction δ adds nδ²/2. On a long input that matches to the last bit, the
    // rounding of that is above the floor, and the sum is taken once more at a better gain.
    let mut score = T::ZERO;
    for _ in 0..2 {
        let [terms, excess] = bins.sum(gain);
        let error = excess / count;
        let surplus = T::of(0.5) * error * excess;
        score = terms - surplus;
        if surplus <= score.max(T::EPSILON * T::of(1.0 / 256.0)) {
            break;
        }
        (gain.mean, gain.correction) = two_sum(gain.mean, gain.mean * error);
        keep_shape();
    }
    bins.checked(score)
}

/// The bin as [`powers::ordinary`] gives it, if every lane can do with no [`fraction`].
#[inline(always)]
fn ordinary<L: Lanes>(p: L, q: L, shift: L::Scalar) -> Option<([L; 2], Option<L::Mask>)> {
    // With no FPU, ordinary bins are mostly left to a pass in fixed point.
    if L::TABULATED
        || L::splat(shift)
            .outside(L::of(0.0), L::of(0.0))
            .rarely()
            .any()
    {
        return None;
    }
    powers::ordinary(
        p,
        q,
        [L::power_of_two::<-60, -450>(), L::power_of_two::<32, 450>()],
    )
}

/// The terms, with 0 for the `empty` lanes.
#[inline(always)]
fn unless<L: Lanes>(empty: Option<L::Mask>, terms: [L; 2]) -> [L; 2] {
    match empty {
        Some(empty) => choose!(empty.rarely(), [L::of(0.0); 2], terms),
        None => terms,
    }
}

/// A numerator and denominator with 2^`shift`·p/q = numerator/denominator · 2^`beyond`, where
/// `beyond` is 0 unless the quotient would be extreme.
#[inline(always)]
fn fraction<L: Lanes>(p: L, q: L, shift: L) -> [L; 3] {
    let ((p, p_lift), (q, q_lift)) = (split(p), split(q));
    let exponent = shift + (q_lift - p_lift);
    let limit = L::by_precision(96.0, 940.0);
    let clamped = choose!(limit.lt(exponent), limit, exponent.max(L::of(0.0) - limit));
    [p * clamped.nearest_power_of_two().0, q, exponent - clamped]
}

/// Sums the ratios times 2 to this power, and counts the bins that are not empty.
#[derive(Clone, Copy)]
struct Ratios<T>(T);

impl<T: Float> Pass<T, 2> for Ratios<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        if let Some(([p, q], empty)) = ordinary(p, q, self.0) {
            return unless(empty, [p / q, L::of(1.0)]);
        }
        let ratio = on_powers!(p, q, {
            let [p, q, _] = fraction(p, q, L::splat(self.0));
            p / q
        });
        [ratio, choose!(L::of(0.0).lt(p), L::of(1.0), L::of(0.0))]
    }
}

/// The gain (`mean` + `correction`)/2^`shift`. Sums the terms at that gain, and the ratios less 1.
#[derive(Clone, Copy)]
struct Gain<T> {
    shift: T,
    mean: T,
    correction: T,
}

impl<T: Float> Pass<T, 2> for Gain<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        if let Some(([p, q], empty)) = ordinary(p, q, self.shift) {
            return unless(empty, self.terms_of_fraction(p, q, None));
        }
        let zero = L::of(0.0);
        choose!(
            zero.lt(p),
            {
                let [p, q, beyond] = fraction(p, q, L::splat(self.shift));
                self.terms_of_fraction(p, q, Some(beyond))
            },
            [zero, zero]
        )
    }
}

impl<T: Float> Gain<T> {
    /// The mean of the ratios, and how many bins are not empty. The mean is not finite if a power
    /// is invalid, or a bin is empty on one side.
    #[inline(always)]
    fn of(bins: Bins<T>) -> (Self, T) {
        let (mut shift, mut mean, mut count) = (T::ZERO, T::ONE, T::ZERO);
        // Find a power of two that makes the ratios ordinary. Each try moves it by up to the clamp
        // in `fraction`, so five are enough; so low a bound would be unrolled, and cost stack.
        for _ in 0..64 {
            [mean, count] = bins.sum(Ratios(shift));
            if !mean.is_finite() || count == T::ZERO {
                break;
            }
            mean /= count;
            let (_, lift) = Single::<T>::splat(mean).align(Lanes::of(1.0), 1.0);
            if lift.total().abs() <= T::of(32.0) {
                break;
            }
            shift += lift.total();
            keep_shape();
        }
        (
            Self {
                shift,
                mean,
                correction: T::ZERO,
            },
            count,
        )
    }

    #[inline(always)]
    fn terms_of_fraction<L: Lanes<Scalar = T>>(self, p: L, q: L, beyond: Option<L>) -> [L; 2] {
        let mean = L::splat(self.mean);
        let difference = p.minus_product(mean, q) - L::splat(self.correction) * q;
        let t = difference / (mean * q);
        if let (None, Some(term)) = (beyond, small_term(t)) {
            return [term, t];
        }
        let mut ratio = Ratio::with_gap(p, mean * q, Some(difference));
        if let Some(beyond) = beyond {
            ratio = ratio.times_two_to(beyond);
        }
        [term(t, ratio), t]
    }
}
