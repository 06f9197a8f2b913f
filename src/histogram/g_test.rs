//! The two-sample G-test.
//!
//! Let the samples a and b have totals A and B, with ρ = A/B. Bring both to one total P, as p and q,
//! whose pooled mean is m = (ρp + q)/(1 + ρ). Then G = 2A/P · Σ [e(p, m) + e(q, m)/ρ], where e is
//! the term of [`extended_kl`](crate::extended_kl), which is never negative.

use super::chi_square;
use super::sides::Sides;
use crate::divergence::{Bins, Term, check_weights};
use crate::math::{Float, Lanes, Mask, Pass, Single, Sum, keep_shape, ln_1p, ln_ratio, tiny};
use crate::{Error, MAX_LENGTH, Result};

/// The outcome of [`g_test`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GTest<T> {
    /// G = 2 Σ observed · ln(observed/expected), over both samples.
    pub statistic: T,
    /// One less than the number of classes that either sample has.
    pub degrees_of_freedom: usize,
    /// The chance that χ² with those degrees of freedom is at least G.
    pub p_value: T,
}

/// Were these two sets of counts drawn from one distribution? A small p-value says no.
///
/// `a` and `b` are counts, not probabilities: their totals are the sizes of the samples. Classes
/// that are empty on both sides do not count. This is SciPy's `chi2_contingency` with
/// `lambda_="log-likelihood"` and no correction.
///
/// G meets [the contract](crate::contract), with [`kl`](crate::kl)'s floor for each count of the
/// smaller sample. The p-value is, to the same tolerance, that of a statistic as near G.
///
/// # Errors
///
/// As [`kl`](crate::kl).
///
/// ```
/// let test = bregman::histogram::g_test(&[60.0_f32, 30.0, 10.0, 0.0], &[40.0, 35.0, 25.0, 0.0])?;
/// assert_eq!(test.degrees_of_freedom, 2);
/// assert!(test.p_value < 0.01);
/// # Ok::<(), bregman::Error>(())
/// ```
pub fn g_test<T: Float>(a: &[T], b: &[T]) -> Result<GTest<T>> {
    let bins = Bins::new(a, b)?;
    let (statistic, degrees_of_freedom) = (statistic(bins)?, classes(bins).saturating_sub(1));
    let (statistic, p_value) = match degrees_of_freedom {
        0 => (T::ZERO, T::ONE),
        degrees => (statistic, chi_square::survival(degrees, statistic)),
    };
    Ok(GTest {
        statistic,
        degrees_of_freedom,
        p_value,
    })
}

/// The degrees of freedom of [`g_test`], for [`g_test_threshold`].
///
/// # Errors
///
/// As [`kl`](crate::kl).
pub fn g_test_degrees<T: Float>(a: &[T], b: &[T]) -> Result<usize> {
    let bins = Bins::new(a, b)?;
    for side in [a, b] {
        check_weights(side)?;
        if side.iter().all(|&count| count == T::ZERO) {
            return Err(Error::AllZero);
        }
    }
    Ok(classes(bins) - 1)
}

/// The G that two samples of one distribution exceed with probability `false_alarm_rate`: the upper
/// quantile of χ². It is +∞ for a rate of 0, and 0 for a rate of 1 or no degree of freedom.
///
/// # Errors
///
/// The rate is not from 0 to 1, or there are 2²⁴ degrees of freedom or more.
///
/// ```
/// let threshold = bregman::histogram::g_test_threshold(9, 0.01_f32)?;
/// assert!((threshold - 21.666).abs() < 1e-3);
/// # Ok::<(), bregman::Error>(())
/// ```
pub fn g_test_threshold<T: Float>(degrees_of_freedom: usize, false_alarm_rate: T) -> Result<T> {
    match false_alarm_rate {
        rate if rate.is_nan() => Err(Error::NotANumber),
        rate if rate < T::ZERO => Err(Error::Negative),
        rate if rate > T::ONE => Err(Error::AboveOne),
        _ if degrees_of_freedom >= MAX_LENGTH => Err(Error::TooLong),
        rate if degrees_of_freedom == 0 || rate == T::ONE => Ok(T::ZERO),
        rate if rate == T::ZERO => Ok(T::INFINITY),
        rate => Ok(chi_square::upper_quantile(degrees_of_freedom, rate)),
    }
}

/// The classes that either side has.
#[inline(always)]
fn classes<T: Float>(bins: Bins<T>) -> usize {
    let pairs = bins.p.iter().zip(bins.q);
    let is_seen = |count: T| !Single::<T>::splat(count).le(Lanes::of(0.0));
    let seen = pairs.map(|(&a, &b)| u32::from(is_seen(a + b)));
    seen.inspect(|_| keep_shape()).sum::<u32>() as usize
}

