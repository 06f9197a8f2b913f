//! The scores with one more class after the slices, as the multinoulli's implied class is.

use super::bins::Bins;
use super::log_softmax::LogSoftmax;
use super::softmax::Softmax;
use crate::Result;
use crate::math::{Float, copy};

#[inline]
pub fn kl<T: Float>(p: &[T], p_last: T, q: &[T], q_last: T) -> Result<T> {
    super::kl::of(Bins::new(p, q)?.with_last(p_last, q_last))
}

#[inline]
pub fn kl_logits<T: Float>(x: &[T], x_last: T, y: &[T], y_last: T) -> Result<T> {
    super::kl_logits::of(Bins::new(x, y)?.with_last(x_last, y_last))
}

#[inline]
pub fn entropy<T: Float>(p: &[T], last: T) -> Result<T> {
    super::entropy::of(Bins::new(p, p)?.with_last(last, last))
}

#[inline]
pub fn logsumexp<T: Float>(x: &[T], last: T) -> Result<T> {
    super::logsumexp::of(Bins::new(x, x)?.with_last(last, last))
}

/// For finite logits. Gives the last class's probability.
#[inline]
pub fn softmax<T: Float>(x: &[T], last: T, out: &mut [T]) -> Result<T> {
    let top = Bins::new(x, out)?.with_last(last, last).greatest();
    let softmax = Softmax { top };
    Ok(softmax.normalise_with(copy(x, out), softmax.weight(last)))
}

/// Gives the last class's log-probability.
#[inline]
pub fn log_softmax<T: Float>(x: &[T], last: T, out: &mut [T]) -> Result<T> {
    let log_softmax = LogSoftmax::of(Bins::new(x, out)?.with_last(last, last))?;
    log_softmax.normalise(copy(x, out));
    Ok(log_softmax.of_one(last))
}
