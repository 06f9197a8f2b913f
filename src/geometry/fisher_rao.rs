//! The length of the shortest path in the metric.

use super::bhattacharyya;
use crate::generator::Storage;
use crate::math::{Lanes, Pass, Ratio, sum};
use crate::{Coordinates, Float, Generator, ItakuraSaito, Multinoulli, Result, Theta};

/// A generator whose Riemannian distance has a closed form.
pub trait FisherRao<P: Coordinates>: Generator<P> {
    /// The Fisher–Rao distance, which keeps its relative accuracy near a = b.
    ///
    /// # Errors
    ///
    /// A point is outside the domain.
    fn fisher_rao(&self, a: &P, b: &P) -> Result<P::Real>;
}

/// 2 arccos Σ √(p_a p_b).
impl<T: Float, const D: usize, S: Storage<T>> FisherRao<Theta<T, D, S>> for Multinoulli<D> {
    fn fisher_rao(&self, a: &Theta<T, D, S>, b: &Theta<T, D, S>) -> Result<T> {
        let deficit = (-bhattacharyya(self, a, b)?).exp_m1().abs();
        Ok(crate::histogram::arc(deficit))
    }
}

/// √Σ ln²(aᵢ/bᵢ).
impl<T: Float, const D: usize, S: Storage<T>> FisherRao<Theta<T, D, S>> for ItakuraSaito<D> {
    fn fisher_rao(&self, a: &Theta<T, D, S>, b: &Theta<T, D, S>) -> Result<T> {
        self.check_theta(a)?;
        self.check_theta(b)?;
        Ok(sum(SquaredLogarithms, a.values(), b.values())[0].sqrt())
    }
}

#[derive(Clone, Copy)]
struct SquaredLogarithms;

impl<T> Pass<T, 1> for SquaredLogarithms {
    #[inline(always)]
    fn terms<L: Lanes>(self, a: L, b: L) -> [L; 1] {
        let ln = Ratio::of_any(a, b).ln();
        [ln * ln]
    }
}
