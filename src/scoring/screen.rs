//! Bounds the divergence of each reference by one dot product.
//!
//! For a query x with total X and a reference r with total R, each divergence is a term in x alone
//! plus the *rank*, scale(x) · Σ feature(xᵢ) weight(rᵢ) + bias(r) + slope(r) · level(x):
//!
//! | measure             | feature | weight  | scale | bias               | slope | level |
//! |---------------------|---------|---------|-------|--------------------|-------|-------|
//! | KL                  | x       | ln(R/r) | 1/X   |                    |       |       |
//! | extended KL         | x       | ln(R/r) |       | R                  | −ln R | X     |
//! | Itakura–Saito       | x       | 1/r     |       | Σ ln r             |       |       |
//! | reverse KL          | ln(X/x) | r/R     |       | −H(r)              |       |       |
//! | reverse extended KL | ln(X/x) | r       |       | R(ln R − H(r) − 1) | R     | −ln X |
//! | reverse IS          | 1/x     | r       |       | −Σ ln r            |       |       |
//!
//! A vector near the ends of the exponent range has no useful bound, and is not screened.

use super::Measure;
use super::dots::{BLOCK, accumulate, roundings};
use super::features::{Feature, screened_total};
use super::table::Summary;
use crate::Result;
use crate::math::{Float, ln_ratio};

/// A query, ready to rank references.
pub struct Screen<'a, T> {
    query: &'a [T],
    feature: Feature<T>,
    scale: T,
    level: T,
    /// The query's share of the magnitude: each logarithm and each underflow errs absolutely.
    magnitude: T,
    /// The error of a rank, over its magnitude.
    tolerance: T,
}

impl<'a, T: Float> Screen<'a, T> {
    /// Checks that the query is valid and has `n` bins. `None` if it cannot be screened.
    #[inline(always)]
    pub fn new(measure: Measure, query: &'a [T], n: usize) -> Result<Option<Self>> {
        Ok(screened_total(measure, query, n)?.map(|total| {
            let (scale, level, magnitude) = match measure {
                Measure::Kl => (T::ONE / total, T::ZERO, T::ONE),
                Measure::ReverseKl => (T::ONE, T::ZERO, T::ONE),
                Measure::ExtendedKl => (T::ONE, total, total),
                Measure::ReverseExtendedKl => (T::ONE, ln_ratio(T::ONE, total), total),
                _ => (T::ONE, T::ZERO, T::from_count(n)),
            };
            let feature = Feature::pair(measure, total).0;
            // Half an ulp a rounding, compounded, and 48 for the totals, logarithms and biases.
            let tolerance = T::from_count(roundings(n) * 9 / 16 + 48) * T::EPSILON;
            Self {
                query,
                feature,
                scale,
                level,
                magnitude,
                tolerance,
            }
        }))
    }

    /// For each reference of a panel, a number that its rank is not below.
    #[inline(never)]
    pub fn lower_bounds(&self, panel: &[T], summaries: &[Summary<T>], bounds: &mut [T]) {
        bounds.fill(T::ZERO);
        let mut buffer = [T::ZERO; BLOCK];
        for (block, bins) in self.query.chunks(BLOCK).enumerate() {
            let weights = panel
                .get(block * BLOCK * bounds.len()..)
                .unwrap_or_default();
            accumulate(self.feature.of(bins, &mut buffer), weights, bounds);
        }
        for (bound, summary) in bounds.iter_mut().zip(summaries) {
            let [bias, slope, _] = *summary;
            let rank = (*bound * self.scale + bias + slope * self.level).min(Self::ceiling());
            *bound = rank - self.error(rank, summary);
        }
    }

    /// A number that the rank is not above, if the divergence is finite. It may be NaN.
    #[inline(always)]
    pub fn upper_bound(&self, lower: T, summary: &Summary<T>) -> T {
        if lower + lower > Self::ceiling() {
            return T::INFINITY;
        }
        // Twice the error, and a margin for judging it by the bound and not by the rank.
        lower + T::of(2.25) * self.error(lower, summary)
    }

    /// The dot product is at most the magnitudes of the rank and of its other terms.
    #[inline(always)]
    fn error(&self, rank: T, &[_, slope, magnitude]: &Summary<T>) -> T {
        (rank.abs() + (slope * self.level).abs() + magnitude + self.magnitude) * self.tolerance
    }

    /// What a rank that overflowed is known to exceed.
    #[inline(always)]
    fn ceiling() -> T {
        T::MAX * T::of(0.25)
    }
}
