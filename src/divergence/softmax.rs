//! Softmax.

use super::bins::Bins;
use super::logsumexp::check_numbers;
use crate::math::{
    Element, Float, Lanes, Map, all, copy, exp_or_zero, exponent, greatest, keep_shape,
    map_to_shares,
};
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
    Softmax::new(x)?.normalise(copy(x, out));
    Ok(())
}

/// Checks that logits, whose greatest is `top` unless one is NaN, are a distribution.
#[cold]
#[inline(never)]
pub(super) fn check_logits<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    x: Bins<E, EXTRA>,
    top: T,
) -> Result<()> {
    check_numbers(x)?;
    match top {
        _ if top.is_finite() => Ok(()),
        _ if top < T::ZERO => Err(Error::AllMasked),
        _ if x.left().filter(|&x| x == top).nth(1).is_some() => Err(Error::SeveralCertain),
        _ => Ok(()),
    }
}

/// Replaces the logit that is +∞ by `yes`, and the others by `no`.
#[cold]
pub(super) fn certain<T: Float>(x: &mut [T], yes: T, no: T) {
    for x in x {
        *x = if *x == T::INFINITY { yes } else { no };
        keep_shape();
    }
}

/// The greatest of some valid logits. As a map it gives each its weight e^(x − top), with the
/// rounding of the difference restored.
#[derive(Clone, Copy)]
pub struct Softmax<T> {
    pub top: T,
}

impl<T: Float> Softmax<T> {
    /// Checks the logits, before any output is written.
    #[inline]
    pub fn new(x: &[T]) -> Result<Self> {
        let top = greatest(x);
        if !(top.is_finite() && all(x, |x| !x.is_nan())) {
            check_logits(Bins::new(x, x)?, top)?;
        }
        Ok(Self { top })
    }

    /// Replaces the logits by their probabilities.
    #[inline]
    pub fn normalise(self, x: &mut [T]) {
        if !self.top.is_finite() {
            return certain(x, T::ONE, T::ZERO);
        }
        self.normalise_with(x, T::ZERO);
    }

    /// The same for a finite top, beside one more class of this weight, whose probability it gives.
    #[inline(always)]
    pub fn normalise_with(self, x: &mut [T], weight: T) -> T {
        weight * map_to_shares(self, x, weight)
    }

    /// The weight of one logit.
    #[inline(always)]
    pub fn weight(self, x: T) -> T {
        match x == self.top {
            true => T::ONE,
            false => self.at(x),
        }
    }
}

impl<T: Float> Map<T> for Softmax<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let (below, lost) = exponent(x, L::splat(self.top));
        exp_or_zero(below, Some(lost))
    }
}
