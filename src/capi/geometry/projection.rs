//! Intersections of flats, and projections on them.

use duplicate::duplicate_item;

use crate::capi::connection::{bregman_connection, connection as named};
use crate::capi::generator::{self, Space, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::geometry::engine::{Row, intersect_rows, line_through, project_rows};
use crate::{Error, Result};

/// The most flats in one call.
pub const BREGMAN_MAX_CONSTRAINTS: usize = 16;

/// The projection of y on the intersection of `count` flats. Primal: the x on the theta-flats with
/// the least B_F(x : y). Dual: the x on the eta-flats with the least B_F(y : x).
///
/// `normals` is `count` rows of `dimension`, and `offsets` has `count` elements. Flats may be
/// redundant. Those that contradict each other give BREGMAN_ERROR_PARALLEL_FLATS, and those that
/// meet only outside the domain BREGMAN_ERROR_INFEASIBLE. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_project_f32] [f32]; [bregman_project_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_y: *const Real,
    normals: *const Real,
    offsets: *const Real,
    count: usize,
    dimension: usize,
    theta_x: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = constrained(manifold, dimension, count, workspace, workspace_length)?;
        let ([y], connection) = (space.eithers([theta_y])?, named(connection)?);
        let (g, rows) = (
            &space.manifold,
            rows(&space, normals, offsets, count, dimension)?,
        );
        let out = space.output(theta_x, dimension)?;
        out.copy(&project_rows::<_, BREGMAN_MAX_CONSTRAINTS>(
            g, connection, &*y, rows,
        )?)
    })
}

/// A point of the domain on each of `count` flats, and the dimension of their intersection. The
/// search starts from `theta_near`, any point of the domain. BREGMAN_ERROR_INFEASIBLE is the
/// finding that there is none.
///
/// The flats are as for `bregman_project_f32`. The outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_intersection_point_f32] [f32]; [bregman_intersection_point_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_near: *const Real,
    normals: *const Real,
    offsets: *const Real,
    count: usize,
    dimension: usize,
    theta_out: *mut Real,
    intersection_dimension: *mut usize,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = constrained(manifold, dimension, count, workspace, workspace_length)?;
        let ([near], connection) = (space.eithers([theta_near])?, named(connection)?);
        let (g, rows) = (
            &space.manifold,
            rows(&space, normals, offsets, count, dimension)?,
        );
        let (out, size) = (
            space.output(theta_out, dimension)?,
            space.output(intersection_dimension, 1)?,
        );
        intersect_rows::<_, _, BREGMAN_MAX_CONSTRAINTS>(
            g,
            connection,
            &*near,
            rows,
            |(theta, left), _| {
                out.copy(&theta)?;
                size.set([left])
            },
        )
    })
}

/// An intersection of dimension 1, restricted to the domain; BREGMAN_ERROR_NO_SOLUTION for any
/// other. Its points are origin + t * direction in the flats' coordinates, for t between the 2
/// elements of `range`. `theta_origin` is the point of `bregman_intersection_point_f32`, and
/// `direction` has unit length there. The outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_intersection_line_f32] [f32]; [bregman_intersection_line_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_near: *const Real,
    normals: *const Real,
    offsets: *const Real,
    count: usize,
    dimension: usize,
    theta_origin: *mut Real,
    direction: *mut Real,
    range: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = constrained(manifold, dimension, count, workspace, workspace_length)?;
        let ([near], connection) = (space.eithers([theta_near])?, named(connection)?);
        let (g, rows) = (
            &space.manifold,
            rows(&space, normals, offsets, count, dimension)?,
        );
        let (origin, direction) = (
            space.output(theta_origin, dimension)?,
            space.output(direction, dimension)?,
        );
        let range = space.output(range, 2)?;
        intersect_rows::<_, _, BREGMAN_MAX_CONSTRAINTS>(
            g,
            connection,
            &*near,
            rows,
            |(theta, _), flats| {
                let (velocity, ends) = line_through(g, connection, &theta, flats)?;
                origin.copy(&theta)?;
                direction.copy(&velocity)?;
                range.set(ends)
            },
        )
    })
}

/// A space with room for `count` flats.
unsafe fn constrained<T: generator::Real>(
    manifold: bregman_manifold,
    dimension: usize,
    count: usize,
    workspace: *mut T,
    length: usize,
) -> Result<Space<T>> {
    match count {
        0 => Err(Error::Empty),
        // SAFETY: the module's rule.
        1..=BREGMAN_MAX_CONSTRAINTS => unsafe {
            Space::new(manifold, dimension, count, workspace, length)
        },
        _ => Err(Error::TooManyConstraints),
    }
}

/// `count` rows of `width`, with their offsets.
#[inline(never)]
unsafe fn rows<'a, T: generator::Real>(
    space: &Space<T>,
    normals: *const T,
    offsets: *const T,
    count: usize,
    width: usize,
) -> Result<impl Iterator<Item = Row<'a, T>> + Clone + use<'a, T>> {
    // SAFETY: the module's rule. Each row is checked before any is read.
    unsafe {
        let offsets = space.input(offsets, count)?;
        (0..count).try_for_each(|i| {
            crate::math::keep_shape();
            space
                .input(normals.wrapping_add(i * width), width)
                .map(drop)
        })?;
        Ok(offsets.iter().enumerate().map(move |(i, &offset)| {
            (
                core::slice::from_raw_parts(normals.add(i * width), width),
                offset,
            )
        }))
    }
}
