//! The distributions on D + 1 classes.

mod classes;
mod far_gap;
mod few_eta;
mod few_theta;
mod kernels;
mod log_partition;
mod negative_entropy;
pub(crate) mod probabilities;

pub use self::classes::Classes;
use super::coordinates::Storage;
use super::few::{FEW, is_few, pack};
use super::pair::{check, hessian_by_rows};
use super::{Convex, Coordinates, Eta, Generator, Theta};
use crate::Result;
use crate::math::{Float, greatest, position};

/// F(θ) = ln(1 + Σ e^θᵢ): the distributions on D + 1 classes, with θᵢ the log-odds of class i
/// against the last.
///
/// η holds the first D probabilities, and G(η) is minus the entropy. B_G(η₁ : η₂) is KL(p₁ : p₂),
/// and B_F(θ₁ : θ₂) is the reverse, KL(p₂ : p₁).
///
/// ```
/// use bregman::{Generator, Trinoulli};
///
/// let theta = Trinoulli.probabilities_to_theta(&[0.7_f64, 0.2, 0.1])?;
/// let [first, _, last] = Trinoulli.theta_to_probabilities(&theta)?;
/// assert!((first - 0.7).abs() < 1e-15 && (last - 0.1).abs() < 1e-15);
/// assert!((Trinoulli.potential(&theta)? - 10_f64.ln()).abs() < 1e-15);
/// # Ok::<(), bregman::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Multinoulli<const D: usize>;

/// The multinoulli on two classes.
pub type Bernoulli = Multinoulli<1>;
/// The multinoulli on three classes.
pub type Trinoulli = Multinoulli<2>;

/// The multinoulli on two classes.
#[expect(
    non_upper_case_globals,
    reason = "it reads as the unit struct that it is"
)]
pub const Bernoulli: Bernoulli = Multinoulli;
/// The multinoulli on three classes.
#[expect(
    non_upper_case_globals,
    reason = "it reads as the unit struct that it is"
)]
pub const Trinoulli: Trinoulli = Multinoulli;

impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for Multinoulli<D> {
    #[inline(always)]
    fn theta_to_eta(&self, theta: &Theta<T, D, S>) -> Result<Eta<T, D, S>> {
        if const { is_few(D) } && few_theta::is_ordinary(theta) {
            return Ok(pack(few_theta::probabilities(theta), theta.blank_dual()));
        }
        check(self, theta)?;
        Ok(self.gradient(theta))
    }

    #[inline(always)]
    fn hessian<const N: usize>(&self, theta: &Theta<T, D, S>) -> Result<[[T; N]; N]> {
        check(self, theta)?;
        match const { is_few(D) } {
            true => Ok(few_theta::hessian(theta)),
            false => hessian_by_rows(self, theta),
        }
    }
}

/// The likeliest class of a point, in either coordinates.
///
/// Its probability may round to 1, so no formula takes a difference of it. Vectors in θ are
/// shifted to be 0 there, and vectors in η take its entry as minus the sum of the others.
#[derive(Clone, Copy)]
struct Top(usize);

impl Top {
    /// Its coordinate.
    #[inline(always)]
    fn greatest<P: Coordinates>(x: &P) -> P::Real {
        match x.values() {
            few if few.len() <= FEW => few.iter().fold(x.implied(), |most, &x| most.max(x)),
            many => greatest(many).max(x.implied()),
        }
    }

    #[inline(always)]
    fn of<P: Coordinates>(x: &P) -> Self {
        if const { is_few(P::DIMENSION) } {
            let mut top = (usize::MAX, x.implied());
            for (i, &x) in x.values().iter().enumerate().rev() {
                top = if x >= top.1 { (i, x) } else { top };
            }
            return Self(top.0);
        }
        Self(position(x.values(), Self::greatest(x)).unwrap_or(usize::MAX))
    }

    #[inline(always)]
    fn entry<P: Coordinates>(self, x: &P) -> P::Real {
        // An index would send a few values from their registers to memory.
        if const { is_few(P::DIMENSION) } {
            let values = x.values().iter().enumerate();
            return values.fold(
                x.implied(),
                |entry, (i, &x)| if i == self.0 { x } else { entry },
            );
        }
        x.values().get(self.0).copied().unwrap_or(x.implied())
    }

    #[inline(always)]
    fn set<P: Coordinates>(self, x: &mut P, entry: P::Real) {
        match x.values_mut().get_mut(self.0) {
            Some(slot) => *slot = entry,
            None => x.set_implied(entry),
        }
    }
}
