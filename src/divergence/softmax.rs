//! Softmax and log-softmax.

use super::bins::Bins;
use super::logsumexp::{check_numbers, top_and_rest};
use crate::math::{Float, Lanes, Map, Single, exp_or_zero, ln_1p, map, two_difference};
use crate::{Error, Result};

/// Writes the probabilities eˣ/Σ eˣ to `out`. A logit of −∞ masks its class, and one of +∞ makes it
/// certain. Each element meets [the contract](crate::contract).
///
/// # Errors
///
/// The slices are empty, too long or of different lengths; a logit is NaN; several are +∞; or all
/// are −∞.
#[inline]
pub fn softmax<T: Float>(x: &[T], out: &mut [T]) -> Result<()> {
    Bins::new(x, out)?;
    Normaliser::new(x)?.softmax(copied(x, out));
    Ok(())
}

/// Writes the logarithms of [`softmax`] to `out`, also where the probabilities underflow.
///
/// # Errors
///
/// As [`softmax`].
#[inline]
pub fn log_softmax<T: Float>(x: &[T], out: &mut [T]) -> Result<()> {
    Bins::new(x, out)?;
    Normaliser::new(x)?.log_softmax(copied(x, out));
    Ok(())
}

#[inline(always)]
pub(super) fn copied<'a, T: Copy>(from: &[T], to: &'a mut [T]) -> &'a mut [T] {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    to
}

/// Checks that logits, whose greatest is `top` unless one is NaN, are a distribution.
#[cold]
#[inline(never)]
pub(super) fn check_logits<T: Float, const EXTRA: usize>(x: Bins<T, EXTRA>, top: T) -> Result<()> {
    check_numbers(x)?;
    match top {
        _ if top.is_finite() => Ok(()),
        _ if top < T::ZERO => Err(Error::AllMasked),
        _ if x.left().filter(|&x| x == top).nth(1).is_some() => Err(Error::SeveralCertain),
        _ => Ok(()),
    }
}

/// What turns logits into probabilities, taken before any output is written.
#[derive(Clone, Copy)]
pub struct Normaliser<T> {
    top: T,
    rest: T,
}

impl<T: Float> Normaliser<T> {
    #[inline]
    pub fn new(x: &[T]) -> Result<Self> {
        Self::of(Bins::new(x, x)?)
    }

    #[inline(always)]
    pub(super) fn of<const EXTRA: usize>(x: Bins<T, EXTRA>) -> Result<Self> {
        let (top, rest) = top_and_rest::<T, EXTRA, true>(x)?;
        if !top.is_finite() {
            check_logits(x, top)?;
        }
        Ok(Self { top, rest })
    }

    /// Replaces the logits by their probabilities.
    #[inline]
    pub fn softmax(self, x: &mut [T]) {
        if self.top.is_finite() {
            map(
                Probability {
                    top: self.top,
                    share: T::ONE / (T::ONE + self.rest),
                },
                x,
            );
        } else {
            self.certain(x, T::ONE, T::ZERO);
        }
    }

    /// Replaces the logits by their log-probabilities.
    #[inline]
    pub fn log_softmax(self, x: &mut [T]) {
        if self.top.is_finite() {
            return map(self.log_probability(), x);
        }
        self.certain(x, T::ZERO, -T::INFINITY);
    }

    /// The log-probability of one logit.
    #[inline(always)]
    pub(super) fn log_probability_of(self, x: T) -> T {
        match self.top {
            top if top.is_finite() => self.log_probability().apply(Single::<T>::splat(x)).total(),
            top if top == x => T::ZERO,
            _ => -T::INFINITY,
        }
    }

    #[inline(always)]
    fn log_probability(self) -> LogProbability<T> {
        LogProbability {
            top: self.top,
            ln_total: ln_1p(self.rest),
        }
    }

    #[cold]
    fn certain(self, x: &mut [T], yes: T, no: T) {
        x.iter_mut()
            .for_each(|x| *x = if *x == self.top { yes } else { no });
    }
}

#[derive(Clone, Copy)]
struct Probability<T> {
    top: T,
    share: T,
}

impl<T: Float> Map<T> for Probability<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let (below, lost) = two_difference(x, L::splat(self.top));
        exp_or_zero(below, Some(lost)) * L::splat(self.share)
    }
}

#[derive(Clone, Copy)]
struct LogProbability<T> {
    top: T,
    ln_total: T,
}

impl<T: Float> Map<T> for LogProbability<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        (x - L::splat(self.top)) - L::splat(self.ln_total)
    }
}
