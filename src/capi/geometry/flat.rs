//! Single flats.

use duplicate::duplicate_item;

use crate::capi::connection::{BREGMAN_CONNECTION_DUAL, bregman_connection, connection as named};
use crate::capi::generator::{
    self, Output, Room, SHORT, Space, bregman_manifold, building, deliver,
};
use crate::capi::pointer::{check, input, status};
use crate::capi::status::bregman_status;
use crate::generator::check_finite;
use crate::geometry::engine::{check_row, residual_of_values};
use crate::geometry::{
    Connection, Flat, bisector, dual_bisector, dual_right_angle_flat, right_angle_flat,
};
use crate::{Coordinates, Result};

/// The theta-flat normal . theta_r = offset of the points r that give the triangle pqr a right
/// angle at q, with primal edges. Only its points in the domain make triangles.
///
/// `normal` is the Hessian of F at q times (theta_p - theta_q), not rescaled, and `offset` is
/// normal . theta_q. A normal that vanishes or overflows is an error. The dimension has no limit of
/// its own. `normal` must not overlap the inputs.
#[duplicate_item(name Real; [bregman_right_angle_flat_f32] [f32]; [bregman_right_angle_flat_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    normal: *mut Real,
    offset: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (bare, mut room) = (Space::bare(manifold, dimension)?, Room::<_, 3>::new());
        let offset = bare.output(offset, 1)?;
        let space = building(&bare, &mut room, normal, [theta_p, theta_q])?;
        let (g, (p, q)) = (
            &space.manifold,
            (space.theta(theta_p)?, space.theta(theta_q)?),
        );
        if dimension > SHORT {
            g.foresee_normal(&p, &q)?;
        }
        let flat = right_angle_flat(g, &p, &q)?;
        let value = flat.offset();
        deliver(&bare, flat, Flat::normal, normal)?;
        offset.set([value])
    })
}

/// The flat of a right angle at q, with edges of either kind. Primal: that of
/// `bregman_right_angle_flat_f32`. Dual: the eta-flat normal . eta_r = offset. The outputs may
/// overlap the inputs.
#[duplicate_item(name Real; [bregman_right_angle_flat_along_f32] [f32]; [bregman_right_angle_flat_along_f64] [f64])]
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    normal: *mut Real,
    offset: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([p, q], g) = (space.thetas([theta_p, theta_q])?, &space.manifold);
        let out = (space.output(normal, dimension)?, space.output(offset, 1)?);
        match named(connection)? {
            Connection::Primal => write(out, right_angle_flat(g, &*p, &q)?),
            Connection::Dual => write(out, dual_right_angle_flat(g, &*p, &q)?),
        }
    })
}

/// `bregman_right_angle_flat_along_f32` with BREGMAN_CONNECTION_DUAL, which new code should call.
#[duplicate_item(
    name along Real;
    [bregman_dual_right_angle_flat_f32] [bregman_right_angle_flat_along_f32] [f32];
    [bregman_dual_right_angle_flat_f64] [bregman_right_angle_flat_along_f64] [f64];
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    normal: *mut Real,
    offset: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        along(
            manifold,
            BREGMAN_CONNECTION_DUAL,
            theta_p,
            theta_q,
            dimension,
            normal,
            offset,
            workspace,
            workspace_length,
        )
    }
}

/// The flat of the points x as far from a as from b. Primal: the theta-flat with
/// B_F(x : a) = B_F(x : b). Dual: the eta-flat with B_F(a : x) = B_F(b : x). b is the nearer where
/// normal . x exceeds `offset`. The outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_bisector_f32] [f32]; [bregman_bisector_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_a: *const Real,
    theta_b: *const Real,
    dimension: usize,
    normal: *mut Real,
    offset: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([a, b], g) = (space.thetas([theta_a, theta_b])?, &space.manifold);
        let out = (space.output(normal, dimension)?, space.output(offset, 1)?);
        match named(connection)? {
            Connection::Primal => write(out, bisector(g, &*a, &b)?),
            Connection::Dual => write(out, dual_bisector(g, &*a, &b)?),
        }
    })
}

/// Sets `out` to 1 if normal . point = offset to the solvers' tolerance, relative to the size of
/// its terms, and otherwise to 0. `point` is theta for a theta-flat, and eta for an eta-flat. The
/// output may overlap the inputs.
#[duplicate_item(name Real; [bregman_flat_contains_f32] [f32]; [bregman_flat_contains_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    normal: *const Real,
    offset: Real,
    point: *const Real,
    dimension: usize,
    out: *mut i32,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (normal, point) = (input(normal, dimension)?, input(point, dimension)?);
        check(out, 1)?;
        check_row((normal, offset))?;
        check_finite(point)?;
        out.write(
            residual_of_values((normal, offset), point)
                .is_small()
                .into(),
        );
        Ok(())
    })
}

/// # Safety
///
/// As [`Output::set`].
#[inline(always)]
unsafe fn write<T: generator::Real, P: Coordinates<Real = T>>(
    (normal, offset): (Output<T, T>, Output<T, T>),
    flat: Flat<P>,
) -> Result<()> {
    // SAFETY: the caller's promise is the same.
    unsafe {
        normal
            .copy(flat.normal())
            .and_then(|()| offset.set([flat.offset()]))
    }
}
