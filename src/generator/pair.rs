//! A convex function paired with its conjugate.

use super::coordinates::Entries;
use super::few::is_few;
use super::{Convex, Coordinates, Vector, check_finite};
use crate::math::{Float, cold, copy};
use crate::{Error, Result};

/// A convex F on the coordinates `P`, with its conjugate G on the other coordinates.
///
/// The methods are written for `P` = [`Theta`](super::Theta). For G, ∇²G and B_G, call them on
/// [`Dual`](super::Dual), whose θ is this generator's η.
///
/// To define a generator, implement [`Convex`] for F and for G, and this trait with an empty body.
/// F must be steep: [`Convex`] says what the solvers need.
/// All of [`geometry`](crate::geometry) then works on it; `examples/own_generator.rs` shows how.
///
/// A wrong length or the wrong coordinates fail to compile:
///
/// ```compile_fail
/// use bregman::{Generator, Theta, Trinoulli};
/// Trinoulli.potential(&Theta::new([0.5, -1.0, 2.0]));
/// ```
///
/// ```compile_fail
/// use bregman::{Eta, Generator, Trinoulli};
/// Trinoulli.potential(&Eta::new([0.5, 0.25]));
/// ```
///
/// # Errors
///
/// Each method refuses a point that is not finite or not in the domain, and gives
/// [`Error::Unrepresentable`] for a result that overflows.
pub trait Generator<P: Coordinates>: Convex<P> + Convex<P::Dual> {
    /// Checks that θ is in the domain.
    #[inline]
    fn check_theta(&self, theta: &P) -> Result<()> {
        check(self, theta)
    }

    /// Checks that η is in the domain.
    #[inline]
    fn check_eta(&self, eta: &P::Dual) -> Result<()> {
        check(self, eta)
    }

    /// F(θ).
    #[inline(always)]
    fn potential(&self, theta: &P) -> Result<P::Real> {
        check(self, theta)?;
        let value = self.value(theta);
        value
            .is_finite()
            .then_some(value)
            .ok_or(Error::Unrepresentable)
    }

    /// η = ∇F(θ). It may underflow to the boundary of its domain, as at θ = ±1000 on the
    /// multinoulli.
    #[inline(always)]
    fn theta_to_eta(&self, theta: &P) -> Result<P::Dual> {
        if self.is_ordinary(theta) {
            return Ok(self.gradient(theta));
        }
        check(self, theta)?;
        self.gradient(theta).finite()
    }

    /// θ = ∇G(η).
    #[inline(always)]
    fn eta_to_theta(&self, eta: &P::Dual) -> Result<P> {
        if self.is_ordinary(eta) {
            return Ok(self.gradient(eta));
        }
        check(self, eta)?;
        let theta = self.gradient(eta).finite()?;
        self.contains(&theta)
            .then_some(theta)
            .ok_or(Error::Unrepresentable)
    }

    /// B_F(θ₁ : θ₂) = F(θ₁) − F(θ₂) − (θ₁ − θ₂)·η₂, which is +∞ if it overflows.
    ///
    /// On the multinoulli this is the *reverse* KL(p₂ : p₁).
    #[inline(always)]
    fn divergence(&self, theta_1: &P, theta_2: &P) -> Result<P::Real> {
        check_all(self, [theta_1, theta_2])?;
        Ok(self.gap(theta_1, theta_2))
    }

    /// ∇²F(θ)·v: the η components of the vector at θ whose θ components are `v`.
    #[inline]
    fn metric(&self, theta: &P, v: &P) -> Result<P::Dual> {
        check(self, theta)?;
        check_finite(v.values())?;
        let v = self.align(theta, v.clone().vector());
        self.curvature(theta, &self.gradient(theta), &v)
            .standard()
            .finite()
    }

    /// The matrix ∇²F(θ). `D` must be the dimension, or the call fails to compile.
    #[inline(always)]
    fn hessian<const D: usize>(&self, theta: &P) -> Result<[[P::Real; D]; D]>
    where
        P: Copy + Into<[P::Real; D]>,
    {
        check(self, theta)?;
        hessian_by_rows(self, theta)
    }
}

/// Checks that `x` is a point of the domain.
#[inline(always)]
pub fn check<P: Coordinates>(f: &(impl Convex<P> + ?Sized), x: &P) -> Result<()> {
    check_all(f, [x]).map(drop)
}

/// Checks that these are points of the domain, and tells whether all are
/// [ordinary](Convex::is_ordinary).
#[inline(always)]
pub fn check_all<P: Coordinates, const N: usize>(
    f: &(impl Convex<P> + ?Sized),
    points: [&P; N],
) -> Result<bool> {
    let mut ordinary = true;
    for x in points {
        ordinary &= f.is_ordinary(x);
    }
    if ordinary {
        return Ok(true);
    }
    for x in points {
        if const { is_few(P::DIMENSION) } {
            cold();
            // A copy, so that the point itself need not leave its registers.
            check_aside(f, &x.clone())?;
        } else {
            check_slowly(f, x)?;
        }
    }
    Ok(false)
}

/// [`check`] on each point, in the least code.
#[inline(always)]
pub fn check_each<P: Coordinates>(f: &(impl Convex<P> + ?Sized), points: &[&P]) -> Result<()> {
    points.iter().try_for_each(|x| check_aside(f, x))
}

#[inline(never)]
fn check_aside<P: Coordinates>(f: &(impl Convex<P> + ?Sized), x: &P) -> Result<()> {
    check_slowly(f, x)
}

#[inline]
fn check_slowly<P: Coordinates>(f: &(impl Convex<P> + ?Sized), x: &P) -> Result<()> {
    check_finite(x.values())?;
    f.contains(x).then_some(()).ok_or(Error::OutsideDomain)
}

/// The Hessian at a point of the domain.
#[inline(always)]
pub fn hessian_by_rows<P: Coordinates, const D: usize>(
    f: &(impl Convex<P> + ?Sized),
    x: &P,
) -> Result<[[P::Real; D]; D]> {
    let gradient = f.gradient(x);
    let mut matrix = [[P::Real::ZERO; D]; D];
    for (i, row) in matrix.iter_mut().enumerate() {
        copy(hessian_row(f, x, &gradient, i)?.values(), row);
    }
    Ok(matrix)
}

/// Row `i` of the Hessian.
#[inline]
pub fn hessian_row<P: Coordinates>(
    f: &(impl Convex<P> + ?Sized),
    x: &P,
    gradient: &P::Dual,
    i: usize,
) -> Result<P::Dual> {
    f.curvature(x, gradient, &f.align(x, x.axis(i)))
        .standard()
        .finite()
}
