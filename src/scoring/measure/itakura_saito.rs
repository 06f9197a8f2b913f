//! Itakura–Saito, on powers x and r.
//!
//! | direction | rank           | centroid          |
//! |-----------|----------------|-------------------|
//! | D(x : r)  | Σ x/r + Σ ln r | the mean          |
//! | D(r : x)  | Σ r/x − Σ ln r | the harmonic mean |

use super::features::{Reciprocal, logarithms};
use super::means::{Arithmetic, Harmonic};
use super::separation::between_levels;
use super::survey::Survey;
use super::{Mean, QueryTerms, Rules, Summary, Transformed};
use crate::math::Float;
use crate::scoring::compact::map;
use crate::scoring::table::Column;
use crate::{Result, itakura_saito};

pub struct Forward;
pub struct Reverse;

impl<T: Float> Rules<T> for Forward {
    #[inline(never)]
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        itakura_saito(query, reference)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        let terms = Survey::of_powers(query)?.terms(Transformed::Nothing);
        Ok(QueryTerms {
            magnitude: T::from_count(query.len()),
            ..terms
        })
    }

    #[inline(never)]
    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        Ok(Survey::of_powers(reference)?.screened.then(|| {
            weights.write_images(reference, Reciprocal);
            let [sum, magnitude] = logarithms(reference);
            Summary::of_bias(sum, magnitude)
        }))
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Arithmetic::of_weights(), frame);
    }

    /// A point with other empty bins than its centroid's stays infinitely far from any mean, which
    /// it would spoil for the other points.
    fn pull(&self, _: &[T], divergence: T) -> T {
        if divergence.is_finite() {
            T::ONE
        } else {
            T::ZERO
        }
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        between_levels(point, centroid).0
    }
}

impl<T: Float> Rules<T> for Reverse {
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        Forward.divergence(reference, query)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        Ok(QueryTerms {
            transformed: Transformed::Bins,
            ..Forward.query_terms(query)?
        })
    }

    fn transform(&self, _: T, bins: &mut [T]) {
        map(Reciprocal, bins);
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        Ok(Survey::of_powers(reference)?.screened.then(|| {
            weights.write(reference);
            let [sum, magnitude] = logarithms(reference);
            Summary::of_bias(-sum, magnitude)
        }))
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Harmonic, frame);
    }

    fn pull(&self, point: &[T], divergence: T) -> T {
        Forward.pull(point, divergence)
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        Forward.separation(point, centroid)
    }
}
