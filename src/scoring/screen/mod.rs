//! Bounds the [rank](Rules) of each reference by one dot product.
//!
//! Write A = |scale · dot product| and S = |slope| · reach + both magnitudes. A computed rank is
//! within t(A + S) of the true one, where t = γ + [`Float::TOLERANCE`]:
//!
//! - Each product passes through at most m [`roundings`] of u = ε/2, so the sum errs by at most
//!   γ = mu/(1 − mu) of the products' magnitudes. Those add up to A, or where they have both signs
//!   to no more than |slope| · reach.
//! - All else errs by a fraction of A + S that does not grow with the length. The longest chain,
//!   the bias of reverse extended KL, has two sums (10ε each), two logarithms (5ε each) and eight
//!   roundings: 34ε, where the tolerance is 84ε in `f32` and 90ε in `f64`. What is left over is for
//!   the errors in a generator's own value and gradient.
//!
//! A search keeps only the lower bound, L = rank − t(A + S). Since |bias| is within the magnitudes,
//! A ≤ |rank| + S ≤ |L| + t(A + S) + S, and so the rank is at most L + 2t(|L| + 2S)/(1 − t).

mod bounds;
#[cfg(test)]
mod tests;

pub use bounds::Lead;

use super::dots::{BLOCK, PANEL, RUN, accumulate, roundings};
use super::measure::{QueryTerms, Rules, Summary, Transformed};
use super::table::SUMMARY;
use crate::Result;
use crate::math::{Float, copy};

/// A query, ready to rank references.
#[derive(Clone, Copy)]
pub struct Screen<'a, T> {
    pub query: &'a [T],
    pub terms: QueryTerms<T>,
    /// t, the error of a rank over its magnitude.
    tolerance: T,
}

/// The part of a table that holds up to [`PANEL`] references.
#[derive(Clone, Copy)]
pub struct Panel<'a, T> {
    /// The index of the first.
    pub first: usize,
    pub width: usize,
    pub weights: &'a [T],
    pub summaries: &'a [T],
}

impl<'a, T: Float> Screen<'a, T> {
    /// Checks that the query is valid.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(measure: &dyn Rules<T>, query: &'a [T]) -> Result<Self> {
        let terms = measure.query_terms(query)?;
        let roundings = match terms.transformed {
            Transformed::Bins => roundings(query.len(), BLOCK),
            _ => roundings(query.len(), RUN),
        };
        // At 2²⁴ bins mu is barely 1/16, and 1/(1 − mu) ≤ 1 + 2mu up to ½.
        let mu = T::from_count(roundings) * (T::EPSILON * T::of(0.5));
        let tolerance = mu * (T::ONE + mu + mu) + T::TOLERANCE;
        Ok(Self {
            query,
            terms,
            tolerance,
        })
    }

    /// For each query and each reference of a panel, writes a number that the rank is not below,
    /// and offers it to the query's lead.
    #[inline(never)]
    pub fn lower_bounds<const Q: usize>(
        measure: &dyn Rules<T>,
        screens: &[Self; Q],
        panel: Panel<T>,
        bounds: &mut [[T; PANEL]; Q],
        leads: &mut [Lead<T>; Q],
    ) {
        *bounds = [[T::ZERO; PANEL]; Q];
        let (n, transformed) = (screens[0].query.len(), screens[0].terms.transformed);
        let run = if transformed == Transformed::Bins {
            BLOCK
        } else {
            RUN
        };
        let mut start = 0;
        while start < n {
            let end = n.min(start + run);
            let weights = panel.weights.get(start * panel.width..).unwrap_or_default();
            let mut bins = [&[][..]; Q];
            for (bins, screen) in bins.iter_mut().zip(screens) {
                *bins = screen.query.get(start..end).unwrap_or_default();
            }
            if transformed == Transformed::Bins {
                let mut buffers = [[T::ZERO; BLOCK]; Q];
                for ((bins, buffer), screen) in bins.iter_mut().zip(&mut buffers).zip(screens) {
                    let features = copy(bins, &mut buffer[..bins.len().min(BLOCK)]);
                    measure.transform(screen.terms.total, features);
                    *bins = features;
                }
                accumulate(bins, weights, panel.width, bounds);
            } else {
                accumulate(bins, weights, panel.width, bounds);
            }
            start = end;
        }
        for ((screen, dots), lead) in screens.iter().zip(bounds).zip(leads) {
            let dots = &mut dots[..panel.width.min(PANEL)];
            if transformed == Transformed::Dots {
                measure.transform(screen.terms.total, dots);
            }
            bounds::from_dots(screen, &panel, dots, lead);
        }
    }

    /// A number that the rank of a panel's column is not above, if the divergence is finite.
    #[inline(always)]
    pub fn upper_bound(&self, lower: T, panel: &Panel<T>, column: usize) -> T {
        let [_, slope, magnitude]: [_; SUMMARY] =
            core::array::from_fn(|row| panel.summaries.get(row * panel.width + column));
        match slope.zip(magnitude) {
            Some((slope, &magnitude)) if lower.abs() < ceiling::<T>() * T::of(0.5) => {
                let (t, terms) = (self.tolerance, &self.terms);
                let side = slope.abs() * terms.reach + magnitude + terms.magnitude;
                lower + (t + t) * (T::ONE + t + t) * (lower.abs() + side + side)
            }
            _ => T::INFINITY,
        }
    }
}

/// What a dot product that overflowed is known to exceed.
#[inline(always)]
fn ceiling<T: Float>() -> T {
    T::MAX * T::of(0.25)
}

/// The summary of a reference that nothing rules out.
#[inline(always)]
pub fn unscreened<T: Float>() -> Summary<T> {
    Summary::of_bias(-ceiling::<T>(), T::ZERO)
}
