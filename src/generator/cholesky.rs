//! The quadratic ½ θᵀQθ, from a borrowed factor of Q. No method needs a vector beside its result.

use super::coordinates::Storage;
use super::{Convex, Coordinates, Entries, Eta, Generator, Theta, Vector, check_finite};
use crate::math::{Float, dot, keep_shape};
use crate::{Error, Result};

/// A square matrix, by rows. On and below its diagonal is the L with Q = LLᵀ. Above it is the
/// transpose of L⁻¹.
#[derive(Clone, Copy)]
pub struct Cholesky<'a, T>(pub &'a [T]);

/// The sum of some terms, in a loop that stays rolled.
#[inline(always)]
fn total<T: Float>(terms: impl Iterator<Item = T>) -> T {
    terms.fold(T::ZERO, |sum, term| {
        keep_shape();
        sum + term
    })
}

#[inline(always)]
fn at<T: Float>(values: &[T], i: usize) -> T {
    values.get(i).copied().unwrap_or_default()
}

impl<T: Float> Cholesky<'_, T> {
    /// Fills `factor`, which is 0, from the matrix `q` of `n` rows.
    pub fn factorise(q: &[T], n: usize, factor: &mut [T]) -> Result<()> {
        check_finite(q)?;
        let rounding = T::EPSILON * T::from_count(4 * n);
        let set = |factor: &mut [T], i: usize, x| factor.get_mut(i).map(|slot| *slot = x);
        for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let (given, diagonal) = (at(q, i * n + j), at(q, i * n + i));
            let left = given - total((0..j).map(|k| at(factor, i * n + k) * at(factor, j * n + k)));
            let scale = diagonal.abs().sqrt() * at(q, j * n + j).abs().sqrt();
            let entry = match i == j {
                true if left > rounding * diagonal.abs() => left.sqrt(),
                false if (given - at(q, j * n + i)).abs() <= rounding * scale => {
                    left / at(factor, j * n + j)
                }
                _ => return Err(Error::NotPositiveDefinite),
            };
            set(factor, i * n + j, entry);
        }
        // Forward substitution on each axis j.
        for (j, i) in (0..n).flat_map(|j| (j + 1..n).map(move |i| (j, i))) {
            let first = at(factor, i * n + j) / at(factor, j * n + j);
            let rest = total((j + 1..i).map(|k| at(factor, i * n + k) * at(factor, j * n + k)));
            set(factor, j * n + i, -(first + rest) / at(factor, i * n + i));
        }
        Ok(())
    }

    /// Entry j of Lᵀθ, in which the metric is the identity.
    #[inline(always)]
    fn white_theta(self, n: usize, j: usize, theta: impl Fn(usize) -> T) -> T {
        total((j..n).map(|i| at(self.0, i * n + j) * theta(i)))
    }

    /// Entry i of L⁻¹η, the same vector.
    #[inline(always)]
    fn white_eta(self, n: usize, i: usize, eta: impl Fn(usize) -> T) -> T {
        total((0..i).map(|j| at(self.0, j * n + i) * eta(j))) + eta(i) / at(self.0, i * n + i)
    }

    /// Turns θ into Qθ.
    #[inline]
    fn lower(self, x: &mut [T]) {
        let n = x.len();
        for j in 0..n {
            x[j] = self.white_theta(n, j, |i| at(x, i));
        }
        for i in (0..n).rev() {
            x[i] = dot(self.0.get(i * n..=i * n + i).unwrap_or_default(), &x[..=i]);
        }
    }

    /// Turns η into Q⁻¹η, by two substitutions.
    #[inline]
    fn raise(self, x: &mut [T]) {
        let n = x.len();
        for i in 0..n {
            let known = total((0..i).map(|j| at(self.0, i * n + j) * at(x, j)));
            x[i] = (x[i] - known) / at(self.0, i * n + i);
        }
        for j in (0..n).rev() {
            let known = total((j + 1..n).map(|i| at(self.0, i * n + j) * at(x, i)));
            x[j] = (x[j] - known) / at(self.0, j * n + j);
        }
    }

    /// The traces of Q and of Q⁻¹, which bound their eigenvalues.
    #[cfg(feature = "capi")]
    pub fn traces(self, n: usize) -> [T; 2] {
        let mut traces = [T::ZERO; 2];
        for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
            let square = at(self.0, i * n + j) * at(self.0, i * n + j);
            traces[usize::from(j > i)] += square;
            traces[1] += if i == j { T::ONE / square } else { T::ZERO };
        }
        traces
    }
}

impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for Cholesky<'_, T> {}

macro_rules! quadratic {
    ($P:ident to $Dual:ident, $white:ident, $convert:ident) => {
        impl<T: Float, const D: usize, S: Storage<T>> Convex<$P<T, D, S>> for Cholesky<'_, T> {
            fn contains(&self, _: &$P<T, D, S>) -> bool {
                true
            }

            fn value(&self, x: &$P<T, D, S>) -> T {
                let x = x.values();
                half_square((0..x.len()).map(|i| self.$white(x.len(), i, |k| at(x, k))))
            }

            fn gradient(&self, x: &$P<T, D, S>) -> $Dual<T, D, S> {
                let mut gradient = x.blank_dual().load(x.values().iter().copied());
                self.$convert(gradient.values_mut());
                gradient
            }

            fn curvature(
                &self,
                _: &$P<T, D, S>,
                _: &$Dual<T, D, S>,
                v: &$P<T, D, S>,
            ) -> $Dual<T, D, S> {
                self.gradient(v)
            }

            fn gap(&self, a: &$P<T, D, S>, b: &$P<T, D, S>) -> T {
                let (a, b) = (a.values(), b.values());
                half_square((0..a.len()).map(|i| self.$white(a.len(), i, |k| at(a, k) - at(b, k))))
            }

            fn reach(&self, _: &$P<T, D, S>, _: &$P<T, D, S>) -> T {
                T::INFINITY
            }

            fn gradient_change(
                &self,
                from: &$P<T, D, S>,
                _: &$Dual<T, D, S>,
                to: &$P<T, D, S>,
            ) -> $Dual<T, D, S> {
                self.normal(from, to)
            }

            fn admits_three_right_angles(&self, _: &$P<T, D, S>) -> bool {
                false
            }

            fn normal(&self, from: &$P<T, D, S>, to: &$P<T, D, S>) -> $Dual<T, D, S> {
                let chord = to
                    .values()
                    .iter()
                    .zip(from.values())
                    .map(|(&to, &from)| to - from);
                let mut normal = from.blank_dual().load(chord);
                self.$convert(normal.values_mut());
                normal
            }
        }
    };
}

quadratic!(Theta to Eta, white_theta, lower);
quadratic!(Eta to Theta, white_eta, raise);

/// Half the sum of the squares, which is +∞ if it overflows.
#[inline(always)]
fn half_square<T: Float>(entries: impl Iterator<Item = T>) -> T {
    T::INFINITY.min(total(entries.map(|x| x * T::of(0.5) * x)))
}

/// Implements the methods of [`Convex`] on `$P` by those of `self.cholesky(dimension)`.
macro_rules! by_cholesky {
    ($P:ty) => {
        by_cholesky! { @each $P,
            contains(x) -> bool;
            value(x) -> T;
            gradient(x) -> <$P as Coordinates>::Dual;
            curvature(x, gradient: <$P as Coordinates>::Dual, v: $P) -> <$P as Coordinates>::Dual;
            gap(a, b: $P) -> T;
            reach(x, v: $P) -> T;
            gradient_change(from, gradient: <$P as Coordinates>::Dual, to: $P) -> <$P as Coordinates>::Dual;
            admits_three_right_angles(x) -> bool;
            normal(from, to: $P) -> <$P as Coordinates>::Dual;
        }
    };
    (@each $P:ty, $($method:ident($first:ident $(, $name:ident: $type:ty)*) -> $output:ty;)*) => {
        $(fn $method(&self, $first: &$P $(, $name: &$type)*) -> $output {
            self.cholesky($first.values().len()).$method($first $(, $name)*)
        })*
    };
}
pub(crate) use by_cholesky;
