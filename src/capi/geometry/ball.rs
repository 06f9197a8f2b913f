//! Balls, and the Bernoulli confidence bounds.

use core::mem::ManuallyDrop;

use duplicate::duplicate_item;

use crate::capi::connection::{bregman_connection, connection as named};
use crate::capi::generator::{Space, bregman_manifold};
use crate::capi::pointer::{answer, status};
use crate::capi::status::bregman_status;
use crate::geometry::engine::boundary_along;
use crate::geometry::{Ball, Connection, bernoulli_lower_bound, bernoulli_upper_bound};
use crate::{Error, Generator};

/// Sets `out` to 1 if x is in the ball, and otherwise to 0. Primal: B_F(x : centre) <= radius.
/// Dual: B_F(centre : x) <= radius. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_ball_contains_f32] [f32]; [bregman_ball_contains_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_centre: *const Real,
    radius: Real,
    theta_x: *const Real,
    dimension: usize,
    out: *mut i32,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::for_gaps(manifold, dimension)?;
        let (x, ball) = (
            space.theta(theta_x)?,
            Ball::new(&space.manifold, space.theta(theta_centre)?, radius)?,
        );
        let (a, b) = match named(connection)? {
            Connection::Primal => (&x, ball.centre()),
            Connection::Dual => (ball.centre(), &x),
        };
        space
            .output(out, 1)?
            .set([(space.manifold.divergence(a, b)? <= radius).into()])
    })
}

/// Where the geodesic from the centre through `theta_towards` leaves the ball of
/// `bregman_ball_contains_f32`. BREGMAN_ERROR_NO_SOLUTION is the finding that it never leaves. The
/// output may overlap the inputs.
#[duplicate_item(name Real; [bregman_ball_boundary_f32] [f32]; [bregman_ball_boundary_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_centre: *const Real,
    radius: Real,
    theta_towards: *const Real,
    dimension: usize,
    theta_out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([centre, towards], out) = (
            space.eithers([theta_centre, theta_towards])?,
            space.output(theta_out, dimension)?,
        );
        let (g, connection) = (&space.manifold, named(connection)?);
        let ball = ManuallyDrop::new(Ball::new(g, ManuallyDrop::into_inner(centre), radius)?);
        out.copy(&boundary_along(g, connection, &ball, &towards)?.ok_or(Error::NoSolution)?)
    })
}

/// The greatest q with `bregman_bernoulli_kl_f32`(p, q) <= radius: the index of KL-UCB.
/// p is in [0, 1].
#[duplicate_item(name Real; [bregman_bernoulli_upper_bound_f32] [f32]; [bregman_bernoulli_upper_bound_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: Real, radius: Real, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || bernoulli_upper_bound(p, radius)) }
}

/// The least q with `bregman_bernoulli_kl_f32`(p, q) <= radius. p is in [0, 1].
#[duplicate_item(name Real; [bregman_bernoulli_lower_bound_f32] [f32]; [bregman_bernoulli_lower_bound_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: Real, radius: Real, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || bernoulli_lower_bound(p, radius)) }
}
