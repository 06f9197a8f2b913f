//! The inner loop of a search: a few bins of the query against a panel of references.
//!
//! A panel is stored bin by bin, so each lane holds another reference. The loop then reads one
//! stream, loads each bin of the query once for many references, and never sums across lanes.

use crate::math::{Float, Kernel, Lanes, dispatch};

const ROOMY: bool = cfg!(any(bregman_vectors = "x86", bregman_vectors = "neon"));
/// The references in a panel; the last panel may have fewer. This many sums stand on the stack.
pub const PANEL: usize = if ROOMY { 64 } else { 16 };
/// The most bins in one call. This many features stand on the stack.
pub const BLOCK: usize = if ROOMY { 64 } else { 16 };

/// The most roundings that a product passes through on its way into a sum of `n`.
pub fn roundings(n: usize) -> usize {
    n.min(BLOCK) + n / BLOCK + 2
}

/// Adds Σᵢ `features[i]` · `weights[i][j]` to each `sums[j]`. A row of weights is as long as `sums`.
#[inline(never)]
pub fn accumulate<T: Float>(features: &[T], weights: &[T], sums: &mut [T]) {
    dispatch(
        sums.len(),
        Dots {
            features,
            weights,
            sums,
        },
    );
}

struct Dots<'a, T> {
    features: &'a [T],
    weights: &'a [T],
    sums: &'a mut [T],
}

impl<T: Float> Kernel<T> for Dots<'_, T> {
    type Output = Option<()>;

    /// The screen's error bound allows for flush-to-zero, so there is nothing to check.
    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([&[], &[]])
    }

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(mut self) -> Option<()> {
        let width = self.sums.len();
        let mut first = 0;
        // Whole groups of vectors lie at constant offsets, which cost nothing to address.
        let group = (8 * L::WIDTH).min(PANEL);
        while width - first >= group && !cfg!(bregman_small) {
            match group / L::WIDTH {
                8 => self.columns::<L, 8>(first, group)?,
                _ => self.columns::<L, 4>(first, group)?,
            }
            first += group;
        }
        while first < width {
            self.columns::<L, 4>(first, width - first)?;
            first += 4 * L::WIDTH;
        }
        Some(())
    }
}

impl<T: Float> Dots<'_, T> {
    /// `V` vectors of the `available` columns from `first`. One that would run past them ends with
    /// them instead, and leaves out the lanes that are already counted.
    #[inline(always)]
    fn columns<L: Lanes<Scalar = T>, const V: usize>(
        &mut self,
        first: usize,
        available: usize,
    ) -> Option<()> {
        let (width, zero) = (self.sums.len(), L::of(0.0));
        // The span of a row that is read, which starts early if it would be shorter than a vector.
        let span = available.max(L::WIDTH);
        let start = (first + available).checked_sub(span)?;
        let offset = |vector: usize| (vector * L::WIDTH).min(span - L::WIDTH);

        let (mut products, mut rest) = ([zero; V], self.weights);
        for &feature in self.features {
            let (row, after) = rest.split_at_checked(width)?;
            let (row, feature) = (row.get(start..)?.get(..span)?, L::splat(feature));
            for (vector, product) in products.iter_mut().enumerate() {
                let weights = row.get(offset(vector)..)?.get(..L::WIDTH)?;
                *product = feature.mul_add(L::load(weights), *product);
            }
            rest = after;
        }

        let sums = self.sums.get_mut(start..)?.get_mut(..span)?;
        for (vector, product) in products.into_iter().enumerate() {
            let counted = first + vector * L::WIDTH - (start + offset(vector));
            if counted < L::WIDTH {
                let sums = sums.get_mut(offset(vector)..)?;
                (L::load(sums) + L::select(L::first(counted), zero, product)).store(sums);
            }
        }
        Some(())
    }
}
