//! Constraints whose features are given bin by bin.

use core::ops::Range;

use super::Matrix;
use super::constraint::{Constraint, SCALE, SHIFT};
use crate::math::{Float, Lanes, Pass, Single, keep_shape, sum};

/// Rows of `n` features with their bounds, and perhaps the constraint that the weights add up to 1.
#[derive(Clone, Copy)]
pub struct Dense<'a, T> {
    pub features: &'a [T],
    pub lower: &'a [T],
    pub upper: &'a [T],
    pub n: usize,
    /// `n` ones for that last constraint, or none.
    pub ones: &'a [T],
}

impl<'a, T: Float> Dense<'a, T> {
    pub fn count(&self) -> usize {
        self.lower.len() + usize::from(!self.ones.is_empty())
    }

    pub fn row(&self, index: usize) -> &'a [T] {
        let given = self.features.get(index * self.n..);
        given
            .and_then(|rest| rest.get(..self.n))
            .unwrap_or(self.ones)
    }

    pub fn bounds(&self, index: usize) -> [T; 2] {
        [self.lower, self.upper].map(|bounds| bounds.get(index).copied().unwrap_or(T::ONE))
    }
}

impl<T: Float> Matrix<T> for Dense<'_, T> {
    #[inline(always)]
    fn block(&self, block: usize) -> Option<Range<usize>> {
        (block < self.count()).then_some(block..block + 1)
    }

    #[inline(always)]
    fn gather<const SIZES: bool>(
        &mut self,
        block: usize,
        rows: &mut [Constraint<T>],
        w: &[T],
        take: impl Fn(&mut Constraint<T>, [T; 3]),
    ) {
        if let [row] = rows {
            let (entries, features) = (Entries::of(row), self.row(block));
            let sums = match SIZES {
                true => sum(entries, features, w),
                false => [sum::<T, _, 1>(entries, features, w)[0]; 3],
            };
            take(row, sums);
        }
    }

    #[inline(always)]
    fn scatter(
        &mut self,
        block: usize,
        rows: &[Constraint<T>],
        out: &mut [T],
        term: impl Fn(&Constraint<T>, T) -> T,
    ) {
        if let [row] = rows {
            let entries = Entries::of(row);
            for (out, &feature) in out.iter_mut().zip(self.row(block)) {
                *out += term(row, entries.at(Single::<T>::splat(feature)).total());
                keep_shape();
            }
        }
    }
}

/// A row's entries, from its features. As a pass it sums a·w, and perhaps |a|·w and a²·w.
#[derive(Clone, Copy)]
struct Entries<T> {
    scale: T,
    offset: T,
}

impl<T: Float> Entries<T> {
    #[inline(always)]
    fn of(row: &Constraint<T>) -> Self {
        Self {
            scale: row[SCALE],
            offset: -row[SHIFT] * row[SCALE],
        }
    }

    #[inline(always)]
    fn at<L: Lanes<Scalar = T>>(self, feature: L) -> L {
        feature.mul_add(L::splat(self.scale), L::splat(self.offset))
    }
}

impl<T: Float> Pass<T, 1> for Entries<T> {
    const UNROLL: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, feature: L, w: L) -> [L; 1] {
        [self.at(feature) * w]
    }
}

impl<T: Float> Pass<T, 3> for Entries<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, feature: L, w: L) -> [L; 3] {
        let entry = self.at(feature);
        [entry * w, entry.abs() * w, entry * w * entry]
    }
}
