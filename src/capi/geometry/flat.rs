//! Single flats.

use duplicate::duplicate_item;

use super::connection::{DualSide, bregman_connection, sided};
use crate::capi::generator::{Room, SHORT, Space, bregman_manifold, building, deliver};
use crate::capi::pointer::{check, input, status};
use crate::capi::status::bregman_status;
use crate::generator::check_finite;
use crate::geometry::engine::{check_row, residual_of_values};
use crate::geometry::{Flat, bisector, right_angle_flat};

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
        let (g, (p, q)) = (&space.manifold, space.two(theta_p, theta_q)?);
        if dimension > SHORT {
            g.foresee_normal(&p, &q)?;
        }
        let flat = right_angle_flat(g, &p, &q)?;
        let value = flat.offset();
        deliver(&bare, flat, Flat::normal, normal)?;
        offset.set([value])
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
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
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
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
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
