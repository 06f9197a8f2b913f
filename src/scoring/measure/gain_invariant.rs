//! Gain-invariant Itakura–Saito, on powers x and r of which m are not empty.
//!
//! The best gain is Σ x/r / m, so the rank is m ln(Σ x/r) + Σ ln r: Itakura–Saito's, with a
//! logarithm on the dot product.
//!
//! Write x̃ for x at a geometric mean of 1. The mean of the x̃ minimises the mean of e^(D/m). The
//! centroid, which minimises the mean of D, has no closed form. But x at its best gain is a fixed
//! multiple of x̃·e^(−D/m), so a mean with those factors is a step that cannot raise the distortion.

use super::features::{Surprise, logarithms};
use super::means::Rescaled;
use super::separation::between_levels;
use super::survey::Survey;
use super::{Mean, QueryTerms, Rules, Summary, Transformed, itakura_saito};
use crate::math::{self, Exp, Float, Lanes, Map, Pass, choose, huge};
use crate::scoring::compact::{map, rough_sum};
use crate::scoring::table::Column;
use crate::{Result, gain_invariant_itakura_saito};

pub struct Forward;

impl<T: Float> Rules<T> for Forward {
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        gain_invariant_itakura_saito(query, reference)
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        let (terms, m) = (survey(query)?.terms(Transformed::Dots), occupied(query));
        let screened = terms.screened && m > T::ZERO;
        // The dot product's relative error is its logarithm's absolute one.
        Ok(QueryTerms {
            screened,
            scale: -m,
            magnitude: m,
            ..terms
        })
    }

    fn transform(&self, _: T, dots: &mut [T]) {
        map(MinusLogarithm, dots);
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        match survey(reference)?.screened {
            true => itakura_saito::Forward.prepare(reference, weights),
            false => Ok(None),
        }
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        let root = Exp.at(T::of(-0.5) * logarithms(frame)[0] / occupied(frame).max(T::ONE));
        mean.blend(Rescaled::by([root; 2]), frame);
    }

    fn pull(&self, point: &[T], divergence: T) -> T {
        Exp.at(-divergence / occupied(point).max(T::ONE))
    }

    fn has_closed_form(&self) -> bool {
        false
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        let (all, of_gain) = between_levels(point, centroid);
        T::ZERO.max(all - of_gain)
    }
}

/// Powers within 2^±38 (in `f64`, 2^±468) are screened: a sum of 2²⁴ ratios is then not [`huge`].
#[inline(always)]
fn survey<T: Float>(x: &[T]) -> Result<Survey<T>> {
    let least = T::Plain::power_of_two::<-38, -468>().total();
    Survey::within(x, least, T::ONE / least)
}

/// The number of bins that are not empty.
#[inline(never)]
fn occupied<T: Float>(x: &[T]) -> T {
    rough_sum(Occupied, x, x)[0]
}

#[derive(Clone, Copy)]
struct Occupied;

impl<T> Pass<T, 1> for Occupied {
    #[inline(always)]
    fn terms<L: Lanes>(self, x: L, _: L) -> [L; 1] {
        [choose!(x.eq(L::of(0.0)), L::of(0.0), L::of(1.0))]
    }
}

/// −ln of a dot product. One that is 0 or [`huge`] belongs to an infinite divergence, for which any
/// rank will do.
#[derive(Clone, Copy)]
struct MinusLogarithm;

impl<T: Float> Map<T> for MinusLogarithm {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, dot: L) -> L {
        Surprise(T::ONE).apply(dot.min(huge()).max(math::tiny()))
    }
}
