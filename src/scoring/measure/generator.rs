//! The Bregman divergence of any convex F, in either of a generator's coordinates.
//!
//! With y = ∇F(r), B_F(x : r) = F(x) − x·y + (r·y − F(r)), so the weights are −y and the bias is
//! r·y − F(r). The products have both signs, and |x|·|y| bounds the sum of their magnitudes. The
//! centroid is the mean, whatever F is.

use core::marker::PhantomData;

use super::means::Arithmetic;
use super::survey::total_limit;
use super::{AsMeasure, Mean, QueryTerms, Rules, Summary, Transformed};
use crate::math::{Float, Times, copy, dot};
use crate::scoring::table::Column;
use crate::{Convex, Coordinates, Error, Eta, Generator, Result, Theta};

/// A generator's B_F(query : reference), as a measure on arrays of θ.
///
/// ```
/// use bregman::Mahalanobis;
/// use bregman::scoring::{Codebook, OnTheta};
///
/// let generator = Mahalanobis::new([[100.0, 0.0], [0.0, 1.0]])?;
/// let book = Codebook::new(OnTheta(generator), [[1.0, 0.0], [0.0, -3.0]])?;
/// assert_eq!(book.nearest(&[0.0, 0.0])?.index, 1);
/// # Ok::<(), bregman::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct OnTheta<G>(pub G);

/// A generator's B_G(query : reference), as a measure on arrays of η. On the same points in θ that
/// is B_F(reference : query), the reverse of [`OnTheta`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct OnEta<G>(pub G);

/// A convex function on slices of its dimension.
pub trait Surface<T> {
    /// Checks that `x` is a point of the domain.
    fn check(&self, x: &[T]) -> Result<()>;
    /// The divergence between two points of the domain.
    fn gap(&self, a: &[T], b: &[T]) -> T;
    /// Calls back with the value and the gradient at a point of the domain, if it can.
    fn tangent(&self, x: &[T], take: impl FnOnce(T, &[T]));
}

/// The measure of a [`Surface`].
#[repr(transparent)]
pub struct Generated<S>(pub S);

impl<T: Float, S: Surface<T>> Rules<T> for Generated<S> {
    fn divergence(&self, query: &[T], reference: &[T]) -> Result<T> {
        self.0.check(query)?;
        self.0.check(reference)?;
        Ok(self.gap(query, reference))
    }

    fn query_terms(&self, query: &[T]) -> Result<QueryTerms<T>> {
        self.0.check(query)?;
        let reach = length(query);
        Ok(QueryTerms {
            screened: reach <= total_limit(),
            transformed: Transformed::Nothing,
            total: T::ONE,
            scale: T::ONE,
            level: T::ZERO,
            reach,
            magnitude: T::ONE / total_limit(),
        })
    }

    fn prepare(&self, reference: &[T], weights: &mut Column<T>) -> Result<Option<Summary<T>>> {
        self.0.check(reference)?;
        let mut summary = None;
        self.0.tangent(reference, |value, gradient| {
            let slope = length(gradient);
            let magnitude = length(reference) * slope + value.abs();
            if slope <= total_limit() && magnitude <= total_limit::<T>() * total_limit() {
                weights.write_images(gradient, Times(-T::ONE));
                summary = Some(Summary {
                    bias: dot(reference, gradient) - value,
                    slope,
                    magnitude,
                });
            }
        });
        Ok(summary)
    }

    fn absorb(&self, frame: &[T], _: Option<T>, mean: Mean<T>) {
        mean.blend(Arithmetic::of_reals(), frame);
    }

    /// The domain is convex, so only rounding can take a mean out of it.
    fn centre(&self, mean: &[T], centroid: &mut [T]) -> Result<()> {
        self.0.check(mean).or(Err(Error::Unrepresentable))?;
        copy(mean, centroid);
        Ok(())
    }

    fn separation(&self, point: &[T], centroid: &[T]) -> T {
        self.gap(point, centroid).min(T::MAX)
    }
}

impl<S> Generated<S> {
    /// The divergence, with +∞ for the NaN of terms that overflow.
    #[inline(always)]
    fn gap<T: Float>(&self, a: &[T], b: &[T]) -> T
    where
        S: Surface<T>,
    {
        T::INFINITY.min(self.0.gap(a, b))
    }
}

/// At least the Euclidean length, though every square may have underflowed.
#[inline(never)]
fn length<T: Float>(x: &[T]) -> T {
    (dot(x, x) + T::from_count(x.len()) * T::MIN_POSITIVE).sqrt()
}

/// A generator in the coordinates `P`.
struct Side<'a, G, P>(&'a G, PhantomData<P>);

macro_rules! side {
    ($Measure:ident, $P:ident, $check:ident) => {
        impl<T: Float, const N: usize, G: Generator<Theta<T, N>>> AsMeasure<T, N> for $Measure<G> {
            #[inline(always)]
            fn with_rules<R>(&self, call: impl FnOnce(&dyn Rules<T>) -> R) -> R {
                call(&Generated(Side(&self.0, PhantomData::<$P<T, N>>)))
            }
        }

        impl<T: Float, const N: usize, G: Generator<Theta<T, N>>> Surface<T>
            for Side<'_, G, $P<T, N>>
        {
            fn check(&self, x: &[T]) -> Result<()> {
                self.0.$check(&$P::new(array(x)))
            }

            fn gap(&self, a: &[T], b: &[T]) -> T {
                Convex::<$P<T, N>>::gap(self.0, &$P::new(array(a)), &$P::new(array(b)))
            }

            fn tangent(&self, x: &[T], take: impl FnOnce(T, &[T])) {
                let x = $P::<T, N>::new(array(x));
                take(self.0.value(&x), self.0.gradient(&x).values());
            }
        }
    };
}
side!(OnTheta, Theta, check_theta);
side!(OnEta, Eta, check_eta);

#[inline(always)]
fn array<T: Float, const N: usize>(x: &[T]) -> [T; N] {
    x.first_chunk().copied().unwrap_or([T::NAN; N])
}
