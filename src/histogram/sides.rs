//! Two histograms brought to one total.

use crate::Result;
use crate::divergence::{Bins, Matched, Totals, is_moderate};
use crate::math::{Admits, Float, Kernel, Lanes, Mask, Pass, WIDE, dispatch};

/// The factors on two sides that are known to be weights.
#[derive(Clone, Copy)]
pub struct Sides<T> {
    pub matched: Matched<T>,
    /// The true gain over the rounded one, less 1, if the sides are [`refined`](Self::refined).
    mismatch: Option<T>,
    /// The total of each scaled side.
    pub total: T,
}

impl<T: Float> Sides<T> {
    /// One rounded gain on q, if the sides are weights with moderate totals.
    #[inline(always)]
    pub fn rough(bins: Bins<T>) -> Option<Self> {
        match cfg!(bregman_small) {
            true => None,
            false => Self::of_totals(dispatch(bins.p.len(), Screening(bins))),
        }
    }

    /// The same from the totals of sides with no negative weight.
    #[inline(always)]
    pub fn of_totals([total, q_total]: [T; 2]) -> Option<Self> {
        if !is_moderate(total) || !is_moderate(q_total) {
            return None;
        }
        // A gain of 1 rounds nothing, and probabilities need no other.
        let level = !WIDE && (total - q_total).abs() <= total * T::EPSILON * T::of(4.0);
        let gain = if level { T::ONE } else { total / q_total };
        Some(Self {
            matched: Matched {
                gain,
                ..Matched::common(T::ONE)
            },
            mismatch: None,
            total,
        })
    }

    /// Whether these factors are fine enough for sides with this h = ½ Σ (√p̂ − √q̂)², or more.
    ///
    /// Rough totals are up to δ = 32ε apart, which adds δ²/8 to h. Where gain·q is rounded, its half
    /// ulp moves h by up to ε√(h/8). The limits hold these to an eighth and a quarter of the tolerance.
    #[inline(always)]
    pub fn resolve(self, deficit: T) -> bool {
        let ulps = T::EPSILON / T::TOLERANCE;
        let least = match WIDE || self.matched.gain == T::ONE {
            true => T::of(1024.0) * T::EPSILON * ulps,
            false => T::of(2.0) * ulps * ulps,
        };
        self.mismatch.is_some() || deficit >= least
    }

    /// Checks the weights, and matches any totals to twice the type's precision.
    #[inline(always)]
    pub fn refined(bins: Bins<T>) -> Result<Self> {
        let (mut matched, total) = Matched::of(bins)?;
        let mut mismatch = T::ZERO;
        // The first round leaves the gain within half an ulp, and the second finds what is left.
        for last in [false, true] {
            mismatch = bins.sum(Excess(matched))[0] / total;
            if !mismatch.is_finite() {
                bins.check_weights()?;
            }
            if last || mismatch.abs() <= T::EPSILON {
                break;
            }
            matched.gain += matched.gain * mismatch;
        }
        Ok(Self {
            matched,
            mismatch: Some(mismatch),
            total,
        })
    }

    /// The scaled p and q, and their difference.
    #[inline(always)]
    pub fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let gain = L::splat(self.matched.gain);
        match self.mismatch {
            None if WIDE => [p, gain * q, p.minus_product(gain, q)],
            None => [p, gain * q, p - gain * q],
            Some(mismatch) => {
                let [p, q, difference] = self.matched.apply(p, q);
                [p, q, q.mul_add(L::splat(-mismatch), difference)]
            }
        }
    }
}

/// The totals, or zeros if a weight is negative.
struct Screening<'a, T: Float>(Bins<'a, T>);

impl<T: Float> Kernel<T> for Screening<'_, T> {
    type Output = [T; 2];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> [T; 2] {
        self.0
            .quick_sum::<L, 2>(Totals, Admits::Both)
            .unwrap_or_default()
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.0.p, self.0.q])
    }
}

/// Sums p − q on the scaled sides. It is not finite if a weight is negative.
#[derive(Clone, Copy)]
struct Excess<T>(Matched<T>);

impl<T: Float> Pass<T, 1> for Excess<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        let zero = L::of(0.0);
        match p.lt(zero).or(q.lt(zero)).any() {
            true => [L::splat(T::NAN)],
            false => [self.0.apply(p, q)[2]],
        }
    }
}
