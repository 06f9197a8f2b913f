//! Bregman k-means.

use core::ptr;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use duplicate::duplicate_item;

use super::arrays::{self, array, check, read};
use super::measure::{bregman_measure, known, uses};
use crate::capi::buffers::object;
use crate::capi::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::pointer::answer;
use crate::capi::status::bregman_status;
use crate::scoring::k_means::clusters::Clusters;
use crate::scoring::k_means::points::Points;

use crate::scoring::table::Table;
use crate::scoring::{Fit, Start};
use crate::{Error, Match};

/// How a run of k-means ended.
#[duplicate_item(name Real; [bregman_fit_f32] [f32]; [bregman_fit_f64] [f64])]
#[repr(C)]
pub struct name {
    /// The mean divergence between a point and its centroid, weighted as the points are.
    pub distortion: Real,
    /// The times that the centroids were moved; fewer than the limit if they came to rest.
    pub iterations: u32,
}

/// Clusters `count` points of `n` bins, from seeds that depend only on `seed`. Writes `k` rows of
/// `n` to `centroids`, and each point's nearest centroid to the `count` `assignments`. With fewer
/// than `k` distinct points, some centroids repeat. `workspace` has at least
/// `BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n)` elements. No two arrays may overlap.
#[duplicate_item(
    name with Options CMatch CFit Real;
    [bregman_k_means_f32] [bregman_k_means_with_f32] [bregman_k_means_options_f32] [bregman_match_f32] [bregman_fit_f32] [f32];
    [bregman_k_means_f64] [bregman_k_means_with_f64] [bregman_k_means_options_f64] [bregman_match_f64] [bregman_fit_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    measure: bregman_measure,
    points: *const Real,
    count: usize,
    n: usize,
    k: usize,
    seed: u64,
    max_iterations: u32,
    centroids: *mut Real,
    assignments: *mut CMatch,
    workspace: *mut Real,
    workspace_length: usize,
    fit: *mut CFit,
) -> bregman_status {
    let options = Options {
        weights: ptr::null(),
        seed,
        start: BREGMAN_START_SEED,
        max_iterations,
    };
    // SAFETY: the caller's promise is the same.
    unsafe {
        with(
            measure,
            points,
            count,
            n,
            k,
            &options,
            centroids,
            assignments,
            workspace,
            workspace_length,
            fit,
        )
    }
}

/// k-means starts from points that it draws far apart.
pub const BREGMAN_START_SEED: u32 = 0;
/// k-means starts from what `centroids` holds, and each follows its own cluster.
pub const BREGMAN_START_CENTROIDS: u32 = 1;

/// The choices of k-means.
#[duplicate_item(name Real; [bregman_k_means_options_f32] [f32]; [bregman_k_means_options_f64] [f64])]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct name {
    /// One for each point, or null for equal weights. A weight of 2 counts as two copies.
    pub weights: *const Real,
    /// What the draw of seeds depends on.
    pub seed: u64,
    /// A `BREGMAN_START_*` constant.
    pub start: u32,
    /// The most times that the centroids are moved.
    pub max_iterations: u32,
}

/// k-means with weights on the points, or from given centroids. The weights are at least 0 and not
/// all 0, and may overlap only the points.
#[duplicate_item(
    name Options CMatch CFit Real;
    [bregman_k_means_with_f32] [bregman_k_means_options_f32] [bregman_match_f32] [bregman_fit_f32] [f32];
    [bregman_k_means_with_f64] [bregman_k_means_options_f64] [bregman_match_f64] [bregman_fit_f64] [f64]
)]
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn name(
    measure: bregman_measure,
    points: *const Real,
    count: usize,
    n: usize,
    k: usize,
    options: *const Options,
    centroids: *mut Real,
    assignments: *mut CMatch,
    workspace: *mut Real,
    workspace_length: usize,
    fit: *mut CFit,
) -> bregman_status {
    // SAFETY: the module's rule; the arrays are apart.
    unsafe {
        answer(fit, || {
            let options = object(options, |_| true)?;
            // The workspace is two centroids and then a table. With no weights, the points stand in.
            let (weights, table) = (options.weights, workspace.wrapping_add(n.wrapping_mul(2)));

            check(
                &[
                    array(centroids, k, n),
                    array(assignments, count, 1),
                    array(workspace, 2, n),
                    arrays::table(table, k, n),
                    array(points, count, n),
                    array(if weights.is_null() { points } else { weights }, count, 1),
                ],
                4,
            )?;
            if workspace_length < 2 * n + Table::<Real>::length(k, n) {
                return Err(Error::BufferTooSmall);
            }
            let start = match options.start {
                BREGMAN_START_SEED => Start::Seed(options.seed),
                BREGMAN_START_CENTROIDS => Start::Centroids,
                _ => return Err(Error::UnknownConstant),
            };

            let weights = (!weights.is_null()).then(|| from_raw_parts(weights, count));
            let mut clustering = Clusters::new(
                Points::new(
                    known::<Real, { uses::ALL }>(measure)?,
                    read(points, count, n),
                    weights,
                )?,
                from_raw_parts_mut(assignments.cast::<Match<Real>>(), count),
                from_raw_parts_mut(centroids, k * n),
                Table::within(from_raw_parts_mut(table, Table::<Real>::length(k, n)), k, n),
                from_raw_parts_mut(workspace, 2 * n),
            );
            let Fit {
                distortion,
                iterations,
            } = clustering.run(start, options.max_iterations)?;
            Ok(CFit {
                distortion,
                iterations,
            })
        })
    }
}
