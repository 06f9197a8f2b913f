//! The Gaussians with a diagonal covariance.

mod log_partition;
mod negative_entropy;
mod separation;

use super::coordinates::Storage;
use super::vector::each;
use super::{Coordinates, Generator, Theta, check_finite};
use crate::math::{Float, all};
use crate::{Error, Result};

pub(crate) use separation::mean_difference;

/// The Gaussians on D/2 independent features, each with a mean μ and a variance σ².
///
/// θ holds every μ/σ² and then every −1/2σ². η holds every μ and then every μ² + σ². F is the
/// log-partition function Σ μ²/2σ² + ½ ln σ², and G is minus the entropy, both up to a constant.
/// As on the multinoulli, B_F(θ₁ : θ₂) is the reverse, KL(p₂ : p₁).
///
/// ```
/// use bregman::geometry::{FisherRao, bhattacharyya};
/// use bregman::{Gaussian, Generator};
///
/// let g = Gaussian::<4>; // two features
/// let p = g.normal_to_theta(&[0.0, 5.0], &[1.0, 4.0])?;
/// let q = g.normal_to_theta(&[1.0, 5.0], &[1.0, 4.0])?;
/// assert_eq!(g.divergence(&q, &p)?, 0.5_f32); // KL(p : q)
/// assert!((bhattacharyya(&g, &p, &q)? - 0.125).abs() < 1e-6);
/// assert!((g.fisher_rao(&p, &q)? - 0.980258).abs() < 1e-5);
/// assert_eq!(g.theta_to_normal(&q)?, ([1.0, 5.0], [1.0, 4.0]));
/// # Ok::<(), bregman::Error>(())
/// ```
///
/// The domain is the θ whose means and variances the type can hold. η holds a variance only to an
/// ulp of μ², so centre a feature whose mean is many deviations from 0 before a dual construction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Gaussian<const D: usize>;

impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for Gaussian<D> {}

impl<const D: usize> Gaussian<D> {
    /// The θ of these means and variances. `N` must be D/2, or the call fails to compile:
    ///
    /// ```compile_fail
    /// let _ = bregman::Gaussian::<2>.normal_to_theta(&[0.0_f32; 2], &[1.0; 2]);
    /// ```
    ///
    /// # Errors
    ///
    /// A number is not finite, a variance is not positive, or θ is beyond the type's range.
    pub fn normal_to_theta<T: Float, const N: usize>(
        &self,
        means: &[T; N],
        variances: &[T; N],
    ) -> Result<Theta<T, D>> {
        const { assert!(D == 2 * N, "Gaussian<D> has D/2 features") };
        let mut theta = [T::ZERO; D];
        normal_to_theta(means, variances, &mut theta)?;
        Ok(Theta::new(theta))
    }

    /// The means and the variances. `N` must be D/2, or the call fails to compile.
    ///
    /// # Errors
    ///
    /// θ is outside the domain.
    pub fn theta_to_normal<T: Float, const N: usize>(
        &self,
        theta: &Theta<T, D>,
    ) -> Result<([T; N], [T; N])> {
        const { assert!(D == 2 * N, "Gaussian<D> has D/2 features") };
        let (mut means, mut variances) = ([T::ZERO; N], [T::ZERO; N]);
        theta_to_normal(theta.values(), &mut means, &mut variances)?;
        Ok((means, variances))
    }
}

/// [`Gaussian::normal_to_theta`] for n means, n variances and 2n coordinates.
pub(crate) fn normal_to_theta<T: Float>(
    means: &[T],
    variances: &[T],
    theta: &mut [T],
) -> Result<()> {
    check_finite(means)?;
    check_finite(variances)?;
    if !all(variances, |variance| variance > T::ZERO) {
        return Err(Error::OutsideDomain);
    }
    let natural = means.iter().zip(variances).map(|(&m, &v)| natural([m, v]));
    if !natural.clone().all(is_natural) {
        return Err(Error::Unrepresentable);
    }
    write(theta, natural);
    Ok(())
}

/// [`Gaussian::theta_to_normal`] for 2n coordinates, n means and n variances.
pub(crate) fn theta_to_normal<T: Float>(
    theta: &[T],
    means: &mut [T],
    variances: &mut [T],
) -> Result<()> {
    check_finite(theta)?;
    if !features(theta).all(is_natural) {
        return Err(Error::OutsideDomain);
    }
    let outputs = means.iter_mut().zip(variances).zip(features(theta));
    each(outputs, |((m, v), theta)| [*m, *v] = normal(theta));
    Ok(())
}

/// The θ of one feature's mean and variance.
#[inline(always)]
fn natural<T: Float>([mean, variance]: [T; 2]) -> [T; 2] {
    [mean / variance, T::of(-0.5) / variance]
}

/// The mean and variance of one feature's θ.
#[inline(always)]
fn normal<T: Float>([linear, square]: [T; 2]) -> [T; 2] {
    [T::of(-0.5) * (linear / square), T::of(-0.5) / square]
}

/// Whether one feature's θ has a positive variance, and leaves room to subtract two means.
#[inline(always)]
fn is_natural<T: Float>([linear, square]: [T; 2]) -> bool {
    let room = (square * (T::MAX * T::of(-0.25))).min(T::MAX);
    (square <= -T::MIN_POSITIVE) & (square >= -T::MAX) & (linear.abs() <= room)
}

/// The coordinates that go with x, and those that go with x².
#[inline(always)]
fn halves<T>(values: &[T]) -> (&[T], &[T]) {
    values.split_at(values.len() / 2)
}

/// The two coordinates of each feature.
#[inline(always)]
pub(crate) fn features<T: Copy>(values: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    let (first, second) = halves(values);
    first.iter().zip(second).map(|(&a, &b)| [a, b])
}

/// The inverse of [`features`].
#[inline(always)]
fn write<T>(values: &mut [T], features: impl Iterator<Item = [T; 2]>) {
    let (first, second) = values.split_at_mut(values.len() / 2);
    let outputs = first.iter_mut().zip(second).zip(features);
    each(outputs, |((a, b), feature)| [*a, *b] = feature);
}

/// Coordinates dual to those of `x`, from two for each feature.
#[inline(always)]
fn dual_of<P: Coordinates>(x: &P, features: impl Iterator<Item = [P::Real; 2]>) -> P::Dual {
    use super::Entries;
    let mut dual = x.blank_dual();
    write(dual.values_mut(), features);
    dual
}
