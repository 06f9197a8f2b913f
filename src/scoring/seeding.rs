//! k-means++: each seed is a point drawn in proportion to its divergence from the seeds before it.

use crate::{Float, Match};

/// Steele, Lea and Flood's SplitMix64, so that a seed means the same on every target.
pub struct Random(pub u64);

impl Random {
    /// Uniform in [0, 1), on a grid of 2⁻²⁴.
    fn fraction<T: Float>(&mut self) -> T {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        T::from_count((z >> 40) as usize) * T::of(1.0 / 16_777_216.0)
    }

    /// Draws a point in proportion to its divergence, or one of those that are infinitely far.
    pub fn draw<T: Float>(&mut self, assignments: &[Match<T>]) -> usize {
        let (farthest, greatest) = farthest(assignments);
        let weight = |point: &Match<T>| match point.divergence {
            divergence if divergence == greatest => T::ONE,
            divergence => divergence / greatest,
        };
        let total = assignments
            .iter()
            .fold(T::ZERO, |sum, point| sum + weight(point));
        let (target, mut sum) = (total * self.fraction(), T::ZERO);
        let reaches = |point| {
            sum += weight(point);
            sum > target
        };
        assignments.iter().position(reaches).unwrap_or(farthest)
    }
}

/// The first point of greatest divergence, and that divergence.
pub fn farthest<T: Float>(assignments: &[Match<T>]) -> (usize, T) {
    let divergences = assignments.iter().map(|point| point.divergence).enumerate();
    divergences.fold(
        (0, T::ZERO),
        |far, point| if point.1 > far.1 { point } else { far },
    )
}