fn statistic<T: Float>(mut bins: Bins<T>) -> Result<T> {
    let is_even =
        |sides: &Sides<T>| (sides.matched.gain >= T::of(1e-3)) & (sides.matched.gain <= T::of(1e3));
    if let Some(sides) = Sides::rough(bins).filter(is_even) {
        let ratio = sides.matched.gain;
        let [sum] = bins.sum(Terms::new(&sides, ratio));
        // Near p = q the sum is 4Ph/(1 + ρ), for the Hellinger deficit h.
        if sides.resolve(sum * (T::ONE + ratio) / (T::of(4.0) * sides.total)) {
            return Ok(sum + sum);
        }
    }
    let mut swapped = false;
    let (sides, ratio) = loop {
        let sides = Sides::refined(bins)?;
        let [a_factor, b_factor] = sides.matched.factors;
        let ratio = sides.matched.gain * (b_factor / a_factor);
        // The smaller sample goes first.
        if swapped || ratio <= T::of(2.0) {
            break (sides, ratio);
        }
        (bins, swapped) = (bins.swapped(), true);
        keep_shape();
    };
    let least = Single::<T>::power_of_two::<-50, -200>().total();
    let terms = Terms::new(&sides, ratio.max(least));
    let sum = match ratio < least {
        true => terms.lopsided(bins),
        false => bins.sum(terms)[0],
    };
    let half = T::ZERO.max(sum) / sides.matched.factors[0];
    Ok(half + half)
}

/// Sums e(p, m) + e(q, m)/ρ, for valid weights.
#[derive(Clone, Copy)]
struct Terms<'a, T> {
    sides: &'a Sides<T>,
    /// The shares of p and of q in m.
    shares: [T; 2],
    /// 1/ρ.
    odds: T,
}

impl<T: Float> Pass<T, 1> for Terms<'_, T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, a: L, b: L) -> [L; 1] {
        let [p, q, difference] = self.sides.apply(a, b);
        let (of_p, of_q) = (L::splat(self.shares[0]), L::splat(self.shares[1]));
        // `tiny` over ρ is below the floor, and keeps an empty bin from ln 0.
        let (p, q) = (p + tiny(), q + tiny());
        let mean = of_p.mul_add(p, of_q * q);
        let zero = L::of(-0.0);
        let gaps = [of_q * difference, zero - of_p * difference];
        // A scalar that is near saves the search for the logarithms' exponents.
        let [first, second] = match L::WIDTH == 1 && difference.abs().lt(p * L::of(0.2)).any() {
            true => [Term::near(p, zero - gaps[0]), Term::near(q, zero - gaps[1])],
            false => [
                Term::new(p, mean, Some(gaps[0])),
                Term::new(q, mean, Some(gaps[1])),
            ],
        };
        [second.value().mul_add(L::splat(self.odds), first.value())]
    }
}

impl<'a, T: Float> Terms<'a, T> {
    fn new(sides: &'a Sides<T>, ratio: T) -> Self {
        let share = T::ONE / (T::ONE + ratio);
        Self {
            sides,
            shares: [ratio * share, share],
            odds: T::ONE / ratio,
        }
    }

    /// The sum for a ρ that is less than the one in `self`, and may underflow. It shows only in the
    /// bins with q ≪ p, where a term is p·[ln(a/ρ(a + b)) − (b/a) ln(1 + a/b)].
    #[cold]
    #[inline(never)]
    fn lopsided(self, bins: Bins<T>) -> T {
        let matched = self.sides.matched;
        let ln_odds =
            ln_ratio(matched.factors[0], matched.factors[1]) - ln_ratio(matched.gain, T::ONE);
        Sum::of(bins.p.iter().zip(bins.q).map(|(&a, &b)| {
            let lanes = [a, b].map(Single::<T>::splat);
            let [p, q, _] = self.sides.apply(lanes[0], lanes[1]).map(Lanes::total);
            if q >= p * T::EPSILON {
                return self.terms(lanes[0], lanes[1])[0].total();
            }
            let odds = (a.min(b) / a.max(b)).max(T::EPSILON * T::EPSILON);
            let ln_sum = ln_1p(odds);
            let pooling = match b > a {
                true => ln_ratio(b, a) + ln_sum + ln_sum / odds,
                false => ln_sum + odds * (ln_sum - ln_ratio(odds, T::ONE)),
            };
            p * (ln_odds - pooling)
        }))
    }
}
