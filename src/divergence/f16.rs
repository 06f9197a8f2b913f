//! Scores on half-precision input.
//!
//! Each element is the bits of an IEEE 754 binary16; the `half` crate's `reinterpret_cast` makes such
//! a slice of its own type. It is widened exactly as it is loaded, so there is no buffer. The result
//! meets [the contract](crate::contract) for `f32`, and the errors are those of the `f32` function.
//!
//! ```
//! // 0.75 and 0.25, against 0.5 and 0.5.
//! let nats = bregman::f16::kl(&[0x3a00, 0x3400], &[0x3800, 0x3800])?;
//! assert!((nats - 0.130_812).abs() < 1e-6);
//! # Ok::<(), bregman::Error>(())
//! ```

use super::bins::Bins;
use crate::Result;

/// [`kl`](crate::kl) of two sets of weights.
#[inline]
pub fn kl(p: &[u16], q: &[u16]) -> Result<f32> {
    super::kl::of(Bins::new(p, q)?)
}

/// [`jensen_shannon`](crate::jensen_shannon) of two sets of weights.
#[inline]
pub fn jensen_shannon(p: &[u16], q: &[u16]) -> Result<f32> {
    super::jensen_shannon::of(Bins::new(p, q)?)
}

/// [`entropy`](crate::entropy) of weights.
#[inline]
pub fn entropy(p: &[u16]) -> Result<f32> {
    super::entropy::of(Bins::new(p, p)?)
}

/// [`logsumexp`](crate::logsumexp) of logits.
#[inline]
pub fn logsumexp(x: &[u16]) -> Result<f32> {
    super::logsumexp::of(Bins::new(x, x)?)
}

/// [`kl_logits`](crate::kl_logits) of two sets of logits.
#[inline]
pub fn kl_logits(x: &[u16], y: &[u16]) -> Result<f32> {
    super::kl_logits::of(Bins::new(x, y)?)
}
