//! The quadratic generator.

use super::{Cholesky, Convex, Coordinates, Eta, Generator, Theta, by_cholesky};
use crate::Result;
use crate::math::Float;

/// F(θ) = ½ θᵀQθ, whose B_F is half the squared Mahalanobis distance.
///
/// η = Qθ, and G(η) = ½ ηᵀQ⁻¹η. The metric is constant, so the geometry is Euclid's. Rounding
/// errors grow with the condition number of Q.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mahalanobis<T, const D: usize> {
    /// The entries of a [`Cholesky`].
    pub(super) factor: [[T; D]; D],
}

impl<T: Float, const D: usize> Mahalanobis<T, D> {
    /// The generator of the matrix `q`.
    ///
    /// # Errors
    ///
    /// An entry is not finite, or the matrix is not symmetric and positive definite to within
    /// rounding.
    pub fn new(q: [[T; D]; D]) -> Result<Self> {
        let mut factor = [[T::ZERO; D]; D];
        Cholesky::factorise(q.as_flattened(), D, factor.as_flattened_mut())?;
        Ok(Self { factor })
    }

    fn cholesky(&self, _dimension: usize) -> Cholesky<'_, T> {
        Cholesky(self.factor.as_flattened())
    }
}

impl<T: Float, const D: usize> Generator<Theta<T, D>> for Mahalanobis<T, D> {}

impl<T: Float, const D: usize> Convex<Theta<T, D>> for Mahalanobis<T, D> {
    by_cholesky!(Theta<T, D>);
}

impl<T: Float, const D: usize> Convex<Eta<T, D>> for Mahalanobis<T, D> {
    by_cholesky!(Eta<T, D>);
}
