//! The two sides of a construction: on the manifold, or on its dual.

use crate::capi::generator::{Eta, Manifold, Real, Theta};
use crate::geometry::Tangent;
use crate::geometry::engine::solved;
use crate::{Convex, Dual, Error, Generator, Result};

pub(super) use crate::capi::bregman_connection;

/// Runs `$body` with `$side` a [`PrimalSide`] or a [`DualSide`], which have the same methods.
macro_rules! sided {
    ($space:expr, $connection:expr, |$side:ident| $body:block) => {
        match $connection {
            crate::capi::BREGMAN_CONNECTION_PRIMAL => {
                let $side = super::connection::PrimalSide::new($space.manifold);
                $body
            }
            crate::capi::BREGMAN_CONNECTION_DUAL => {
                let $side = super::connection::DualSide::new($space.manifold);
                $body
            }
            _ => Err(crate::Error::UnknownConstant),
        }
    };
}
pub(super) use sided;

pub(super) struct PrimalSide<T: Real> {
    pub g: Manifold<T>,
}

impl<T: Real> PrimalSide<T> {
    pub fn new(manifold: Manifold<T>) -> Self {
        Self { g: manifold }
    }

    /// A point in this side's coordinates.
    pub fn point<'s>(&self, theta: Theta<'s, T>) -> Result<Theta<'s, T>> {
        Ok(theta)
    }

    /// The θ of a point of this side.
    pub fn theta<'s>(&self, point: Theta<'s, T>) -> Result<Theta<'s, T>> {
        self.g
            .contains(&point)
            .then_some(point)
            .ok_or(Error::Unrepresentable)
    }

    /// A vector of the manifold as one of this side.
    pub fn tangent<'s>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v
    }

    /// A vector of this side as one of the manifold.
    pub fn primal<'s>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v
    }

    /// This side's divergence, from θ.
    pub fn divergence<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.g.divergence(a, b)
    }

    /// Checks that converting a solution to θ has left its residual small.
    pub fn confirm(&self, _residual: impl FnOnce() -> Result<T>) -> Result<()> {
        Ok(())
    }
}

pub(super) struct DualSide<T: Real> {
    pub g: Dual<Manifold<T>>,
}

impl<T: Real> DualSide<T> {
    pub fn new(manifold: Manifold<T>) -> Self {
        Self { g: Dual(manifold) }
    }

    #[inline(never)]
    pub fn point<'s>(&self, theta: Theta<'s, T>) -> Result<Eta<'s, T>> {
        self.g.eta_to_theta(&theta)
    }

    #[inline(never)]
    pub fn theta<'s>(&self, point: Eta<'s, T>) -> Result<Theta<'s, T>> {
        self.g.0.eta_to_theta(&point)
    }

    pub fn tangent<'s>(&self, v: Tangent<Theta<'s, T>>) -> Tangent<Eta<'s, T>> {
        v.dual()
    }

    pub fn primal<'s>(&self, v: Tangent<Eta<'s, T>>) -> Tangent<Theta<'s, T>> {
        v.dual()
    }

    pub fn divergence<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.g.0.divergence(b, a)
    }

    pub fn confirm(&self, residual: impl FnOnce() -> Result<T>) -> Result<()> {
        solved(&[residual()?])
            .then_some(())
            .ok_or(Error::Unrepresentable)
    }
}
