//! What k-means is given.

use crate::divergence::check_weights;
use crate::math::{Float, keep_shape};
use crate::scoring::batch::check_each;
use crate::scoring::compact::add;
use crate::scoring::measure::Rules;
use crate::scoring::rows::Rows;
use crate::{Error, Match, Result};

/// Points that their measure takes, with their weights.
pub struct Points<'a, T> {
    pub measure: &'a dyn Rules<T>,
    pub rows: Rows<'a, T>,
    /// Empty for equal weights.
    weights: &'a [T],
    heaviest: T,
}

impl<'a, T: Float> Points<'a, T> {
    #[inline(always)]
    pub fn new(
        measure: &'a dyn Rules<T>,
        rows: Rows<'a, T>,
        weights: Option<&'a [T]>,
    ) -> Result<Self> {
        let mut heaviest = T::ZERO;
        if let Some(weights) = weights {
            if weights.len() != rows.count() {
                return Err(Error::LengthMismatch);
            }
            check_weights(weights)?;
            for &weight in weights {
                heaviest = heaviest.max(weight);
                keep_shape();
            }
            if heaviest == T::ZERO {
                return Err(Error::AllZero);
            }
        }
        check_each(measure, rows)?;
        Ok(Self {
            measure,
            rows,
            weights: weights.unwrap_or_default(),
            heaviest,
        })
    }

    /// A point's weight, as a share of the heaviest, so that no sum overflows.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn weight(&self, point: usize) -> T {
        self.weights
            .get(point)
            .map_or(T::ONE, |&weight| weight / self.heaviest)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn separation(&self, point: usize, centroid: &[T]) -> T {
        self.measure.separation(self.rows.row(point), centroid)
    }

    /// The centroid of least separation from a point, and that separation.
    #[inline(never)]
    pub fn closest(&self, point: usize, mut centroids: &[T]) -> Match<T> {
        let (mut closest, mut index) = (Match::new(0, T::INFINITY), 0);
        while let Some((centroid, rest)) = centroids.split_at_checked(self.rows.width()) {
            let separation = self.separation(point, centroid);
            if separation < closest.divergence {
                closest = Match::new(index, separation);
            }
            (centroids, index) = (rest, index + 1);
        }
        closest
    }

    /// The weighted mean of the divergences.
    #[inline(never)]
    pub fn distortion(&self, assignments: &[Match<T>]) -> T {
        let (mut total, mut mean) = ([T::ZERO; 2], [T::ZERO; 2]);
        // Divided by this, the terms have a finite sum.
        let count = T::from_count(assignments.len());
        for (point, assignment) in assignments.iter().enumerate() {
            let weight = self.weight(point);
            if weight > T::ZERO {
                add(&mut total, weight);
                add(&mut mean, weight * assignment.divergence / count);
            }
            keep_shape();
        }
        T::INFINITY.min(mean[0] * (count / total[0]))
    }
}
