//! All that searching and learning ask of a measure.

use super::Mean;
use crate::Result;
use crate::math::{Float, copy};
use crate::scoring::table::Column;

/// One measure's mathematics. Searches and k-means call it through a pointer, so their code exists
/// once, and a program links only the measures that it names.
///
/// For the [screen](crate::scoring::screen), the divergence of a query x from a reference r must
/// be a term in x alone plus the *rank*,
///
/// scale(x) · Σ xᵢ weight(r)ᵢ + bias(r) + slope(r) · level(x),
///
/// in which the bins of x, or their sum, may first be [`Transformed`].
pub trait Rules<T: Float> {
    /// The pairwise score.
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T>;

    /// Checks a vector, and gives its part of the rank as a query.
    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>>;

    /// Applies the function that [`Transformed`] calls for, given the query's total.
    fn transform(&self, _total: T, _values: &mut [T]) {}

    /// Checks a reference and, if it can be screened, writes its weights and gives the rest.
    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>>;

    /// Moves a mean towards a valid frame, in the coordinates that the centroid averages. `total`
    /// is that of its [`QueryTerms`], if they are at hand and screened.
    fn absorb(&self, frame: &[T], total: Option<T>, mean: Mean<T>);

    /// The centroid of such a mean. On failure it is left alone.
    fn centre(&self, mean: &[T], centroid: &mut [T]) -> Result<()> {
        copy(mean, centroid);
        Ok(())
    }

    /// A factor on a point's weight in the next centroid, from its divergence from the last.
    fn pull(&self, _point: &[T], _divergence: T) -> T {
        T::ONE
    }

    /// Whether one mean is the centroid. If not, the [`pull`](Self::pull)s lead to it by steps.
    fn has_closed_form(&self) -> bool {
        true
    }

    /// How far apart two valid vectors are, for seeding. It agrees with the divergence, up to a
    /// factor, when they are near, and is finite when they are not.
    fn separation(&self, point: &[T], centroid: &[T]) -> T;
}

/// What goes through [`Rules::transform`].
#[derive(Clone, Copy, PartialEq)]
pub enum Transformed {
    Nothing,
    /// The query's bins, before the dot product.
    Bins,
    /// The dot product.
    Dots,
}

/// A query's part of the rank.
#[derive(Clone, Copy)]
pub struct QueryTerms<T> {
    /// False for a vector near the ends of the exponent range, which has no useful bound.
    pub screened: bool,
    pub transformed: Transformed,
    pub total: T,
    pub scale: T,
    pub level: T,
    /// At least |level|. Times |slope|, it also bounds products that cancel in the dot product.
    pub reach: T,
    /// The size against which the query's logarithms and underflows err.
    pub magnitude: T,
}

/// A reference's part of the rank, apart from its weights.
#[derive(Clone, Copy)]
pub struct Summary<T> {
    pub bias: T,
    pub slope: T,
    /// The size against which the bias errs: the magnitudes of its terms, added.
    pub magnitude: T,
}

impl<T: Float> Summary<T> {
    /// The summary of a rank with no level.
    #[inline(always)]
    pub fn of_bias(bias: T, magnitude: T) -> Self {
        Self {
            bias,
            slope: T::ZERO,
            magnitude,
        }
    }
}
