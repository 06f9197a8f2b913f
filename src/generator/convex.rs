//! One convex function: F on θ, or its conjugate G on η.

use super::{Coordinates, Frame, Vector};
use crate::math::Float;

/// A smooth, strictly convex function of the coordinates `P`, on an open convex domain.
///
/// A [`Generator`](super::Generator) implements this twice: for [`Theta`](super::Theta) with F, and
/// for [`Eta`](super::Eta) with G. Four methods are required. The others have defaults, which a
/// generator may replace to be faster or more accurate.
///
/// These methods check nothing: their points are finite and in the domain. Call the methods of
/// `Generator` instead.
///
/// # What the solvers need
///
/// The function must be of Legendre type:
///
/// - Its Hessian is positive definite at every point of the domain.
/// - It is **steep**: its gradient grows without bound towards any edge of the domain.
/// - F and G are conjugates, so each gradient undoes the other, and maps one whole domain onto the
///   other.
///
/// The solvers step in η and come back through ∇G. Where F is not steep, η has an edge that θ reaches
/// in a finite step, and a nearest point may lie on it, outside the open domain. A solver then
/// fails, even if the problem has a solution. The β-divergence's θ^β on θ > 0, for β > 1, is such a
/// function. Define it on the whole line, as |θ|^β, and test the sign of the answer yourself.
///
/// # Vectors
///
/// [`chord`](Self::chord) and [`align`](Self::align) make the vectors that the other methods take and
/// give. By default they are plain differences. The multinoulli keeps an entry for its last class in
/// each, and takes every entry against its likeliest class, so that no product cancels. Its vectors
/// are therefore only for passing on: [`Tangent`](crate::geometry::Tangent) gives components.
pub trait Convex<P: Coordinates> {
    /// Whether a finite point is in the domain.
    fn contains(&self, x: &P) -> bool;

    /// The function's value.
    fn value(&self, x: &P) -> P::Real;

    /// The gradient, which is the same point in the other coordinates.
    fn gradient(&self, x: &P) -> P::Dual;

    /// The Hessian at `x` times `v`. `gradient` is the gradient at `x`.
    fn curvature(&self, x: &P, gradient: &P::Dual, v: &P) -> P::Dual;

    /// The Bregman divergence: how far the function at `a` lies above its tangent plane at `b`.
    ///
    /// The default takes the definition and, where that cancels, integrates the Hessian instead.
    fn gap(&self, a: &P, b: &P) -> P::Real {
        let v = self.chord(b, a);
        let (above, below, rise) = (self.value(a), self.value(b), v.pair(&self.gradient(b)));
        let direct = above - below - rise;
        let noise = (above.abs() + below.abs() + rise.abs()) * P::Real::EPSILON;
        if direct > noise * Float::by_precision(1e5, 1e13) {
            return direct;
        }
        // ∫₀¹ (1 − t)·vᵀ∇²F(b + tv)v dt, by the three-point Gauss–Jacobi rule.
        let rule: [(P::Real, P::Real); 3] = [
            (
                Float::of(0.088_587_959_512_703_94),
                Float::of(0.200_931_913_738_959_63),
            ),
            (
                Float::of(0.409_466_864_440_734_7),
                Float::of(0.229_241_106_359_586_25),
            ),
            (
                Float::of(0.787_659_461_760_847),
                Float::of(0.069_826_979_901_454_12),
            ),
        ];
        let mut integral = P::Real::ZERO;
        for (t, weight) in rule {
            let x = b.towards(a, t);
            integral += weight * v.pair(&self.curvature(&x, &self.gradient(&x), &v));
        }
        match (integral - direct).abs() <= noise * Float::of(4.0) {
            true => integral,
            false => direct.max(P::Real::ZERO),
        }
    }

    /// The least upper bound of the t > 0 with x + tv in the domain, which may be +∞.
    ///
    /// The default bisects on [`contains`](Self::contains).
    fn reach(&self, x: &P, v: &P) -> P::Real {
        let (mut inside, mut outside) = (P::Real::MIN_POSITIVE, P::Real::MAX);
        let mut left = false;
        // The geometric mean settles the exponent as fast as the digits.
        for _ in 0..72 {
            let t = inside.sqrt() * outside.sqrt();
            let point = x.stepped(t, v);
            if point.is_finite() && self.contains(&point) {
                inside = t;
            } else {
                outside = t;
                left |= point.is_finite();
            }
        }
        if left { outside } else { P::Real::INFINITY }
    }

    /// The gradient at `to` minus `gradient`, the one at `from`.
    ///
    /// The default subtracts, which cancels for nearby points.
    fn gradient_change(&self, from: &P, gradient: &P::Dual, to: &P) -> P::Dual {
        let _ = from;
        self.gradient(to).zip(gradient, |to, from| to - from)
    }

    /// Whether geodesics that are straight in `P` can form a triangle with three right angles.
    /// `false` saves the solver a search that must fail.
    fn admits_three_right_angles(&self, _any_point: &P) -> bool {
        true
    }

    /// The vector `to` − `from`, [aligned](Self::align) at `from`.
    #[inline]
    fn chord(&self, from: &P, to: &P) -> P {
        to.minus(from)
    }

    /// The vector `v`, in the form that [`curvature`](Self::curvature) takes at `x`.
    #[inline]
    fn align(&self, _x: &P, v: P) -> P {
        v
    }

    /// The Hessian at `from` times the chord to `to`, which is the normal of a right-angle flat.
    /// Replace it if that can be had without the gradient.
    #[inline]
    fn normal(&self, from: &P, to: &P) -> P::Dual {
        self.curvature(from, &self.gradient(from), &self.chord(from, to))
    }

    /// For a function whose gradient is a logarithm: `x` with its entries raised to `share` of
    /// those of `anchor`, if any is lower. With it, a projection can pass through a point where a
    /// coordinate underflows.
    #[inline]
    fn raised(&self, _x: &P, _anchor: &P, _share: P::Real) -> Option<P> {
        None
    }

    /// A quick test, on any numbers, that `x` is far from trouble: it is in the domain, its gradient
    /// is in the other, and no [`normal`](Self::normal) between two such points overflows, even times
    /// a point. If it holds, none of that is checked. It may fail for any point.
    #[inline(always)]
    fn is_ordinary(&self, _x: &P) -> bool {
        false
    }

    /// In dimension 2, axes in which the metric at `x` is Euclid's. With them the triangle solvers
    /// take closed forms, which are several times quicker and smaller. Give them at every point or at
    /// none. `ordinary` promises that `x` [is so](Self::is_ordinary).
    #[inline(always)]
    fn frame(&self, _x: &P, _ordinary: bool) -> Option<Frame<P::Real>> {
        None
    }
}
