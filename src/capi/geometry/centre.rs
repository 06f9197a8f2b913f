//! Centroids, and what is measured from the middle of two points.

use duplicate::duplicate_item;

use crate::capi::connection::{bregman_connection, connection as named};
use crate::capi::generator::{Either, Space, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::geometry::Connection;
use crate::geometry::engine::mean_along;

/// The weighted centroid c of `count` points. Primal: the least sum of w B_F(theta : c), which is
/// the mean in theta. Dual: the least sum of w B_F(c : theta), which is the mean in eta.
/// `theta_points` is `count` rows of `dimension`, and `weights` has `count` elements. The output
/// may overlap the inputs.
#[duplicate_item(name Real; [bregman_centroid_f32] [f32]; [bregman_centroid_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_points: *const Real,
    weights: *const Real,
    count: usize,
    dimension: usize,
    theta_out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let (out, weights) = (
            space.output(theta_out, dimension)?,
            space.input(weights, count)?,
        );
        let point = |i: usize| space.theta(theta_points.wrapping_add(i.wrapping_mul(dimension)));
        (0..count).try_for_each(|i| point(i).map(drop))?;
        let points = (0..count).map(|i| point(i).map(Either::from));
        out.copy(&mean_along(
            &space.manifold,
            named(connection)?,
            points,
            weights,
        )?)
    })
}

/// The skew Jensen (Burbea-Rao) divergence, for alpha in [0, 1]:
/// (1 - alpha) F(a) + alpha F(b) - F((1 - alpha) a + alpha b). The dual one is that of G, in eta.
/// The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_skew_jensen_f32] [f32]; [bregman_skew_jensen_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    alpha: Real,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], out) = (space.thetas([theta_a, theta_b])?, space.output(out, 1)?);
        out.set([named(connection)?.skew_jensen(&space.manifold, &*a, &b, alpha)?])
    })
}

/// The primal `bregman_skew_jensen_f32` at alpha = 1/2. On the multinoulli it is the Bhattacharyya
/// distance -ln sum sqrt(p_a p_b). The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_bhattacharyya_f32] [f32]; [bregman_bhattacharyya_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], out) = (space.thetas([theta_a, theta_b])?, space.output(out, 1)?);
        out.set([Connection::Primal.skew_jensen(&space.manifold, &*a, &b, 0.5)?])
    })
}

/// The greatest `bregman_skew_jensen_f32` over alpha. On the multinoulli, the primal one is the
/// best error exponent in telling the two distributions apart. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_chernoff_information_f32] [f32]; [bregman_chernoff_information_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], out) = (space.thetas([theta_a, theta_b])?, space.output(out, 1)?);
        out.set([named(connection)?.chernoff_information(&space.manifold, &*a, &b)?])
    })
}

/// The point x of the geodesic from a to b that is as far from both, and its parameter `alpha`.
/// Primal: B_F(a : x) = B_F(b : x). Dual: B_F(x : a) = B_F(x : b). The outputs may overlap the
/// inputs.
#[duplicate_item(name Real; [bregman_chernoff_point_f32] [f32]; [bregman_chernoff_point_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    theta_x: *mut Real,
    alpha: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], out) = (
            space.thetas([theta_a, theta_b])?,
            space.output(theta_x, dimension)?,
        );
        let alpha = space.output(alpha, 1)?;
        let (x, t) = named(connection)?.chernoff_point(&space.manifold, &*a, &b)?;
        out.copy(&x)?;
        alpha.set([t])
    })
}

/// The Fisher-Rao distance, on the multinoulli, Itakura-Saito, the Gaussians or a Mahalanobis
/// manifold. Another gives BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_fisher_rao_f32] [f32]; [bregman_fisher_rao_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], out) = (space.thetas([theta_a, theta_b])?, space.output(out, 1)?);
        out.set([space.manifold.distance(&a, &b)?])
    })
}
