//! How far two histograms overlap: the coefficient Σ √(p̂q̂), and what it lacks of 1.
//!
//! That deficit is ½ Σ (√p̂ − √q̂)², and each term is (p − q)²/(p + q + 2√(pq)), which does not cancel.

use super::sides::{Sides, Totals};
use crate::Result;
use crate::divergence::Bins;
use crate::math::{Float, Kernel, Lanes, Mask, Pass, dispatch, tiny};

/// The deficit, and the coefficient. The latter loses the products that underflow.
#[inline(always)]
pub fn overlap<T: Float>(bins: Bins<T>) -> Result<[T; 2]> {
    if !cfg!(bregman_small) {
        let overlap = dispatch(bins.p.len(), Quick(bins.p, bins.q));
        if overlap[0] > T::ZERO {
            return Ok(overlap);
        }
    }
    careful(bins)
}

#[inline(never)]
fn careful<T: Float>(bins: Bins<T>) -> Result<[T; 2]> {
    let sides = Sides::refined(bins)?;
    Ok(shares(bins.sum(Roots(sides)), T::ONE / sides.total))
}

#[inline(always)]
fn shares<T: Float>([squares, roots]: [T; 2], share: T) -> [T; 2] {
    [T::ONE.min(squares * (T::of(0.5) * share)), roots * share]
}

/// Both passes on rough sides, in one call. A deficit of 0 is a refusal.
struct Quick<'a, T>(&'a [T], &'a [T]);

impl<T: Float> Kernel<T> for Quick<'_, T> {
    type Output = [T; 2];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> [T; 2] {
        let (Self(p, q), refused) = (self, [T::ZERO; 2]);
        let [p_total, q_total] = Totals.sums::<L>(p, q);
        let Some(sides) = Sides::of_totals([p_total.total(), q_total.total()]) else {
            return refused;
        };
        let share = T::ONE / sides.total;
        let [squares, roots] = Roots(sides).sums::<L>(p, q);
        let overlap = shares([squares.total(), roots.total()], share);
        if sides.resolve(overlap[0]) {
            overlap
        } else {
            refused
        }
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.0, self.1])
    }
}

/// Sums (√p − √q)² and √(pq) on the scaled sides.
#[derive(Clone, Copy)]
struct Roots<T>(Sides<T>);

impl<T: Float> Pass<T, 2> for Roots<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let [p, q, difference] = self.0.apply(p, q);
        let both = p + q;
        if L::WIDTH > 1 || size_of::<T>() > 4 {
            let root = (p * q).sqrt();
            // `tiny` is below the floor, and keeps an empty bin from 0/0.
            let square = root.mul_add(L::of(2.0), both + tiny());
            return [difference * difference.quotient(square), root];
        }
        // A microcontroller has time for a root or a quotient, but not both. With t = (p − q)/(p + q),
        // the square is (p + q)(1 − √(1 − t²)): from |t| = 0.3 that is 1/22 of what is subtracted,
        // which leaves it within 28ε, and below it the series leaves out under 4ε.
        if difference.abs().lt(both * L::of(0.3)).any() {
            let t = difference / both;
            let series = [7.0 / 256.0, 5.0 / 128.0, 1.0 / 16.0, 1.0 / 8.0, 0.5].map(T::of);
            let square = t * difference * (t * t).polynomial(&series);
            return [square, (both - square) * L::of(0.5)];
        }
        let root = (p * q).sqrt();
        [both - (root + root), root]
    }
}
