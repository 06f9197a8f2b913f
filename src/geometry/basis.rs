//! Normals made orthonormal in the metric at a point.
//!
//! The metric's eigenvalues span more than the digits of an `f32` as soon as one class is rare, so
//! no solver forms a Gram matrix.

use heapless::Vec;

use super::Paired;
use super::equation::Equation;
use crate::generator::{Entries, Vector};
use crate::{Coordinates, Float};

/// The metric at the point with these coordinates.
pub struct Metric<'a, P: Coordinates, G> {
    pub g: &'a G,
    pub theta: &'a P,
    pub eta: &'a P::Dual,
}

impl<P: Coordinates, G: Paired<P>> Metric<'_, P, G> {
    /// The θ components of the vector with these aligned η components.
    #[inline(always)]
    pub fn raise(&self, normal: &P::Dual) -> P {
        self.g.curvature(self.eta, self.theta, normal)
    }

    /// Makes `equation` a unit one at right angles to the `units`. Gives its squared length before,
    /// and that of what was left beside them. Gram–Schmidt repeats while it cancels.
    #[inline(never)]
    pub fn orthonormalise(
        &self,
        units: &[Equation<P::Dual>],
        equation: &mut Equation<P::Dual>,
    ) -> Option<[P::Real; 2]> {
        let (mut first, mut square) = (P::Real::ZERO, P::Real::ZERO);
        for _ in 0..5 {
            let raised = self.raise(&equation.normal);
            let whole = raised.pair(&equation.normal);
            (first, square) = (first.max(whole), whole);
            for unit in units {
                let share = raised.pair(&unit.normal);
                equation.add(-share, unit);
                square -= share * share;
            }
            if square > whole * Float::of(0.25) {
                break;
            }
            crate::math::keep_shape();
        }
        equation.scale(P::Real::ONE / square.sqrt());
        (square >= P::Real::MIN_POSITIVE && square.is_finite()).then_some([first, square])
    }

    /// The sum of the `units` whose normal is the shortest step that meets them, in η components.
    /// Its shortfall is that step's squared length.
    #[inline(never)]
    pub fn shortest_step(&self, units: &[Equation<P::Dual>]) -> Equation<P::Dual> {
        let mut step = Equation::on_step(self.eta.blank().map(|_| Float::ZERO), Float::ZERO);
        for unit in units {
            step.add(unit.shortfall, unit);
            crate::math::keep_shape();
        }
        step
    }

    /// The part of the vector with these aligned η components that is along the flats: its unit
    /// vector's θ components, and the sine of its angle with their normals.
    #[inline(never)]
    pub fn along(&self, units: &[Equation<P::Dual>], vector: P::Dual) -> (P, P::Real) {
        let mut vector = Equation::on_step(vector, Float::ZERO);
        let squares = self.orthonormalise(units, &mut vector);
        let sine = squares.map_or(P::Real::ZERO, |[whole, left]| (left / whole).sqrt());
        (self.raise(&vector.normal).standard(), sine)
    }

    /// [`along`](Self::along) for a coordinate axis.
    #[inline(never)]
    pub fn along_axis(&self, units: &[Equation<P::Dual>], i: usize) -> (P, P::Real) {
        // A step as long as the point itself keeps the squares in range, whatever the unit.
        let size = self.theta.values().get(i).filter(|&&x| x != P::Real::ZERO);
        let axis = self
            .theta
            .axis(i)
            .times(size.map_or(Float::ONE, |x| x.abs()));
        let lowered = self
            .g
            .curvature(self.theta, self.eta, &self.g.align(self.theta, axis));
        self.along(units, lowered)
    }

    /// A unit vector along the flats, from the axis that is nearest them.
    #[inline(never)]
    pub fn direction(&self, units: &[Equation<P::Dual>]) -> Option<P> {
        let (mut best, mut greatest) = (None, P::Real::ZERO);
        for i in 0..self.theta.values().len() {
            let (direction, sine) = self.along_axis(units, i);
            if sine > greatest && direction.is_finite() {
                (best, greatest) = (Some(direction), sine);
            }
            crate::math::keep_shape();
        }
        best
    }
}

/// The equations normal·step = shortfall on a step from one point, at most `K` of them.
pub struct Basis<'a, P: Coordinates, G, const K: usize> {
    metric: Metric<'a, P, G>,
    units: Vec<Equation<P::Dual>, K>,
}

impl<'a, P: Coordinates, G: Paired<P>, const K: usize> Basis<'a, P, G, K> {
    /// No equations yet, at the point with these coordinates.
    #[inline(always)]
    pub fn new(g: &'a G, theta: &'a P, eta: &'a P::Dual) -> Self {
        Self {
            metric: Metric { g, theta, eta },
            units: Vec::new(),
        }
    }

    /// Adds an equation. `None` if nothing of its normal is left beside the others.
    #[inline(never)]
    pub fn push(&mut self, normal: P::Dual, shortfall: P::Real) -> Option<()> {
        let Metric { g, eta, .. } = self.metric;
        let mut equation = Equation::on_step(g.align(eta, normal), shortfall);
        self.metric.orthonormalise(&self.units, &mut equation)?;
        self.units.push(equation).ok()
    }

    /// The η components of the shortest step that meets the equations, and its squared length.
    #[inline(always)]
    pub fn shortest_step(&self) -> (P::Dual, P::Real) {
        let step = self.metric.shortest_step(&self.units);
        (step.normal, step.shortfall)
    }

    /// See [`Metric::along`].
    #[inline(always)]
    pub fn along(&self, vector: P::Dual) -> (P, P::Real) {
        self.metric.along(&self.units, vector)
    }

    /// See [`Metric::along_axis`].
    #[inline(always)]
    pub fn along_axis(&self, i: usize) -> (P, P::Real) {
        self.metric.along_axis(&self.units, i)
    }

    /// See [`Metric::direction`].
    #[inline(always)]
    pub fn direction(&self) -> Option<P> {
        self.metric.direction(&self.units)
    }
}
