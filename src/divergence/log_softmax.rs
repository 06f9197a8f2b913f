//! Log-softmax.

use super::bins::Bins;
use super::logsumexp::top_and_rest;
use super::softmax::{certain, check_logits};
use crate::Result;
use crate::math::{Element, Float, copy, ln_1p};

/// Writes the logarithms of [`softmax`](crate::softmax) to `out`, also where the probabilities underflow.
///
/// # Errors
///
/// As [`softmax`](crate::softmax).
#[inline]
pub fn log_softmax<T: Float>(x: &[T], out: &mut [T]) -> Result<()> {
    Bins::new(x, out)?;
    LogSoftmax::new(x)?.normalise(copy(x, out));
    Ok(())
}

/// What turns logits into log-probabilities, taken before any output is written.
#[derive(Clone, Copy)]
pub struct LogSoftmax<T> {
    top: T,
    /// ln Σ e^(x − top).
    ln_total: T,
}

impl<T: Float> LogSoftmax<T> {
    #[inline]
    pub fn new(x: &[T]) -> Result<Self> {
        Self::of(Bins::new(x, x)?)
    }

    #[inline(always)]
    pub(super) fn of<E: Element<Real = T>, const EXTRA: usize>(x: Bins<E, EXTRA>) -> Result<Self> {
        let (top, rest) = top_and_rest::<T, E, EXTRA, true>(x)?;
        if !top.is_finite() {
            check_logits(x, top)?;
        }
        Ok(Self {
            top,
            ln_total: ln_1p(rest),
        })
    }

    /// Replaces the logits by their log-probabilities.
    #[inline]
    pub fn normalise(self, x: &mut [T]) {
        if !self.top.is_finite() {
            return certain(x, T::ZERO, -T::INFINITY);
        }
        x.iter_mut()
            .for_each(|x| *x = (*x - self.top) - self.ln_total);
    }

    /// The log-probability of one logit.
    #[inline(always)]
    pub(super) fn of_one(self, x: T) -> T {
        let mut x = [x];
        self.normalise(&mut x);
        x[0]
    }
}
