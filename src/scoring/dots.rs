//! The inner loop of a search: a run of bins of a few queries against a panel of references.
//!
//! A panel is stored bin by bin, so each lane holds another reference. The loop then reads one
//! stream, loads each bin of a query once for many references and each weight once for all the
//! queries, and never sums across lanes.

use crate::math::{Float, Kernel, Lanes, WIDE, dispatch};

/// The references in a panel; the last panel may have fewer. This many sums stand on the stack.
pub const PANEL: usize = if WIDE { 64 } else { 16 };
/// The most bins in one call, if they are transformed. This many stand on the stack.
pub const BLOCK: usize = if WIDE { 64 } else { 16 };
/// The most bins in one call, if they are read where they lie. More would widen the error bound.
pub const RUN: usize = 128;
/// The queries that a batch takes together: two vectors of sums each, two of weights and one bin
/// fill sixteen registers. A microcontroller has too few to gain.
pub const TILE: usize = if WIDE { 6 } else { 1 };

/// The most roundings that a product passes through on its way into a sum of `n`, taken `run` at a
/// time: its own, one for each addition in its run, and one for each run.
#[inline(always)]
pub fn roundings(n: usize, run: usize) -> usize {
    1 + n.min(run) + n.div_ceil(run)
}

/// Adds Σᵢ `bins[q][i]` · `weights[i][j]` to each `sums[q][j]`. A row of weights has `width` columns.
#[inline(never)]
pub fn accumulate<T: Float, const Q: usize>(
    bins: [&[T]; Q],
    weights: &[T],
    width: usize,
    sums: &mut [[T; PANEL]; Q],
) {
    dispatch(
        width,
        Dots {
            bins,
            weights,
            width,
            sums,
        },
    );
}

struct Dots<'a, T, const Q: usize> {
    bins: [&'a [T]; Q],
    weights: &'a [T],
    width: usize,
    sums: &'a mut [[T; PANEL]; Q],
}

impl<T: Float, const Q: usize> Kernel<T> for Dots<'_, T, Q> {
    type Output = Option<()>;

    /// The screen's error bound allows for flush-to-zero, so there is nothing to check.
    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([&[], &[]])
    }

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(mut self) -> Option<()> {
        if L::WIDTH > 1 && self.width == PANEL {
            // Rows of a constant length need no check inside the loop.
            return self.choose_groups::<L, true>();
        }
        self.choose_groups::<L, false>()
    }
}

impl<T: Float, const Q: usize> Dots<'_, T, Q> {
    #[inline(always)]
    fn choose_groups<L: Lanes<Scalar = T>, const FULL: bool>(&mut self) -> Option<()> {
        match const { (Q, PANEL / L::WIDTH) } {
            (2.., _) => self.groups::<L, 2, 2, FULL>(),
            (_, 8..) => self.groups::<L, 8, 4, FULL>(),
            _ => self.groups::<L, 4, 4, FULL>(),
        }
    }

    /// Takes the columns `WHOLE` vectors at a time, and those left over `REST` at a time.
    #[inline(always)]
    fn groups<L: Lanes<Scalar = T>, const WHOLE: usize, const REST: usize, const FULL: bool>(
        &mut self,
    ) -> Option<()> {
        let (width, mut first) = (if FULL { PANEL } else { self.width }, 0);
        // Whole groups of vectors lie at constant offsets, which cost nothing to address.
        while width - first >= WHOLE * L::WIDTH && (FULL || L::NATIVE && !cfg!(bregman_small)) {
            self.columns::<L, WHOLE, FULL>(first, WHOLE * L::WIDTH)?;
            first += WHOLE * L::WIDTH;
        }
        while first < width && !FULL {
            self.columns::<L, REST, FULL>(first, width - first)?;
            first += REST * L::WIDTH;
        }
        Some(())
    }

    /// `V` vectors of the `available` columns from `first`. One that would run past them ends with
    /// them instead, and leaves out the lanes that are already counted.
    #[inline(always)]
    fn columns<L: Lanes<Scalar = T>, const V: usize, const FULL: bool>(
        &mut self,
        first: usize,
        available: usize,
    ) -> Option<()> {
        let (width, zero, n) = (
            if FULL { PANEL } else { self.width },
            L::of(0.0),
            self.bins[0].len(),
        );
        // The span of a row that is read, which starts early if it would be shorter than a vector.
        let span = available.max(L::WIDTH);
        let start = (first + available).checked_sub(span)?;
        let offset = |vector: usize| (vector * L::WIDTH).min(span - L::WIDTH);
        let mut bins = self.bins;
        for bins in &mut bins {
            *bins = bins.get(..n)?;
        }

        let (mut products, mut rest) = ([[zero; V]; Q], self.weights);
        let full_rows = if FULL {
            rest.as_chunks::<PANEL>().0.get(..n)?
        } else {
            &[]
        };
        for i in 0..n {
            let row = match FULL {
                true => full_rows.get(i)?,
                false => rest.split_off(..width)?,
            };
            let row = row.get(start..)?.get(..span)?;
            for (products, bins) in products.iter_mut().zip(bins) {
                let bin = L::splat(*bins.get(i)?);
                for (vector, product) in products.iter_mut().enumerate() {
                    let weights = row.get(offset(vector)..)?.get(..L::WIDTH)?;
                    *product = bin.mul_add(L::load(weights), *product);
                }
            }
        }

        for (products, sums) in products.iter().zip(&mut *self.sums) {
            let sums = sums.get_mut(start..)?.get_mut(..span)?;
            for (vector, &product) in products.iter().enumerate() {
                let counted = first + vector * L::WIDTH - (start + offset(vector));
                if counted < L::WIDTH {
                    let sums = sums.get_mut(offset(vector)..)?;
                    let fresh = match counted {
                        0 => product,
                        _ => L::select(L::first(counted), zero, product),
                    };
                    (L::load(sums) + fresh).store(sums);
                }
            }
        }
        Some(())
    }
}
