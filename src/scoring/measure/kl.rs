//! KL, on weights x and r with totals X and R.
//!
//! | direction | rank                       | centroid                      |
//! |-----------|----------------------------|-------------------------------|
//! | KL(x : r) | Σ x ln(R/r) / X            | the mean of the shares        |
//! | KL(r : x) | Σ ln(X/x) r/R − entropy(r) | the geometric mean, as shares |

use super::features::{Surprise, entropy};
use super::means::{Geometric, Rescaled};
use super::separation::between_shares;
use super::survey::{Survey, normaliser};
use super::{Mean, QueryTerms, Rules, Summary, Transformed};
use crate::math::{self, Exp, Float, Times, keep_shape};
use crate::scoring::compact::map;
use crate::scoring::table::Column;
use crate::{Error, Result, kl};

pub struct Forward;
pub struct Reverse;

impl<T: Float> Rules<T> for Forward {
    #[inline(never)]
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        kl(query, reference)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        let terms = Survey::of_distribution(query)?.terms(Transformed::Nothing);
        Ok(QueryTerms {
            scale: T::ONE / terms.total,
            ..terms
        })
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        let Survey { total, screened } = Survey::of_distribution(reference)?;
        Ok(screened.then(|| {
            weights.write_images(reference, Surprise(total));
            Summary::of_bias(T::ZERO, T::ZERO)
        }))
    }

    fn absorb(&self, frame: &[T], total: Option<T>, mean: Mean<T>) {
        mean.blend(Rescaled::by(normaliser(frame, total)), frame);
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        between_shares(point, centroid)
    }
}

impl<T: Float> Rules<T> for Reverse {
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        Forward.divergence(reference, query)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        Ok(Survey::of_distribution(query)?.terms(Transformed::Bins))
    }

    fn transform(&self, total: T, bins: &mut [T]) {
        map(Surprise(total), bins);
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        let Survey { total, screened } = Survey::of_distribution(reference)?;
        Ok(screened.then(|| {
            weights.write_images(reference, Times(T::ONE / total));
            let entropy = entropy(reference, total);
            Summary::of_bias(-entropy, entropy)
        }))
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Geometric, frame);
    }

    fn centre(&self, logarithms: &[T], centroid: &mut [T]) -> Result<()> {
        let mut top = -T::INFINITY;
        for &logarithm in logarithms {
            top = top.max(logarithm);
            keep_shape();
        }
        if top < -T::MAX {
            return Err(Error::AllZero);
        }
        // The mean logarithms, less the greatest, are those of weights from 0 to 1.
        for (bin, &logarithm) in centroid.iter_mut().zip(logarithms) {
            *bin = logarithm - top;
            keep_shape();
        }
        math::map(Exp, centroid);
        map(Times(normaliser(centroid, None)[1]), centroid);
        Ok(())
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        between_shares(point, centroid)
    }
}
