//! The quadratic generator.

use core::array;

use super::{Convex, Eta, Generator, Theta, check_finite};
use crate::math::{Float, dot};
use crate::{Error, Result};

/// F(θ) = ½ θᵀQθ, whose B_F is half the squared Mahalanobis distance.
///
/// η = Qθ, and G(η) = ½ ηᵀQ⁻¹η. The metric is constant, so the geometry is Euclid's. Rounding
/// errors grow with the condition number of Q.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mahalanobis<T, const D: usize> {
    /// The lower-triangular L with Q = LLᵀ.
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
        check_finite(q.as_flattened())?;
        let rounding = T::EPSILON * T::from_count(4 * D);
        let mut factor = [[T::ZERO; D]; D];
        for i in 0..D {
            for j in 0..i {
                let scale = q[i][i].abs().sqrt() * q[j][j].abs().sqrt();
                if (q[i][j] - q[j][i]).abs() > rounding * scale {
                    return Err(Error::NotPositiveDefinite);
                }
                factor[i][j] = (q[i][j] - dot(&factor[i], &factor[j])) / factor[j][j];
            }
            let pivot = q[i][i] - dot(&factor[i], &factor[i]);
            let positive = pivot > rounding * q[i][i].abs();
            factor[i][i] = positive
                .then(|| pivot.sqrt())
                .ok_or(Error::NotPositiveDefinite)?;
        }
        Ok(Self { factor })
    }

    fn column(&self, j: usize) -> [T; D] {
        self.factor
            .map(|row| row.get(j).copied().unwrap_or_default())
    }

    /// Lᵀθ, in which the metric is the identity.
    fn whiten_theta(&self, theta: &[T; D]) -> [T; D] {
        array::from_fn(|j| dot(&self.column(j), theta))
    }

    /// L⁻¹η, the same vector.
    fn whiten_eta(&self, eta: &[T; D]) -> [T; D] {
        let mut white = [T::ZERO; D];
        for i in 0..D {
            white[i] = (eta[i] - dot(&self.factor[i], &white)) / self.factor[i][i];
        }
        white
    }

    /// The η of a whitened vector.
    fn colour_eta(&self, white: [T; D]) -> Eta<T, D> {
        Eta {
            values: self.factor.map(|row| dot(&row, &white)),
            implied: T::ZERO,
        }
    }

    /// Its θ.
    fn colour_theta(&self, white: [T; D]) -> Theta<T, D> {
        let mut theta = [T::ZERO; D];
        for i in (0..D).rev() {
            theta[i] = (white[i] - dot(&self.column(i), &theta)) / self.factor[i][i];
        }
        Theta::new(theta)
    }
}

impl<T: Float, const D: usize> Generator<Theta<T, D>> for Mahalanobis<T, D> {}

macro_rules! quadratic {
    ($P:ident to $Dual:ident, $whiten:ident, $colour:ident) => {
        impl<T: Float, const D: usize> Convex<$P<T, D>> for Mahalanobis<T, D> {
            fn contains(&self, _: &$P<T, D>) -> bool {
                true
            }

            fn value(&self, x: &$P<T, D>) -> T {
                let white = self.$whiten(&x.values);
                T::INFINITY.min(dot(&white.map(|x| x * T::of(0.5)), &white))
            }

            fn gradient(&self, x: &$P<T, D>) -> $Dual<T, D> {
                self.$colour(self.$whiten(&x.values))
            }

            fn curvature(&self, _: &$P<T, D>, _: &$Dual<T, D>, v: &$P<T, D>) -> $Dual<T, D> {
                self.gradient(v)
            }

            fn gap(&self, a: &$P<T, D>, b: &$P<T, D>) -> T {
                self.value(&self.chord(b, a))
            }

            fn reach(&self, _: &$P<T, D>, _: &$P<T, D>) -> T {
                T::INFINITY
            }

            fn gradient_change(
                &self,
                from: &$P<T, D>,
                _: &$Dual<T, D>,
                to: &$P<T, D>,
            ) -> $Dual<T, D> {
                self.gradient(&self.chord(from, to))
            }

            fn admits_three_right_angles(&self, _: &$P<T, D>) -> bool {
                false
            }
        }
    };
}

quadratic!(Theta to Eta, whiten_theta, colour_eta);
quadratic!(Eta to Theta, whiten_eta, colour_theta);
