//! How far two histograms overlap: the coefficient Σ √(p̂q̂), and what it lacks of 1.
//!
//! That deficit is ½ Σ (√p̂ − √q̂)², and each term is (p − q)²/(p + q + 2√(pq)), which does not cancel.

use super::sides::Sides;
use crate::Result;
use crate::divergence::{Attempt, Bins, Totals};
use crate::math::{Admits, Element, Float, Lanes, Mask, Pass, tiny};

/// A distance that depends only on the overlap.
pub trait Distance: Copy {
    /// Its value, or `None` if it needs a coefficient that may have lost products to underflow. The
    /// implementation must be `#[inline(always)]`.
    fn of<T: Float>(self, deficit: T, coefficient: T) -> Option<T>;

    /// Its value where [`of`](Self::of) gives none.
    #[inline(always)]
    fn when_faint<T: Float>(self, _: &Bins<T>, _: &Sides<T>) -> T {
        T::ONE
    }

    #[inline(always)]
    fn between<T: Float>(self, bins: Bins<T>) -> Result<T> {
        if !cfg!(bregman_small)
            && let Some(distance) = bins.attempt(Rough(self))
        {
            return Ok(distance);
        }
        let sides = Sides::refined(bins)?;
        let (deficit, coefficient) = shares(bins.sum(Roots(&sides)), T::ONE / sides.total);
        Ok(self
            .of(deficit, coefficient)
            .unwrap_or_else(|| self.when_faint(&bins, &sides)))
    }
}

/// The deficit and the coefficient, from the sums of [`Roots`].
#[inline(always)]
fn shares<T: Float>([squares, roots]: [T; 2], share: T) -> (T, T) {
    (T::ONE.min(squares * (T::of(0.5) * share)), roots * share)
}

/// A distance on rough sides.
#[derive(Clone, Copy)]
struct Rough<D>(D);

impl<T: Float, D: Distance> Attempt<T> for Rough<D> {
    const ROBUST: bool = false;

    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let sides = Sides::of_totals(bins.quick_sum::<L, 2>(Totals, Admits::Both)?)?;
        let share = T::ONE / sides.total;
        let (deficit, coefficient) =
            shares(bins.quick_sum::<L, 2>(Roots(&sides), Admits::Any)?, share);
        if !sides.resolve(deficit) {
            return None;
        }
        self.0.of(deficit, coefficient)
    }
}

/// Sums (√p − √q)² and √(pq) on the scaled sides.
#[derive(Clone, Copy)]
struct Roots<'a, T>(&'a Sides<T>);

impl<T: Float> Pass<T, 2> for Roots<'_, T> {
    const UNROLL: usize = 2;
    const UNROLL_VECTORS: usize = 1;
    const IN_STEP: bool = true;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let [p, q, difference] = self.0.apply(p, q);
        let both = p + q;
        if L::NATIVE || size_of::<T>() > 4 {
            let root = (p * q).sqrt();
            // `tiny` is below the floor, and keeps an empty bin from 0/0.
            let square = root.mul_add(L::of(2.0), both + tiny());
            return [difference * (difference / square), root];
        }
        // In software there is time for a root or a quotient, not for both. With t = (p − q)/(p + q),
        // the square is (p + q)(1 − √(1 − t²)): from |t| = 0.3 that is 1/22 of what is subtracted,
        // which leaves it within 28ε, and below it the series leaves out under 4ε.
        if difference.abs().lt(both * L::of(0.3)).any() {
            let t = difference / both;
            let series = [
                T::of(7.0 / 256.0),
                T::of(5.0 / 128.0),
                T::of(1.0 / 16.0),
                T::of(1.0 / 8.0),
                T::of(0.5),
            ];
            let square = t * difference * (t * t).polynomial(&series);
            return [square, (both - square) * L::of(0.5)];
        }
        let root = (p * q).sqrt();
        [both - (root + root), root]
    }
}
