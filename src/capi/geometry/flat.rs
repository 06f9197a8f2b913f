//! Single flats.

use duplicate::duplicate_item;

use super::BREGMAN_MAX_TRIANGLE_DIMENSION;
use super::connection::{DualSide, bregman_connection, sided};
use super::normal::check_normal;
use crate::Coordinates;
use crate::capi::generator::{Space, bregman_manifold};
use crate::capi::pointer::{disjoint, status};
use crate::capi::status::bregman_status;
use crate::generator::check_finite;
use crate::geometry::engine::{check_row, residual};
use crate::geometry::{bisector, right_angle_flat};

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
        let space = Space::bare(manifold, dimension)?;
        let (normal_out, offset) = (space.output(normal, dimension)?, space.output(offset, 1)?);
        let (p, q) = (space.theta(theta_p)?, space.theta(theta_q)?);
        disjoint(normal, dimension, theta_p, dimension)?;
        disjoint(normal, dimension, theta_q, dimension)?;
        // A long normal is built in place, so it must first be known to succeed.
        let mut short = [0.0; BREGMAN_MAX_TRIANGLE_DIMENSION];
        let in_place = dimension > short.len();
        if in_place {
            check_normal(space.manifold, &p, &q)?;
        }
        let room = Space::bare(manifold, dimension)?.with(
            1,
            if in_place { normal } else { short.as_mut_ptr() },
            dimension,
        )?;
        let flat = core::mem::ManuallyDrop::new(right_angle_flat(
            &room.manifold,
            &room.theta(theta_p)?,
            &room.theta(theta_q)?,
        )?);
        if !in_place {
            normal_out.copy(flat.normal())?;
        }
        offset.set([flat.offset()])
    })
}

/// The eta-flat normal . eta_r = offset of the points r that give the triangle pqr a right angle at
/// q, with dual edges. The outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_dual_right_angle_flat_f32] [f32]; [bregman_dual_right_angle_flat_f64] [f64])]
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
    status(|| unsafe {
        let space = Space::new(manifold, dimension, workspace, workspace_length)?;
        let (p, q) = space.two(theta_p, theta_q)?;
        let (normal, offset) = (space.output(normal, dimension)?, space.output(offset, 1)?);
        let side = DualSide::new(space.manifold);
        let flat = right_angle_flat(&side.g, &side.point(p)?, &side.point(q)?)?;
        normal.copy(flat.normal())?;
        offset.set([flat.offset()])
    })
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
        let space = Space::new(manifold, dimension, workspace, workspace_length)?;
        let (a, b) = space.two(theta_a, theta_b)?;
        let (normal, offset) = (space.output(normal, dimension)?, space.output(offset, 1)?);
        sided!(space, connection, |side| {
            let flat = bisector(&side.g, &side.point(a)?, &side.point(b)?)?;
            normal.copy(flat.normal())?;
            offset.set([flat.offset()])
        })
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
        let space = Space::bare(crate::capi::BREGMAN_MANIFOLD_EXTENDED_KL, dimension)?;
        let (row, point) = (
            (space.input(normal, dimension)?, offset),
            space.theta(point)?,
        );
        check_row(row)?;
        check_finite(point.values())?;
        space
            .output(out, 1)?
            .set([residual(row, &point).is_small().into()])
    })
}
