//! KL on two classes.

use super::bins::check_weight;
use super::itakura_saito;
use super::kl_term::any_term;
use super::scale::Matched;
use crate::math::{Exponential, Float, Lanes, Ratio, Single, exp_or_zero, ln_1p};
use crate::{Error, Result};

/// [`kl`](crate::kl) between coins with probabilities `p` and `q`, ends included. It meets
/// [the contract](crate::contract).
///
/// # Errors
///
/// A probability is NaN or outside [0, 1].
#[inline]
pub fn bernoulli_kl<T: Float>(p: T, q: T) -> Result<T> {
    for probability in [p, q] {
        if !(probability >= T::ZERO && probability <= T::ONE) {
            return check_weight(probability).and(Err(Error::AboveOne));
        }
    }
    let [p, q, one] = [p, q, T::ONE].map(Single::<T>::splat);
    let heads = any_term([p, q, p - q], [p, q], Matched::common(T::ONE)).value();
    let (p, q, difference) = (one - p, one - q, q - p);
    let tails = any_term([p, q, difference], [p, q], Matched::common(T::ONE)).value();
    Ok(T::ZERO.max((heads + tails).total()))
}

/// [`bernoulli_kl`] of the coins with log-odds `x` and `y`, ±∞ included. It meets
/// [the contract](crate::contract).
///
/// # Errors
///
/// A logit is NaN.
#[inline]
pub fn bernoulli_kl_logits<T: Float>(x: T, y: T) -> Result<T> {
    if x.is_nan() || y.is_nan() {
        return Err(Error::NotANumber);
    }
    // Name the sides so that p = σ(x) is at most ½. Then KL = softplus y − softplus x + p(x − y).
    let (x, y) = if x > T::ZERO { (-x, -y) } else { (x, y) };
    if !x.is_finite() {
        return Ok(softplus(y));
    }
    if !y.is_finite() {
        return Ok(T::INFINITY);
    }
    // p may underflow where p(x − y) does not, so its root is applied twice.
    let root = exp(T::of(0.5) * x);
    let odds = root * root;
    let share = root / (T::ONE + odds);
    if (x - y).abs() > T::ONE {
        let score = softplus(y) - ln_1p(odds) + share * (root * x - root * y);
        return Ok(T::ZERO.max(score));
    }
    // With h = e^(y − x) − 1 − (y − x) and w = p(e^(y − x) − 1), that is ph − [w − ln(1 + w)], and
    // the bracket is at most about half of ph.
    let [p, gap, one] = [share * root, y - x, T::ONE].map(Single::<T>::splat);
    let h = Exponential::remainder(gap);
    let w = p * (h + gap);
    let bracket = itakura_saito::term(w, Ratio::with_gap(one + w, one, Some(w)));
    Ok(T::ZERO.max((p * h - bracket).total()))
}

/// eˣ for x ≤ 0.
#[inline]
fn exp<T: Float>(x: T) -> T {
    exp_or_zero(Single::<T>::splat(x), None).total()
}

/// ln(1 + eˣ).
#[inline]
fn softplus<T: Float>(x: T) -> T {
    T::ZERO.max(x) + ln_1p(exp(-x.abs()))
}
