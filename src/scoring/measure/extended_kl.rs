//! Extended KL, on weights x and r with totals X and R.
//!
//! | direction | rank                                                 | centroid           |
//! |-----------|------------------------------------------------------|--------------------|
//! | D(x : r)  | Σ x ln(R/r) + R − X ln R                             | the mean           |
//! | D(r : x)  | Σ ln(X/x) r + R(ln R − entropy(r) − 1) − R ln X      | the geometric mean |

use super::features::{Surprise, entropy, ln_over};
use super::means::{Arithmetic, Geometric};
use super::separation::between_weights;
use super::survey::Survey;
use super::{Mean, QueryTerms, Rules, Summary, Transformed};
use crate::math::{Exp, Float, copy, keep_shape};
use crate::scoring::compact::map;
use crate::scoring::table::Column;
use crate::{Result, extended_kl};

pub struct Forward;
pub struct Reverse;

impl<T: Float> Rules<T> for Forward {
    #[inline(never)]
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        extended_kl(query, reference)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        let terms = Survey::of_weights(query)?.terms(Transformed::Nothing);
        let total = terms.total;
        Ok(QueryTerms {
            level: total,
            reach: total,
            magnitude: total,
            ..terms
        })
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        let Survey { total, screened } = Survey::of_weights(reference)?;
        Ok(screened.then(|| {
            weights.write_images(reference, Surprise(total));
            Summary {
                bias: total,
                slope: ln_over(T::ONE, total),
                magnitude: total,
            }
        }))
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Arithmetic::of_weights(), frame);
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        between_weights(point, centroid)
    }
}

impl<T: Float> Rules<T> for Reverse {
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        Forward.divergence(reference, query)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        let terms = Survey::of_weights(query)?.terms(Transformed::Bins);
        let level = ln_over(T::ONE, terms.total);
        Ok(QueryTerms {
            level,
            reach: level.abs(),
            magnitude: terms.total,
            ..terms
        })
    }

    fn transform(&self, total: T, bins: &mut [T]) {
        map(Surprise(total), bins);
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        let Survey { total, screened } = Survey::of_weights(reference)?;
        Ok(screened.then(|| {
            weights.write(reference);
            let (entropy, ln_total) = (entropy(reference, total), ln_over(total, T::ONE));
            Summary {
                bias: total * (ln_total - entropy - T::ONE),
                slope: total,
                // The query's total errs in each ln(X/x), which adds R once more.
                magnitude: total * (ln_total.abs() + entropy + T::of(2.0)),
            }
        }))
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Geometric, frame);
    }

    fn centre(&self, logarithms: &[T], centroid: &mut [T]) -> Result<()> {
        crate::math::map(Exp, copy(logarithms, centroid));
        for bin in centroid {
            *bin = bin.min(T::MAX);
            keep_shape();
        }
        Ok(())
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        between_weights(point, centroid)
    }
}
