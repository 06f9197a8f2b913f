//! The functions of one bin that turn a divergence into a dot product.
//!
//! None is negative, so the product cancels nothing. Where the true value is +∞, for an empty bin,
//! they give a large finite one: times 0 it is 0, and otherwise it still bounds the score below.

use super::Measure;
use super::dots::BLOCK;
use crate::Result;
use crate::math::{Float, Lanes, Map, Mask, Ratio, choose, cold, copy, map, tiny};

/// The greatest total that is screened, and the inverse of the least.
#[inline(always)]
fn total_limit<T: Float>() -> T {
    T::by_precision(1e18, 1e144)
}

/// The total of a valid vector of `n` bins, if the screen can take it.
#[inline(always)]
pub fn screened_total<T: Float>(measure: Measure, x: &[T], n: usize) -> Result<Option<T>> {
    let survey = measure.survey(x, n)?;
    let screened = if measure.is_itakura_saito() {
        !survey.has_extremes
    } else {
        survey.total <= total_limit() && survey.total >= T::ONE / total_limit()
    };
    Ok(screened.then_some(survey.total))
}

/// What one side of the dot product takes of each bin x.
#[derive(Clone, Copy)]
pub enum Feature<T> {
    Identity,
    Reciprocal,
    /// ln(total/x), for this total.
    Surprise(T),
}

impl<T: Float> Feature<T> {
    /// What a vector with this total contributes as the query, and as a reference.
    #[inline(always)]
    pub fn pair(measure: Measure, total: T) -> (Self, Self) {
        let gradient = if measure.is_itakura_saito() {
            Self::Reciprocal
        } else {
            Self::Surprise(total)
        };
        if measure.is_reverse() {
            (gradient, Self::Identity)
        } else {
            (Self::Identity, gradient)
        }
    }

    /// The features of at most a [`BLOCK`] of bins.
    #[inline(always)]
    pub fn of<'a>(self, bins: &'a [T], buffer: &'a mut [T; BLOCK]) -> &'a [T] {
        if matches!(self, Self::Identity) {
            return bins;
        }
        let buffer = &mut buffer[..bins.len().min(BLOCK)];
        self.transform(bins, buffer);
        buffer
    }

    #[inline(never)]
    fn transform(self, bins: &[T], features: &mut [T]) {
        copy(bins, features);
        match self {
            Self::Identity => {}
            Self::Reciprocal => map(Reciprocal, features),
            Self::Surprise(total) => map(Surprise(total), features),
        }
    }
}

/// 1/x, for an x that is 0 or not extreme.
#[derive(Clone, Copy)]
struct Reciprocal;

impl<T: Float> Map<T> for Reciprocal {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        choose!(x.below(tiny()), L::splat(T::MAX), L::of(1.0) / x)
    }
}

/// ln(total/x), for a total within the [`total_limit`].
#[derive(Clone, Copy)]
pub struct Surprise<T>(pub T);

impl<T: Float> Map<T> for Surprise<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let total = L::splat(self.0);
        if !x.below(tiny()).any() {
            return Ratio::new(total, x).ln();
        }
        cold();
        choose!(
            x.eq(L::of(0.0)),
            L::splat(total_limit()),
            Ratio::of_any(total, x).ln()
        )
    }
}
