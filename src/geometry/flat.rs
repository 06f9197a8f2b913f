//! Hyperplanes in θ.

use super::edge::Edge;
use super::equations::{Row, check_row, residual};
use super::geodesic::why_degenerate;
use super::paired::convert;
use crate::generator::{Entries, Vector, add_up, check_all, check_each, is_few, unpack};
use crate::math::{Lanes, cold, dot, tiny};
use crate::{Coordinates, Float, Generator, Result};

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

    /// A flat that was computed from two points of the domain.
    #[inline(always)]
    fn computed<Q: Coordinates>(normal: P::Dual, offset: P::Real, from: [&Q; 2]) -> Result<Self> {
        // A normal that is not finite makes the offset so.
        let mut entries = normal.values().iter();
        if entries.any(|x| x.abs() >= P::Real::MIN_POSITIVE) && offset.is_finite() {
            return Ok(Self { normal, offset });
        }
        cold();
        Err(why_degenerate(from[0], from[1]))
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
#[inline(always)]
pub fn right_angle_flat<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<Flat<P>> {
    if let Some(flat) = ordinary_flat(g, p, q) {
        return Ok(flat);
    }
    if const { is_few(P::DIMENSION) } {
        // Copies, so that the points themselves need not leave their registers.
        cold();
        return careful_flat(g, &p.clone(), &q.clone());
    }
    careful_flat(g, p, q)
}

/// The first try, for a few ordinary coordinates. All that can go wrong is that the normal vanishes.
#[inline(always)]
pub fn ordinary_flat<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<Flat<P>> {
    if const { !is_few(P::DIMENSION) } || !(g.is_ordinary(p) & g.is_ordinary(q)) {
        return None;
    }
    let normal = g.normal(q, p).standard();
    let (entries, at) = (unpack(&normal), unpack(q));
    let offset = add_up!(i < P::DIMENSION, entries[i] * at[i]).total();
    let vanishes = add_up!(i < P::DIMENSION, entries[i].abs()).below(tiny());
    (!vanishes).then_some(Flat { normal, offset })
}

#[inline]
pub fn careful_flat<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<Flat<P>> {
    check_each(g, &[p, q])?;
    let normal = g.normal(q, p).standard();
    let offset = dot(normal.values(), q.values());
    Flat::computed(normal, offset, [p, q])
}

/// The η-flat of the points r that give the triangle pqr a right angle at q, with dual edges, for
/// points that are given in θ. Its normal is ∇²G(η_q)(η_p − η_q), and its offset is normal·η_q.
///
/// # Errors
///
/// As [`right_angle_flat`], or q is beyond the range of η.
pub fn dual_right_angle_flat<P: Coordinates>(
    g: &impl Generator<P>,
    p: &P,
    q: &P,
) -> Result<Flat<P::Dual>> {
    check_all(g, [p, q])?;
    let eta = convert(g, q)?;
    let normal = Edge::dual(g, q, &eta, p).theta.standard();
    let offset = dot(normal.values(), eta.values());
    Flat::computed(normal, offset, [p, q])
}

/// The flat of the points x with B_F(x : a) = B_F(x : b). Its normal is η_b − η_a, so b is the
/// nearer where normal·x exceeds the offset.
///
/// # Errors
///
/// As [`right_angle_flat`].
#[inline]
pub fn bisector<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<Flat<P>> {
    check_all(g, [a, b])?;
    let eta_a = g.gradient(a).finite()?;
    let normal = g.gradient_change(a, &eta_a, b).standard().finite()?;
    let through_b = terms(&normal, [a, b]);
    let offset = difference(through_b, g.gap(b, a), || {
        [g.value(&eta_a), g.value(&g.gradient(b))]
    });
    Flat::computed(normal, offset, [a, b])
}

/// The η-flat of the points x with B_F(a : x) = B_F(b : x), for points that are given in θ. Its
/// normal is θ_b − θ_a, so b is the nearer where normal·η exceeds the offset.
///
/// # Errors
///
/// As [`right_angle_flat`].
pub fn dual_bisector<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<Flat<P::Dual>> {
    check_all(g, [a, b])?;
    let normal = b.minus(a).standard().finite()?;
    let through_b = terms(&normal, [&g.gradient(a), &g.gradient(b)]);
    let offset = difference(through_b, g.gap(a, b), || [g.value(a), g.value(b)]);
    Flat::computed(normal, offset, [a, b])
}

/// normal·b, and the least that the magnitudes of the terms of normal·x add up to between a and b,
/// unless a coordinate passes through 0.
#[inline(always)]
fn terms<P: Coordinates>(normal: &P::Dual, [a, b]: [&P; 2]) -> [P::Real; 2] {
    let entries = normal
        .values()
        .iter()
        .zip(a.values().iter().zip(b.values()));
    let least = entries.map(|(n, (a, b))| n.abs() * a.abs().min(b.abs()));
    [
        dot(normal.values(), b.values()),
        least.fold(P::Real::ZERO, |sum, term| sum + term),
    ]
}

/// A bisector's offset, which is both `through_b` − `gap` and the second of two `potentials` less
/// the first. The one may cancel for distant points, and the other does for nearby ones.
#[inline(always)]
fn difference<T: Float>(
    [through_b, least]: [T; 2],
    gap: T,
    potentials: impl FnOnce() -> [T; 2],
) -> T {
    let offset = through_b - gap;
    if gap <= (offset.abs() + least) * T::of(4.0) && offset.is_finite() {
        return offset;
    }
    let [at_a, at_b] = potentials();
    match at_a.abs() + at_b.abs() < through_b.abs() + gap {
        true => at_b - at_a,
        false => offset,
    }
}
