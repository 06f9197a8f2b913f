//! The metric of a plane, as a change of axes.

use super::Coordinates;
use super::few::{differences, unpack};
use crate::math::{Float, Lanes, Single, keep_shape};

/// A vector's components along two perpendicular axes of one scale.
pub type Cartesian<T> = [Single<T>; 2];

/// A vector in θ as v₁, v₂ and v₁ − v₂, each to its own precision; or a covector as its weights on those.
pub type Step<T> = [Single<T>; 3];

/// Axes in which the metric at a point of a plane is Euclid's, up to a positive factor.
///
/// The vector (v₁, v₂) has the components x = αv₁ + β(v₁ − v₂) and y = γv₂ along them. The
/// coefficients are not negative, so nothing cancels in them, however uneven the metric is.
/// [`Convex::frame`](super::Convex::frame) gives it to the triangle solvers.
#[derive(Clone, Copy)]
pub struct Frame<T: Float> {
    alpha: Single<T>,
    beta: Single<T>,
    gamma: Single<T>,
    /// With a β, the metric is also a multiple of αv₁² + κv₂² + β(v₁ − v₂)², which treats the three
    /// classes alike. γ² = αβ + βκ + κα.
    kappa: Single<T>,
    /// Whether there is a β. Where it is known at compile time that there is none, its arithmetic is saved.
    sheared: bool,
}

impl<T: Float> Frame<T> {
    /// For a metric that is a positive multiple of diag(α², γ²).
    #[inline(always)]
    pub fn diagonal([alpha, gamma]: [T; 2]) -> Self {
        Self::straight(Lanes::splat(alpha), Lanes::splat(gamma))
    }

    #[inline(always)]
    pub(super) fn straight(alpha: Single<T>, gamma: Single<T>) -> Self {
        let (beta, kappa) = (Lanes::of(0.0), Lanes::of(0.0));
        Self {
            alpha,
            beta,
            gamma,
            kappa,
            sheared: false,
        }
    }

    #[inline(always)]
    pub(super) fn sheared([alpha, kappa, beta]: Step<T>, gamma: Single<T>) -> Self {
        Self {
            alpha,
            beta,
            gamma,
            kappa,
            sheared: true,
        }
    }

    /// The same frame for [`step`](Self::step) and [`of`](Self::of), in code that serves every generator
    /// and so had best not ask about β.
    #[inline(always)]
    pub(crate) fn in_full(&self) -> Self {
        Self {
            sheared: true,
            ..*self
        }
    }

    /// `to` − `from`, in as much detail as this frame needs.
    #[inline(always)]
    pub(crate) fn step<P: Coordinates<Real = T>>(&self, from: &P, to: &P) -> Step<T> {
        let (from, to) = (unpack(from), unpack(to));
        let v = [to[0] - from[0], to[1] - from[1]];
        if !self.sheared {
            return [v[0], v[1], Lanes::of(0.0)];
        }
        // The rounding of v costs x up to εβ|v|, and the whole is about γ|v| long or more. Under this
        // limit β is less than 6γ.
        let limit = self.alpha + self.kappa;
        let mut between = v[0] - v[1];
        if (limit * Lanes::of(31.0)).lt(self.beta) {
            keep_shape();
            let [_, lost] = differences(2, to, from);
            between = between + (lost[0] - lost[1]);
        }
        [v[0], v[1], between]
    }

    /// The components of a vector.
    #[inline(always)]
    pub(crate) fn of(&self, [first, second, between]: Step<T>) -> Cartesian<T> {
        let (x, y) = (self.alpha * first, self.gamma * second);
        [
            if self.sheared {
                x + self.beta * between
            } else {
                x
            },
            y,
        ]
    }

    /// A positive multiple of the components of the vector with these η components. The implied
    /// one, which is minus the sum of the others, counts only with a β.
    #[inline(always)]
    pub(crate) fn of_dual<P: Coordinates<Real = T>>(&self, eta: &P) -> Cartesian<T> {
        let ([first, second, implied, _], unit) = (unpack(eta), self.mean());
        let y = self.alpha / unit * second;
        let y = if self.sheared {
            y - self.beta / unit * implied
        } else {
            y
        };
        [self.gamma / unit * first, y]
    }

    /// The side of a square that has the area of the axes' cell.
    #[inline(always)]
    fn mean(&self) -> Single<T> {
        (self.alpha + self.beta).sqrt() * self.gamma.sqrt()
    }

    /// A multiple of the metric times a vector.
    #[inline(always)]
    pub(crate) fn lowered(&self, v: Step<T>) -> Step<T> {
        if self.sheared {
            return [self.alpha * v[0], self.kappa * v[1], self.beta * v[2]];
        }
        let [x, y] = self.of(v);
        [self.alpha * x, self.gamma * y, Lanes::of(0.0)]
    }

    /// The same for any vector whose components have this `size`, scaled so that its product with another
    /// such stays in range.
    #[inline(always)]
    pub(crate) fn lowered_evenly(&self, v: Step<T>, size: Single<T>) -> Step<T> {
        let [a, b, c] = match self.sheared {
            true => self.lowered(v),
            false => self.lowered([v[0] / size, v[1] / size, v[2]]),
        };
        let unit = if self.sheared {
            a.abs() + b.abs() + c.abs()
        } else {
            self.mean()
        };
        [a / unit, b / unit, if self.sheared { c / unit } else { c }]
    }

    /// The product of a covector and a vector.
    #[inline(always)]
    pub(crate) fn pair(&self, m: Step<T>, v: Step<T>) -> Single<T> {
        let two = [m[0] * v[0], m[1] * v[1]];
        if self.sheared {
            m[2] * v[2] + (two[0] + two[1])
        } else {
            two[0] + two[1]
        }
    }

    /// A vector whose product with a covector is 0.
    #[inline(always)]
    pub(crate) fn across(&self, [a, b, c]: Step<T>) -> Step<T> {
        let zero = Single::<T>::of(-0.0);
        if self.sheared {
            [b - c, zero - (a + c), a + b]
        } else {
            [b, zero - a, zero]
        }
    }

    /// A sum that is about as large as the terms of [`pair`](Self::pair), if those cancel.
    #[inline(always)]
    pub(crate) fn terms(&self, m: Step<T>, v: Step<T>) -> Single<T> {
        let first = (m[0] * v[0]).abs();
        if self.sheared {
            first + (m[1] * v[1]).abs()
        } else {
            first
        }
    }

    /// Whether the cosine between two vectors is under a limit. It is false for NaN, and where the
    /// products have underflowed. With a β it compares squares, which spares γ its root.
    #[inline(always)]
    pub(crate) fn are_perpendicular(&self, u: Step<T>, v: Step<T>, limit: Single<T>) -> bool {
        if self.sheared {
            let (m, n) = (self.lowered(u), self.lowered(v));
            let (product, squares) = (self.pair(m, v), [self.pair(m, u), self.pair(n, v)]);
            return (product * product).lt(squares[0] * (limit * limit) * squares[1]);
        }
        let ([a, b], [c, d]) = (self.of(u), self.of(v));
        let products = [a * d, b * c, a * c, b * d];
        let (cross, dot) = (products[0] - products[1], products[2] + products[3]);
        let bound = cross * limit;
        dot.abs().lt(bound.abs())
    }
}
