//! How far two histograms overlap: the coefficient Σ √(p̂q̂), and what it lacks of 1.
//!
//! That deficit is ½ Σ (√p̂ − √q̂)², and each term is (p − q)²/(p + q + 2√(pq)), which does not cancel.

use crate::Result;
use crate::divergence::{Bins, Matched, Totals};
use crate::math::{Float, Kernel, Lanes, Mask, Pass, Single, WIDE, dispatch, tiny};

/// A way to bring q to p's total.
pub trait Matching<T>: Copy {
    /// The scaled p and q, and their difference. The implementation must be `#[inline(always)]`.
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3];
}

/// One factor on q, for ordinary totals.
#[derive(Clone, Copy)]
struct Gain<T>(T);

impl<T: Float> Matching<T> for Gain<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let gain = L::splat(self.0);
        match WIDE {
            true => [p, gain * q, p.minus_product(gain, q)],
            false => [p, gain * q, p - gain * q],
        }
    }
}

/// Factors for any totals, with a gain in two parts.
#[derive(Clone, Copy)]
pub struct Refined<T> {
    pub matched: Matched<T>,
    /// The true gain over the rounded one, less 1.
    mismatch: T,
    /// The total of each scaled side.
    pub total: T,
}

impl<T: Float> Matching<T> for Refined<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let [p, q, difference] = self.matched.apply(p, q);
        [p, q, q.mul_add(L::splat(-self.mismatch), difference)]
    }
}

impl<T: Float> Refined<T> {
    /// Checks the weights, and matches their totals to twice the type's precision.
    pub fn of(bins: Bins<T>) -> Result<Self> {
        let (matched, total) = Matched::of(bins)?;
        let mut sides = Self {
            matched,
            mismatch: T::ZERO,
            total,
        };
        // The first round leaves the gain within half an ulp, and the second finds what is left.
        for last in [false, true] {
            let [excess] = bins.sum(Excess(sides.matched));
            if !excess.is_finite() {
                bins.check_weights()?;
            }
            sides.mismatch = excess / total;
            if last || sides.mismatch.abs() <= T::EPSILON {
                break;
            }
            sides.matched.gain += sides.matched.gain * sides.mismatch;
        }
        Ok(sides)
    }

    /// The deficit, and the coefficient. The latter loses the products that underflow.
    pub fn overlap(self, bins: Bins<T>) -> [T; 2] {
        let [squares, _, roots] = bins.sum(Roots(self));
        let deficit = T::of(0.5) * squares / self.total;
        [deficit.min(T::ONE), roots / self.total]
    }
}

/// Whether a weight is negative, in any lane.
#[inline(always)]
fn any_negative<L: Lanes>(p: L, q: L) -> bool {
    let zero = L::of(0.0);
    p.either_below(q, zero).rarely().any() && p.lt(zero).or(q.lt(zero)).any()
}

/// Sums p − q on the scaled sides. It is NaN if a weight is negative.
#[derive(Clone, Copy)]
struct Excess<T>(Matched<T>);

impl<T: Float> Pass<T, 1> for Excess<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        match any_negative(p, q) {
            true => [L::splat(T::NAN)],
            false => [self.0.apply(p, q)[2]],
        }
    }
}

/// Sums (√p − √q)², p − q and √(pq) on the scaled sides. They are NaN if a weight is negative.
#[derive(Clone, Copy)]
struct Roots<M>(M);

impl<T: Float, M: Matching<T>> Pass<T, 3> for Roots<M> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        if any_negative(p, q) {
            return [L::splat(T::NAN); 3];
        }
        let [p, q, difference] = self.0.apply(p, q);
        let root = (p * q).sqrt();
        // `tiny` is below the floor, and keeps an empty bin from 0/0.
        let square = root.mul_add(L::of(2.0), q + (p + tiny()));
        [difference * difference.quotient(square), difference, root]
    }
}

/// The deficit and the coefficient, if the totals are ordinary and one rounded gain will do.
#[inline(always)]
pub fn quick<T: Float>(bins: Bins<T>) -> Option<[T; 2]> {
    if cfg!(bregman_small) {
        return None;
    }
    let [deficit, coefficient] = dispatch(bins.p.len(), Quick(bins.p, bins.q));
    (deficit >= T::ZERO).then_some([deficit.min(T::ONE), coefficient])
}

/// Both passes of [`quick`]. A deficit that is NaN or negative is a refusal.
struct Quick<'a, T>(&'a [T], &'a [T]);

impl<T: Float> Kernel<T> for Quick<'_, T> {
    type Output = [T; 2];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> [T; 2] {
        let (Self(p, q), refused) = (self, [-T::ONE; 2]);
        let [p_total, q_total] = Totals.sums::<L>(p, q).map(L::total);
        // Within these, no product overflows, and one that underflows has a root below 2⁻⁵³ of
        // the total.
        let unusual = |total| {
            let least = Single::<T>::power_of_two::<-10, -10>();
            Single::<T>::splat(total).outside(least, Lanes::power_of_two::<50, 50>())
        };
        if unusual(p_total) || unusual(q_total) {
            return refused;
        }
        // A gain of 1 rounds nothing, and probabilities need no other.
        let level = (p_total - q_total).abs() <= p_total * T::EPSILON * T::of(8.0);
        let gain = if level { T::ONE } else { p_total / q_total };
        let share = T::ONE / p_total;
        let [squares, excess, roots] = Roots(Gain(gain)).sums::<L>(p, q);
        let (deficit, mismatch) = (T::of(0.5) * share * squares.total(), share * excess.total());
        // Totals that are a fraction δ apart add δ²/8 to the deficit, and take δ/2 of it away.
        let added = T::of(0.125) * mismatch * mismatch;
        // Rounding each gain·q by half an ulp moves the deficit h by up to ε√(h/8), which from this
        // h up is at most a quarter of the tolerance.
        let ulps = T::EPSILON / T::TOLERANCE;
        let rough = !WIDE && !level && deficit < T::of(2.0) * ulps * ulps;
        if rough || added > deficit * T::of(0.25) {
            return refused;
        }
        let growth = T::ONE + T::of(0.5) * mismatch;
        [(deficit - added) * growth, share * roots.total()]
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.0, self.1])
    }
}
