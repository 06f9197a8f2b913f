//! Ranks references by one dot product each, under an error bound.
//!
//! For a query x with total X and a reference r with total R, each divergence is a term in x alone,
//! plus the *rank* `scale`(x) · Σ feature(xᵢ) weight(rᵢ) + `bias`(r) + `slope`(r) · `level`(x):
//!
//! | measure             | feature | weight  | scale | bias              | slope | level |
//! |---------------------|---------|---------|-------|-------------------|-------|-------|
//! | KL                  | x       | ln(R/r) | 1/X   |                   |       |       |
//! | extended KL         | x       | ln(R/r) |       | R                 | −ln R | X     |
//! | Itakura–Saito       | x       | 1/r     |       | Σ ln r            |       |       |
//! | reverse KL          | ln(X/x) | r/R     |       | −H(r)             |       |       |
//! | reverse extended KL | ln(X/x) | r       |       | R(ln R − H(r) − 1)| R     | −ln X |
//! | reverse IS          | 1/x     | r       |       | −Σ ln r           |       |       |
//!
//! A vector near the ends of the exponent range has no useful bound, and is not screened.

use super::Measure;
use super::dots::{TILE, dots, roundings};
use super::features::{Identity, Reciprocal, Surprise, total_limit};
use super::rows::Rows;
use crate::Result;
use crate::math::{self, Float, Lanes, Map, Pass, Ratio, choose, ln_ratio, map, tiny};

/// A reference's bias, its slope, and the magnitude to which the rounding of both is proportional.
pub type Summary<T> = [T; 3];

/// The total of a valid vector, if the screen can take it.
#[inline(always)]
fn screened_total<T: Float>(measure: Measure, x: &[T], n: usize) -> Result<Option<T>> {
    let survey = measure.survey(x, n)?;
    let screened = if measure.is_itakura_saito() {
        !survey.has_extremes
    } else {
        survey.total <= total_limit() && survey.total >= T::ONE / total_limit()
    };
    Ok(screened.then_some(survey.total))
}

/// Writes a reference's row of the table, unless it is invalid.
pub fn prepare<T: Float>(
    measure: Measure,
    reference: &[T],
    weights: &mut [T],
) -> Result<Summary<T>> {
    let Some(total) = screened_total(measure, reference, weights.len())? else {
        weights.fill(T::ZERO);
        return Ok([T::ZERO, T::ZERO, T::INFINITY]);
    };
    let factor = if measure == Measure::ReverseKl {
        T::ONE / total
    } else {
        T::ONE
    };
    for (weight, &bin) in weights.iter_mut().zip(reference) {
        *weight = bin * factor;
    }
    if measure.is_itakura_saito() {
        let [logs, magnitude] = math::sum(Logs, reference, reference);
        if measure.is_reverse() {
            return Ok([-logs, T::ZERO, magnitude]);
        }
        map(Reciprocal, weights);
        return Ok([logs, T::ZERO, magnitude]);
    }

    let ln_total = ln_ratio(total, T::ONE);
    if !measure.is_reverse() {
        map(Surprise(total), weights);
        return Ok(if measure.normalises() {
            [T::ZERO; 3]
        } else {
            [total, -ln_total, total]
        });
    }
    let [entropy] = math::sum(Surprise(total), weights, reference);
    if measure.normalises() {
        return Ok([-entropy, T::ZERO, entropy]);
    }
    let magnitude = total * (ln_total.abs() + T::of(2.0)) + entropy;
    Ok([total * (ln_total - T::ONE) - entropy, total, magnitude])
}

/// Sums ln r and its magnitude, over the bins that are not empty.
#[derive(Clone, Copy)]
struct Logs;

impl<T: Float> Pass<T, 2> for Logs {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, r: L, _: L) -> [L; 2] {
        let ln = choose!(r.below(tiny()), L::of(0.0), Ratio::new(r, L::of(1.0)).ln());
        [ln, ln.abs()]
    }
}

impl<T: Float> Pass<T, 1> for Surprise<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, weight: L, r: L) -> [L; 1] {
        [weight * self.apply(r)]
    }
}

/// A query, ready to rank references.
pub struct Screen<T> {
    total: T,
    scale: T,
    level: T,
    /// The query's share of the magnitude: each logarithm and each underflow errs absolutely.
    magnitude: T,
    /// The error of a rank, over its magnitude.
    tolerance: T,
}

impl<T: Float> Screen<T> {
    /// Checks the query. `None` if it cannot be screened.
    #[inline(always)]
    pub fn new(measure: Measure, query: &[T], n: usize) -> Result<Option<Self>> {
        Ok(screened_total(measure, query, n)?.map(|total| {
            let (scale, level, magnitude) = match measure {
                Measure::Kl => (T::ONE / total, T::ZERO, T::ONE),
                Measure::ReverseKl => (T::ONE, T::ZERO, T::ONE),
                Measure::ExtendedKl => (T::ONE, total, total),
                Measure::ReverseExtendedKl => (T::ONE, ln_ratio(T::ONE, total), total),
                _ => (T::ONE, T::ZERO, T::from_count(n)),
            };
            // Half an ulp a rounding in the product, and 48 for the totals, logarithms and biases.
            let tolerance = T::from_count(roundings(n) / 2 + roundings(n) / 64 + 48) * T::EPSILON;
            Self {
                total,
                scale,
                level,
                magnitude,
                tolerance,
            }
        }))
    }

    /// The dot products with the [`TILE`] rows from `first`.
    #[inline(always)]
    pub fn dots(
        &self,
        measure: Measure,
        query: &[T],
        weights: &Rows<T>,
        first: usize,
        out: &mut [T; TILE],
    ) {
        match measure {
            Measure::ReverseItakuraSaito => dots(Reciprocal, query, weights, first, out),
            _ if measure.is_reverse() => dots(Surprise(self.total), query, weights, first, out),
            _ => dots(Identity, query, weights, first, out),
        }
    }

    /// A reference's rank, given its dot product.
    #[inline(always)]
    pub fn rank(&self, dot: T, [bias, slope, _]: Summary<T>) -> T {
        (dot * self.scale + bias + slope * self.level).min(Self::saturated())
    }

    /// A number that the true rank is not below.
    #[inline(always)]
    pub fn lower(&self, rank: T, summary: Summary<T>) -> T {
        rank - self.error(rank, summary)
    }

    /// A number that the true rank is not above, if the divergence is finite.
    #[inline(always)]
    pub fn upper(&self, rank: T, summary: Summary<T>) -> T {
        if rank < Self::saturated() {
            rank + self.error(rank, summary)
        } else {
            T::INFINITY
        }
    }

    /// The dot product is at most the magnitudes of the rank and of its other terms.
    #[inline(always)]
    fn error(&self, rank: T, [_, slope, magnitude]: Summary<T>) -> T {
        (rank.abs() + (slope * self.level).abs() + magnitude + self.magnitude) * self.tolerance
    }

    #[inline(always)]
    fn saturated() -> T {
        T::MAX * T::of(0.25)
    }
}
