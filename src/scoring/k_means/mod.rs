//! Bregman k-means.

pub(crate) mod clusters;
mod lloyd;
pub(crate) mod points;
mod random;
mod repair;
mod seeding;

use super::measure::AsMeasure;
use super::rows::Rows;
use super::table::{SUMMARY, Table};
use crate::{Float, Match, Result};
use clusters::Clusters;
use points::Points;

/// How a run of [`k_means`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit<T> {
    /// The mean divergence between a point and its centroid, weighted as the points are.
    pub distortion: T,
    /// The times that the centroids were moved; fewer than the limit if they came to rest.
    pub iterations: u32,
}

/// Where k-means starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Start {
    /// From points that are drawn far apart. The result depends only on this number and the input.
    Seed(u64),
    /// From the centroids that are passed in. Each then follows its own cluster, by Lloyd's
    /// iteration alone.
    Centroids,
}

/// The choices of [`k_means_with`]. By default: equal weights, seed 0 and 100 iterations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct KMeansOptions<'a, T> {
    /// One for each point: a weight of 2 counts as two copies. A point of weight 0 is assigned, and
    /// moves nothing.
    pub weights: Option<&'a [T]>,
    /// The first centroids.
    pub start: Start,
    /// The most times that the centroids are moved.
    pub max_iterations: u32,
}

impl<T> Default for KMeansOptions<'_, T> {
    fn default() -> Self {
        Self {
            weights: None,
            start: Start::Seed(0),
            max_iterations: 100,
        }
    }
}

/// Clusters `points` around `K` centroids, from seeds that depend only on `seed`.
///
/// `assignments` receives each point's nearest centroid. Between iterations, one cluster is split
/// and two are merged wherever that clearly lowers the distortion, so a poor draw of seeds does
/// not last. A cluster that falls empty takes the point farthest from its own centroid. With fewer
/// than `K` distinct points, some centroids repeat.
///
/// # Errors
///
/// There are no points, `assignments` has another length, or the measure refuses a point.
pub fn k_means<T: Float, const N: usize, const K: usize>(
    measure: impl AsMeasure<T, N>,
    points: &[[T; N]],
    seed: u64,
    max_iterations: u32,
    centroids: &mut [[T; N]; K],
    assignments: &mut [Match<T>],
) -> Result<Fit<T>> {
    let options = KMeansOptions {
        weights: None,
        start: Start::Seed(seed),
        max_iterations,
    };
    k_means_with(measure, points, options, centroids, assignments)
}

/// [`k_means`], with weights on the points or from given centroids.
///
/// # Errors
///
/// As [`k_means`]. Also if the weights are not one for each point, not finite, negative or all
/// zero, or if the measure refuses a starting centroid.
pub fn k_means_with<T: Float, const N: usize, const K: usize>(
    measure: impl AsMeasure<T, N>,
    points: &[[T; N]],
    options: KMeansOptions<T>,
    centroids: &mut [[T; N]; K],
    assignments: &mut [Match<T>],
) -> Result<Fit<T>> {
    const { assert!(N > 0 && K > 0, "k-means needs a centroid and a bin") };
    let (mut weights, mut halves) = ([[T::ZERO; N]; K], [[T::ZERO; N]; 2]);
    measure.with_rules(|measure| {
        let points = Points::new(measure, Rows::of(points)?, options.weights)?;
        let table = Table {
            weights: weights.as_flattened_mut(),
            summaries: &mut [[T::ZERO; SUMMARY]; K],
        };
        Clusters::new(
            points,
            assignments,
            centroids.as_flattened_mut(),
            table,
            halves.as_flattened_mut(),
        )
        .run(options.start, options.max_iterations)
    })
}
