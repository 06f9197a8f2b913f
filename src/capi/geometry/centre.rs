//! Centroids, and what is measured from the middle of two points.

use duplicate::duplicate_item;

use super::connection::{bregman_connection, sided};
use crate::capi::connection::connection as named;
use crate::capi::generator::{Either, Space, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::geometry::engine::mean_along;
use crate::geometry::{bhattacharyya, chernoff_information, chernoff_point, skew_jensen};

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
        let out = space.output(out, 1)?;
        let (a, b) = space.two(theta_a, theta_b)?;
        sided!(space, connection, |side| {
            let (a, b) = (side.point(a)?, side.point(b)?);
            out.set([skew_jensen(&side.g, &a, &b, alpha)?])
        })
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
        let out = space.output(out, 1)?;
        let (a, b) = (space.theta(theta_a)?, space.theta(theta_b)?);
        out.set([bhattacharyya(&space.manifold, &a, &b)?])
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
        let out = space.output(out, 1)?;
        let (a, b) = space.two(theta_a, theta_b)?;
        sided!(space, connection, |side| {
            let (a, b) = (side.point(a)?, side.point(b)?);
            out.set([chernoff_information(&side.g, &a, &b)?])
        })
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
        let (a, b) = space.two(theta_a, theta_b)?;
        let (out, alpha) = (space.output(theta_x, dimension)?, space.output(alpha, 1)?);
        sided!(space, connection, |side| {
            let (a, b) = (side.point(a)?, side.point(b)?);
            let (x, t) = chernoff_point(&side.g, &a, &b)?;
            let x = side.theta(x)?;
            let from = |end| side.divergence(&space.theta(end)?, &x);
            side.confirm(|| Ok(from(theta_a)? / from(theta_b)? - 1.0))?;
            out.copy(&x)?;
            alpha.set([t])
        })
    })
}

/// The Fisher-Rao distance, on the multinoulli, Itakura-Saito or the Gaussians. Another manifold
/// gives BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE. The output may overlap the inputs.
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
        let (out, (a, b)) = (space.output(out, 1)?, space.two(theta_a, theta_b)?);
        out.set([space.manifold.distance(&a, &b)?])
    })
}
