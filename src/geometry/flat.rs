//! Hyperplanes in θ.

use super::equations::{Row, check_row, residual};
use super::geodesic::check_distinct;
use crate::generator::{Entries, Vector};
use crate::math::dot;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The θ-flat normal·θ = offset. With `P` = [`Eta`](crate::Eta), the η-flat normal·η = offset.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Flat<P: Coordinates> {
    normal: P::Dual,
    offset: P::Real,
}

impl<P: Coordinates> Flat<P> {
    /// The flat with this equation. A normal pairs with points, so it has the other coordinates'
    /// type.
    ///
    /// # Errors
    ///
    /// A number is not finite, or the normal is zero.
    pub fn new(normal: P::Dual, offset: P::Real) -> Result<Self> {
        check_row((normal.values(), offset))?;
        Ok(Self { normal, offset })
    }

    /// The normal.
    pub fn normal(&self) -> &P::Dual {
        &self.normal
    }

    /// The offset.
    pub fn offset(&self) -> P::Real {
        self.offset
    }

    /// Whether the point meets the equation to the solvers' tolerance, relative to the size of its
    /// terms. Whether it is in the domain is another question: see [`Generator::check_theta`].
    pub fn contains(&self, point: &P) -> bool {
        residual(self.row(), point).is_small()
    }

    pub(super) fn row(&self) -> Row<'_, P::Real> {
        (self.normal.values(), self.offset)
    }

    /// A flat that was computed from valid points.
    #[inline]
    fn computed(normal: P::Dual, offset: P::Real) -> Result<Self> {
        // A normal that is not finite makes the offset so.
        let visible = normal
            .values()
            .iter()
            .any(|x| x.abs() >= P::Real::MIN_POSITIVE);
        (visible && offset.is_finite())
            .then_some(Self { normal, offset })
            .ok_or(Error::Unrepresentable)
    }
}

/// The flat of the points r that give the triangle pqr a right angle at q, with primal edges.
///
/// Its normal is ∇²F(θ_q)(θ_p − θ_q), not rescaled, and its offset is normal·θ_q. Only its points in
/// the domain make triangles: see [`Intersection`](super::Intersection).
///
/// # Errors
///
/// A point is outside the domain, p = q, or the normal overflows or vanishes in this precision.
#[inline]
pub fn right_angle_flat<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<Flat<P>> {
    check_distinct(g, p, q)?;
    let normal = g.normal(q, p).standard();
    let offset = dot(normal.values(), q.values());
    Flat::computed(normal, offset)
}

/// The flat of the points x with B_F(x : a) = B_F(x : b). Its normal is η_b − η_a, so b is the
/// nearer where normal·x exceeds the offset.
///
/// # Errors
///
/// As [`right_angle_flat`].
pub fn bisector<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<Flat<P>> {
    check_distinct(g, a, b)?;
    let eta_a = g.gradient(a).finite()?;
    let normal = g.gradient_change(a, &eta_a, b).standard();
    // The offset is G(η_b) − G(η_a), which cancels for nearby points, and normal·a + B_F(a : b),
    // which cancels for distant ones.
    let (at_a, at_b, gap) = (g.value(&eta_a), g.value(&g.gradient(b)), g.gap(a, b));
    let through_a = dot(normal.values(), a.values());
    let offset = match at_a.abs() + at_b.abs() < through_a.abs() + gap {
        true => at_b - at_a,
        false => through_a + gap,
    };
    Flat::computed(normal.finite()?, offset)
}
