//! The two sides of a construction: on the manifold, or on its dual.

use crate::capi::generator::{Eta, Manifold, Theta};
use crate::geometry::Tangent;
use crate::geometry::engine::solved;
use crate::{Convex, Dual, Error, Float, Generator, Result};

/// Which coordinates a construction is straight in: a `BREGMAN_CONNECTION_*` constant. Points are
/// given and returned in theta for both.
pub type bregman_connection = u32;

/// Geodesics and flats that are straight in theta.
pub const BREGMAN_CONNECTION_PRIMAL: bregman_connection = 0;
/// Geodesics and flats that are straight in eta. The points are first rounded to eta, and one that
/// underflows there gives BREGMAN_ERROR_UNREPRESENTABLE.
pub const BREGMAN_CONNECTION_DUAL: bregman_connection = 1;

/// Runs `$body` with `$side` a [`PrimalSide`] or a [`DualSide`], which have the same methods.
macro_rules! sided {
    ($space:expr, $connection:expr, |$side:ident| $body:block) => {
        match $connection {
            super::BREGMAN_CONNECTION_PRIMAL => {
                let $side = super::connection::PrimalSide::new($space.manifold);
                $body
            }
            super::BREGMAN_CONNECTION_DUAL => {
                let $side = super::connection::DualSide::new($space.manifold);
                $body
            }
            _ => Err(crate::Error::UnknownConstant),
        }
    };
}
pub(super) use sided;

pub(super) struct PrimalSide {
    pub g: Manifold,
}

impl PrimalSide {
    pub fn new(manifold: Manifold) -> Self {
        Self { g: manifold }
    }

    /// A point in this side's coordinates.
    pub fn point<'s, T: Float>(&self, theta: Theta<'s, T>) -> Result<Theta<'s, T>> {
        Ok(theta)
    }

    /// The θ of a point of this side.
    pub fn theta<'s, T: Float>(&self, point: Theta<'s, T>) -> Result<Theta<'s, T>> {
        self.g
            .contains(&point)
            .then_some(point)
            .ok_or(Error::Unrepresentable)
    }

    /// The θ of a point that is known in this side's coordinates and in the others.
    pub fn theta_of_both<'s, T: Float>(
        &self,
        point: Theta<'s, T>,
        _: Eta<'s, T>,
    ) -> Result<Theta<'s, T>> {
        self.theta(point)
    }

    /// A vector of the manifold as one of this side.
    pub fn tangent<'s, T: Float>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v
    }

    /// A vector of this side as one of the manifold.
    pub fn primal<'s, T: Float>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v
    }

    /// This side's divergence, from θ.
    pub fn divergence<'s, T: Float>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.g.divergence(a, b)
    }

    /// Checks that converting a solution to θ has left its residual small.
    pub fn confirm<T: Float>(&self, _residual: impl FnOnce() -> Result<T>) -> Result<()> {
        Ok(())
    }
}

pub(super) struct DualSide {
    pub g: Dual<Manifold>,
}

impl DualSide {
    pub fn new(manifold: Manifold) -> Self {
        Self { g: Dual(manifold) }
    }

    #[inline(never)]
    pub fn point<'s, T: Float>(&self, theta: Theta<'s, T>) -> Result<Eta<'s, T>> {
        self.g.eta_to_theta(&theta)
    }

    #[inline(never)]
    pub fn theta<'s, T: Float>(&self, point: Eta<'s, T>) -> Result<Theta<'s, T>> {
        self.g.0.eta_to_theta(&point)
    }

    pub fn theta_of_both<'s, T: Float>(
        &self,
        point: Eta<'s, T>,
        theta: Theta<'s, T>,
    ) -> Result<Theta<'s, T>> {
        if self.g.contains(&point) {
            self.theta(point)
        } else {
            Ok(theta)
        }
    }

    pub fn tangent<'s, T: Float>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Eta<'s, T>> {
        v.dual()
    }

    pub fn primal<'s, T: Float>(&self, v: Tangent<Eta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v.dual()
    }

    pub fn divergence<'s, T: Float>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.g.0.divergence(b, a)
    }

    pub fn confirm<T: Float>(&self, residual: impl FnOnce() -> Result<T>) -> Result<()> {
        solved(&[residual()?])
            .then_some(())
            .ok_or(Error::Unrepresentable)
    }
}
