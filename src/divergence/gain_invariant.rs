//! Itakura–Saito at the best gain.
//!
//! The best gain is the mean of p/q. Ratios may overflow where the score does not, so each is held
//! as a quotient of mantissas and a power of two.

use super::bins::Bins;
use super::itakura_saito::{on_powers, term};
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, Single, choose, keep_shape, split, two_sum};

/// The least [`itakura_saito`](crate::itakura_saito)`(p, g·q)` over all gains g > 0: it compares
/// the shapes of two spectra and ignores their levels. It meets [the contract](crate::contract).
///
/// # Errors
///
/// As [`itakura_saito`](crate::itakura_saito).
#[inline]
pub fn gain_invariant_itakura_saito<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    let mut gain = Gain {
        shift: T::ZERO,
        mean: T::ONE,
        correction: T::ZERO,
    };

    // Find a power of two that makes the ratios ordinary. Each try moves it by up to the clamp.
    let mut count = T::ZERO;
    for _ in 0..5 {
        let [total, occupied] = bins.sum(Ratios(gain.shift));
        if !total.is_finite() || occupied == T::ZERO {
            return bins.settle(total);
        }
        (gain.mean, count) = (total / occupied, occupied);
        let (_, lift) = Single::<T>::splat(gain.mean).align(Lanes::of(1.0), 1.0);
        if lift.total().abs() <= T::of(32.0) {
            break;
        }
        gain.shift += lift.total();
        keep_shape();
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
    bins.settle(score)
}

/// Whether every lane can be taken as it is, with no [`fraction`].
#[inline(always)]
fn ordinary<L: Lanes>(p: L, q: L, shift: L::Scalar) -> bool {
    let (low, high) = (L::power_of_two::<-60, -450>(), L::power_of_two::<32, 450>());
    shift == L::Scalar::ZERO && !p.outside(low, high).or(q.outside(low, high)).rarely().any()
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
        if ordinary(p, q, self.0) {
            return [p / q, L::of(1.0)];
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
        if ordinary(p, q, self.shift) {
            return self.terms_of_fraction(p, q, None);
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
    #[inline(always)]
    fn terms_of_fraction<L: Lanes<Scalar = T>>(self, p: L, q: L, beyond: Option<L>) -> [L; 2] {
        let mean = L::splat(self.mean);
        let difference = p.minus_product(mean, q) - L::splat(self.correction) * q;
        let (t, mut ratio) = (
            difference / (mean * q),
            Ratio::with_gap(p, mean * q, Some(difference)),
        );
        if let Some(beyond) = beyond {
            ratio = ratio.times_two_to(beyond);
        }
        [term(t, ratio), t]
    }
}
