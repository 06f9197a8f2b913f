//! Normals made orthonormal in the metric at a point.
//!
//! The metric's eigenvalues span more than the digits of an `f32` as soon as one class is rare, so
//! no solver forms a Gram matrix.

use heapless::Vec;

use super::Paired;
use crate::generator::{Entries, Vector};
use crate::{Coordinates, Float};

/// The equations normal·step = shortfall on a step from one point, at most `K` of them.
pub struct Basis<'a, P: Coordinates, G, const K: usize> {
    g: &'a G,
    theta: &'a P,
    eta: &'a P::Dual,
    equations: Vec<(P::Dual, P::Real), K>,
}

impl<'a, P: Coordinates, G: Paired<P>, const K: usize> Basis<'a, P, G, K> {
    /// No equations yet, at the point with these coordinates.
    #[inline(always)]
    pub fn new(g: &'a G, theta: &'a P, eta: &'a P::Dual) -> Self {
        Self {
            g,
            theta,
            eta,
            equations: Vec::new(),
        }
    }

    /// The θ components of the vector with these aligned η components.
    #[inline(always)]
    pub fn raise(&self, normal: &P::Dual) -> P {
        self.g.curvature(self.eta, self.theta, normal)
    }

    /// Adds an equation. `None` if nothing of its normal is left beside the others.
    #[inline(always)]
    pub fn push(&mut self, normal: P::Dual, shortfall: P::Real) -> Option<()> {
        let (normal, shortfall, square) = self.reject(self.g.align(self.eta, normal), shortfall);
        if !(square >= P::Real::MIN_POSITIVE && square.is_finite()) {
            return None;
        }
        let scale = P::Real::ONE / square.sqrt();
        self.equations
            .push((normal.map(|x| x * scale), shortfall * scale))
            .ok()
    }

    /// What is left of an equation beside the others, and its squared length. Gram–Schmidt repeats
    /// while it cancels.
    #[inline(always)]
    fn reject(&self, mut normal: P::Dual, mut shortfall: P::Real) -> (P::Dual, P::Real, P::Real) {
        let mut square = P::Real::ZERO;
        for _ in 0..5 {
            let raised = self.raise(&normal);
            let whole = raised.pair(&normal);
            square = whole;
            for (unit, unit_shortfall) in &self.equations {
                let share = raised.pair(unit);
                normal = normal.plus(-share, unit);
                shortfall -= share * *unit_shortfall;
                square -= share * share;
            }
            if square > whole * Float::of(0.25) {
                break;
            }
        }
        (normal, shortfall, square)
    }

    /// The η components of the shortest step that meets the equations, and its squared length.
    #[inline(always)]
    pub fn shortest_step(&self) -> (P::Dual, P::Real) {
        let zero = (self.eta.blank().map(|_| P::Real::ZERO), P::Real::ZERO);
        self.equations
            .iter()
            .fold(zero, |(step, square), (unit, shortfall)| {
                (
                    step.plus(*shortfall, unit),
                    square + *shortfall * *shortfall,
                )
            })
    }

    /// The part of the vector with these aligned η components that is along the flats: its unit
    /// vector's θ components, and its length.
    pub fn along(&self, vector: P::Dual) -> (P, P::Real) {
        let (vector, _, square) = self.reject(vector, P::Real::ZERO);
        let length = square.max(P::Real::ZERO).sqrt();
        (self.raise(&vector.map(|x| x / length)).standard(), length)
    }

    /// [`along`](Self::along) for a coordinate axis, with the sine of its angle with the normals.
    pub fn along_axis(&self, i: usize) -> (P, P::Real) {
        let axis = self.g.align(self.theta, self.theta.axis(i));
        // A step as long as the point itself keeps the squares in range, whatever the unit.
        let size = self.theta.values().get(i).map_or(P::Real::ONE, |x| x.abs());
        let size = if size > P::Real::ZERO {
            size
        } else {
            P::Real::ONE
        };
        let axis = axis.map(|x| x * size);
        let lowered = self.g.curvature(self.theta, self.eta, &axis);
        let whole = axis.pair(&lowered).sqrt();
        drop(axis);
        let (direction, length) = self.along(lowered);
        (direction, length / whole)
    }

    /// A unit vector along the flats, from the axis that is nearest them.
    pub fn direction(&self) -> Option<P> {
        let (mut best, mut greatest) = (None, P::Real::ZERO);
        for i in 0..self.theta.values().len() {
            let (direction, sine) = self.along_axis(i);
            if sine > greatest && direction.is_finite() {
                (best, greatest) = (Some(direction), sine);
            }
        }
        best
    }
}
