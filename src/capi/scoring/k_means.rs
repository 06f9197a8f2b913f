//! Bregman k-means.

use duplicate::duplicate_item;

use super::measure::{bregman_measure, known};
use crate::Match;
use crate::capi::buffers::Buffer;
use crate::capi::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::pointer::answer;
use crate::capi::status::bregman_status;
use crate::scoring::Fit;
use crate::scoring::k_means::Clustering;
use crate::scoring::rows::Rows;
use crate::scoring::table::Table;

/// How a run of k-means ended.
#[duplicate_item(name Real; [bregman_fit_f32] [f32]; [bregman_fit_f64] [f64])]
#[repr(C)]
pub struct name {
    /// The mean divergence between a point and its centroid.
    pub distortion: Real,
    /// The times that the centroids were moved; fewer than the limit if they came to rest.
    pub iterations: u32,
}

/// Clusters `count` points of `n` bins, from k-means++ seeds that depend only on `seed`. Writes `k`
/// rows of `n` to `centroids`, and each point's nearest centroid to the `count` `assignments`. With
/// fewer than `k` distinct points, some centroids repeat. `workspace` has at least
/// `BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n)` elements. No two arrays may overlap.
#[duplicate_item(
    name CMatch CFit Real;
    [bregman_k_means_f32] [bregman_match_f32] [bregman_fit_f32] [f32];
    [bregman_k_means_f64] [bregman_match_f64] [bregman_fit_f64] [f64]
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
    // SAFETY: the module's rule; the arrays are apart.
    unsafe {
        answer(fit, || {
            let points = Buffer::matrix(points, count, n)?;
            let centroids = Buffer::matrix(centroids, k, n)?;
            let assignments = Buffer::vector(assignments.cast::<Match<Real>>(), count)?;
            let length = Table::<Real>::length(k, n).saturating_add(2 * n);
            let workspace = Buffer::within(workspace, workspace_length, length)?;
            points
                .apart_from(&centroids)?
                .apart_from(&assignments)?
                .apart_from(&workspace)?;
            centroids.apart_from(&assignments)?.apart_from(&workspace)?;
            assignments.apart_from(&workspace)?;

            let (sums, table) = workspace
                .write()
                .split_at_mut_checked(2 * n)
                .unwrap_or_default();
            let clustering = Clustering {
                measure: known(measure)?,
                points: Rows::new(points.read(), count, n)?,
                centroids: centroids.write(),
                assignments: assignments.write(),
                table: Table::within(table, k, n),
                sums,
            };
            let Fit {
                distortion,
                iterations,
            } = clustering.run(seed, max_iterations)?;
            Ok(CFit {
                distortion,
                iterations,
            })
        })
    }
}
