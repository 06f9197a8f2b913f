//! Triangles, whose few vectors live on the stack.

use core::mem::ManuallyDrop;

use duplicate::duplicate_item;

use crate::capi::connection::{
    BREGMAN_CONNECTION_DUAL, BREGMAN_CONNECTION_PRIMAL, bregman_connection, connection as named,
};
use crate::capi::generator::{self, Room, SHORT, Space, Theta, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::geometry::{Connection, Triangle, both_pythagoras, three_right_angles};
use crate::{Coordinates, Error, Result};

/// The greatest dimension of the triangle functions, which take no workspace.
pub const BREGMAN_MAX_TRIANGLE_DIMENSION: usize = 16;
const _: () = assert!(BREGMAN_MAX_TRIANGLE_DIMENSION == SHORT);

/// The 3 angles at p, q and r in radians, each in the metric at its vertex. Bits 0, 1 and 2 of
/// `dual_edges` make pq, qr and rp dual geodesics. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_triangle_angles_f32] [f32]; [bregman_triangle_angles_f64] [f64])]
/// cbindgen:ptrs-as-arrays=[[angles;3]]
#[allow(
    rustdoc::broken_intra_doc_links,
    reason = "the brackets are cbindgen's"
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    theta_r: *const Real,
    dimension: usize,
    dual_edges: u32,
    angles: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let mut room: Room<_> = Room::new();
        let space = room.space(&Space::bare(manifold, dimension)?)?;
        let triangle = triangle(&space, [theta_p, theta_q, theta_r], dual_edges)?;
        space
            .output(angles, 3)?
            .set(triangle.angles(&space.manifold)?)
    })
}

/// The sum of the angles of `bregman_triangle_angles_f32`, less pi. The output may overlap the
/// inputs.
#[duplicate_item(name Real; [bregman_triangle_angle_excess_f32] [f32]; [bregman_triangle_angle_excess_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    theta_r: *const Real,
    dimension: usize,
    dual_edges: u32,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let mut room: Room<_> = Room::new();
        let space = room.space(&Space::bare(manifold, dimension)?)?;
        let triangle = triangle(&space, [theta_p, theta_q, theta_r], dual_edges)?;
        space
            .output(out, 1)?
            .set([triangle.angle_excess(&space.manifold)?])
    })
}

/// The r that gives the triangle pqr right angles at p and at q, with edges of either kind. Above
/// dimension 2 it is the solution nearest q in the metric at q or, where that lies outside the
/// domain, another inside it.
///
/// BREGMAN_ERROR_PARALLEL_FLATS or BREGMAN_ERROR_NO_SOLUTION if there is none, and
/// BREGMAN_ERROR_UNREPRESENTABLE if this precision cannot hold it. The output may overlap the
/// inputs.
#[duplicate_item(name Real; [bregman_two_right_angles_along_f32] [f32]; [bregman_two_right_angles_along_f64] [f64])]
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    theta_r: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let mut room: Room<_> = Room::new();
        let space = room.space(&Space::bare(manifold, dimension)?)?;
        let ([p, q], out) = (
            space.eithers([theta_p, theta_q])?,
            space.output(theta_r, dimension)?,
        );
        let connection = named(connection)?;
        if let (Connection::Primal, &[p_1, p_2], &[q_1, q_2]) = (connection, p.values(), q.values())
            && let Some(r) = space.manifold.plane_apex([p_1, p_2], [q_1, q_2])
        {
            return out.set(r);
        }
        out.copy(&connection.two_right_angles(&space.manifold, &*p, &q)?)
    })
}

/// `bregman_two_right_angles_along_f32` with primal edges.
#[duplicate_item(
    name along Real;
    [bregman_two_right_angles_f32] [bregman_two_right_angles_along_f32] [f32];
    [bregman_two_right_angles_f64] [bregman_two_right_angles_along_f64] [f64];
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    theta_r: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        along(
            manifold,
            BREGMAN_CONNECTION_PRIMAL,
            theta_p,
            theta_q,
            dimension,
            theta_r,
        )
    }
}

/// `bregman_two_right_angles_along_f32` with BREGMAN_CONNECTION_DUAL, which new code should call.
#[duplicate_item(
    name along Real;
    [bregman_dual_two_right_angles_f32] [bregman_two_right_angles_along_f32] [f32];
    [bregman_dual_two_right_angles_f64] [bregman_two_right_angles_along_f64] [f64];
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    theta_r: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        along(
            manifold,
            BREGMAN_CONNECTION_DUAL,
            theta_p,
            theta_q,
            dimension,
            theta_r,
        )
    }
}

/// The q' and r that give the triangle p q' r three right angles, with primal edges. The search
/// starts at q. Above dimension 2 it first keeps q' = q. Then it moves q' along the geodesic from p
/// through q, and failing that along others from p.
///
/// Only the multinoulli has such triangles, from the trinoulli up: the rest give
/// BREGMAN_ERROR_NO_SUCH_TRIANGLE at once. The outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_three_right_angles_f32] [f32]; [bregman_three_right_angles_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    theta_q_moved: *mut Real,
    theta_r: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let mut room: Room<_> = Room::new();
        let space = room.space(&Space::bare(manifold, dimension)?)?;
        let ([p, q], out) = (
            space.eithers([theta_p, theta_q])?,
            space.output(theta_r, dimension)?,
        );
        let moved = space.output(theta_q_moved, dimension)?;
        let (q, r) = three_right_angles(&space.manifold, &*p, &q)?;
        moved.copy(&q)?;
        out.copy(&r)
    })
}

/// A point r other than q with both B_F(p : r) = B_F(p : q) + B_F(q : r) and
/// B_F(r : p) = B_F(r : q) + B_F(q : p). In dimension 2 there is at most one, and
/// BREGMAN_ERROR_NO_SOLUTION if there is none, or if rounding could move it to q, to infinity or to
/// the boundary. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_both_pythagoras_f32] [f32]; [bregman_both_pythagoras_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_p: *const Real,
    theta_q: *const Real,
    dimension: usize,
    theta_r: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let mut room: Room<_> = Room::new();
        let space = room.space(&Space::bare(manifold, dimension)?)?;
        let ([p, q], out) = (
            space.eithers([theta_p, theta_q])?,
            space.output(theta_r, dimension)?,
        );
        out.copy(&both_pythagoras(&space.manifold, &*p, &q)?)
    })
}

unsafe fn triangle<T: generator::Real>(
    space: &Space<T>,
    vertices: [*const T; 3],
    dual_edges: u32,
) -> Result<ManuallyDrop<Triangle<Theta<'_, T>>>> {
    if dual_edges > 0b111 {
        return Err(Error::UnknownConstant);
    }
    let edges = [0, 1, 2].map(|bit| match dual_edges >> bit & 1 {
        0 => Connection::Primal,
        _ => Connection::Dual,
    });
    // SAFETY: the module's rule.
    let vertices = unsafe { space.thetas(vertices)? }.map(ManuallyDrop::into_inner);
    Ok(ManuallyDrop::new(Triangle { vertices, edges }))
}
