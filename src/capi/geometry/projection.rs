//! Intersections of flats, and projections on them.

use duplicate::duplicate_item;

use super::connection::{bregman_connection, sided};
use crate::capi::generator::{BREGMAN_MANIFOLD_MULTINOULLI, Space, VECTORS, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::generator::Vector;
use crate::geometry::engine::{
    Row, check_row, line_through, most_uniform, point_inside, projection, worst,
};
use crate::{Convex, Error, Float, Result};

/// The most flats or moments in one call.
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
        let y = space.theta(theta_y)?;
        let rows = rows(&space, normals, offsets, count, dimension)?;
        rows.clone().try_for_each(check_row)?;
        let out = space.output(theta_x, dimension)?;
        sided!(space, connection, |side| {
            let y = side.point(y)?;
            let (x, dual) = projection::<_, BREGMAN_MAX_CONSTRAINTS>(&side.g, &y, rows.clone())?;
            let theta = side.theta_of_both(x, dual)?;
            side.confirm(|| Ok(worst(rows, &space.manifold.gradient(&theta))))?;
            out.copy(&theta)
        })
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
        let near = space.theta(theta_near)?;
        let rows = rows(&space, normals, offsets, count, dimension)?;
        rows.clone().try_for_each(check_row)?;
        let (out, size) = (
            space.output(theta_out, dimension)?,
            space.output(intersection_dimension, 1)?,
        );
        sided!(space, connection, |side| {
            let near = side.point(near)?;
            let (x, left) =
                point_inside::<_, BREGMAN_MAX_CONSTRAINTS>(&side.g, &near, rows.clone())?;
            let theta = side.theta(x)?;
            side.confirm(|| Ok(worst(rows, &space.manifold.gradient(&theta))))?;
            out.copy(&theta)?;
            size.set([left])
        })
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
        let near = space.theta(theta_near)?;
        let rows = rows(&space, normals, offsets, count, dimension)?;
        rows.clone().try_for_each(check_row)?;
        let (origin, direction) = (
            space.output(theta_origin, dimension)?,
            space.output(direction, dimension)?,
        );
        let range = space.output(range, 2)?;
        sided!(space, connection, |side| {
            let near = side.point(near)?;
            let (x, _) = point_inside::<_, BREGMAN_MAX_CONSTRAINTS>(&side.g, &near, rows.clone())?;
            let line = line_through::<_, BREGMAN_MAX_CONSTRAINTS>(&side.g, &x, rows)?;
            let (ends, velocity) = (line.range(&side.g), line.tangent(&side.g, 0.0)?.theta());
            origin.copy(&side.theta(x)?)?;
            direction.copy(&velocity)?;
            range.set(ends)
        })
    })
}

/// The `dimension` + 1 probabilities of greatest entropy, among those that give each of `count`
/// features its mean in `moments`. `features` is `count` rows of `dimension` + 1. The errors are
/// those of `bregman_project_f32`. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_maximum_entropy_f32] [f32]; [bregman_maximum_entropy_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    features: *const Real,
    moments: *const Real,
    count: usize,
    dimension: usize,
    probabilities: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = constrained(
            BREGMAN_MANIFOLD_MULTINOULLI,
            dimension,
            count,
            workspace,
            workspace_length,
        )?;
        let rows = rows(&space, features, moments, count, dimension + 1)?;
        let out = space.output(probabilities, dimension + 1)?;
        out.set(most_uniform::<_, 0, _, BREGMAN_MAX_CONSTRAINTS>(space.room(), rows)?.entries())
    })
}

/// A space with room for `count` flats.
unsafe fn constrained<T: Float>(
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
            Space::bare(manifold, dimension)?.with(VECTORS + count, workspace, length)
        },
        _ => Err(Error::TooManyConstraints),
    }
}

/// `count` rows of `width`, with their offsets.
unsafe fn rows<'a, T: Float>(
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
