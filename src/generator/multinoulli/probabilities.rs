//! Between the multinoulli's coordinates and its probabilities λ = (η₁, …, η_D, η₀).

use super::{Classes, Multinoulli, few_eta, few_theta};
use crate::divergence::with_last;
use crate::generator::few::{are_ordinary_magnitudes, is_few};
use crate::generator::kernels::LogarithmOver;
use crate::generator::{Coordinates, Eta, Generator, Theta, Vector, check_finite};
use crate::math::{Float, Sum, all, copy, map};
use crate::{Error, Result};

/// The probabilities are a plain array of `N` = D + 1 [`Classes`].
impl<const D: usize> Multinoulli<D> {
    /// The θ of these probabilities or counts.
    ///
    /// # Errors
    ///
    /// A weight is not finite, is negative, or is 0 and so outside the domain.
    #[inline(always)]
    pub fn probabilities_to_theta<T: Float, const N: usize>(
        &self,
        weights: &[T; N],
    ) -> Result<Theta<T, D>>
    where
        Self: Classes<N>,
    {
        let mut theta = [T::ZERO; D];
        // ∇G takes only ratios, so it needs no normalised η.
        if const { is_few(D) } && are_ordinary_magnitudes(weights, 1.0) {
            copy(weights, &mut theta);
            let (values, implied) = (theta, weights[D]);
            return Ok(few_eta::gradient(&Eta::<T, D> { values, implied }));
        }
        to_theta(weights, &mut theta)?;
        Ok(Theta::new(theta))
    }

    /// The η of these probabilities or counts, which are normalised.
    ///
    /// # Errors
    ///
    /// As [`probabilities_to_theta`](Self::probabilities_to_theta).
    #[inline(always)]
    pub fn probabilities_to_eta<T: Float, const N: usize>(
        &self,
        weights: &[T; N],
    ) -> Result<Eta<T, D>>
    where
        Self: Classes<N>,
    {
        let mut values = [T::ZERO; D];
        let implied = to_eta(weights, &mut values)?;
        Ok(Eta { values, implied })
    }

    /// The probabilities at θ.
    ///
    /// # Errors
    ///
    /// θ is not finite.
    #[inline(always)]
    pub fn theta_to_probabilities<T: Float, const N: usize>(
        &self,
        theta: &Theta<T, D>,
    ) -> Result<[T; N]>
    where
        Self: Classes<N>,
    {
        let mut out = [T::ZERO; N];
        if const { is_few(D) } {
            let eta = self.theta_to_eta(theta)?;
            copy(eta.values(), &mut out)[D] = eta.implied;
            return Ok(out);
        }
        from_theta(theta.values(), &mut out, with_last::softmax)?;
        Ok(out)
    }

    /// The logarithms of the probabilities at θ, also where those underflow.
    ///
    /// # Errors
    ///
    /// θ is not finite.
    #[inline(always)]
    pub fn theta_to_log_probabilities<T: Float, const N: usize>(
        &self,
        theta: &Theta<T, D>,
    ) -> Result<[T; N]>
    where
        Self: Classes<N>,
    {
        let mut out = [T::ZERO; N];
        if const { is_few(D) } && few_theta::is_ordinary(theta) {
            copy(&few_theta::log_probabilities(theta), &mut out);
            return Ok(out);
        }
        from_theta(theta.values(), &mut out, with_last::log_softmax)?;
        Ok(out)
    }

    /// The probabilities at η, which may lie on the boundary.
    ///
    /// # Errors
    ///
    /// η is not finite, or is outside the closed simplex.
    #[inline(always)]
    pub fn eta_to_probabilities<T: Float, const N: usize>(&self, eta: &Eta<T, D>) -> Result<[T; N]>
    where
        Self: Classes<N>,
    {
        let mut out = [T::ZERO; N];
        from_eta(eta, &mut out)?;
        Ok(out)
    }
}

/// Gives the last weight.
fn check_positive<T: Float>(weights: &[T]) -> Result<T> {
    check_finite(weights)?;
    match weights.last() {
        Some(&last) if all(weights, |w| w > T::ZERO) => Ok(last),
        _ if all(weights, |w| w >= T::ZERO) => Err(Error::OutsideDomain),
        _ => Err(Error::Negative),
    }
}

pub fn to_theta<T: Float>(weights: &[T], theta: &mut [T]) -> Result<()> {
    let last = check_positive(weights)?;
    map(LogarithmOver(last), copy(weights, theta));
    Ok(())
}

/// Gives η₀.
pub fn to_eta<T: Float>(weights: &[T], eta: &mut [T]) -> Result<T> {
    let last = check_positive(weights)?;
    let mut sum = Sum::of(weights.iter().copied());
    let mut scale = T::ONE;
    if !sum.is_finite() {
        scale = T::of(0.5 / crate::MAX_LENGTH as f64);
        sum = Sum::of(weights.iter().map(|&w| w * scale));
    }
    eta.iter_mut()
        .zip(weights)
        .for_each(|(out, &w)| *out = w * scale / sum);
    Ok(last * scale / sum)
}

/// `normalise` is the softmax or its logarithm.
#[inline]
pub fn from_theta<T: Float>(
    theta: &[T],
    out: &mut [T],
    normalise: impl Fn(&[T], T, &mut [T]) -> Result<T>,
) -> Result<()> {
    check_finite(theta)?;
    let (last, first) = out.split_last_mut().ok_or(Error::Empty)?;
    *last = normalise(theta, T::ZERO, first)?;
    Ok(())
}

pub fn from_eta<P: Coordinates>(eta: &P, out: &mut [P::Real]) -> Result<()> {
    check_finite(eta.values())?;
    if !eta.entries().all(|p| p >= P::Real::ZERO) {
        return Err(Error::OutsideDomain);
    }
    out.iter_mut()
        .zip(eta.entries())
        .for_each(|(out, p)| *out = p);
    Ok(())
}
