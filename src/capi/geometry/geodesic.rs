//! Geodesics and tangent vectors.

use duplicate::duplicate_item;

use crate::capi::connection::{bregman_connection, connection as named};
use crate::capi::generator::{self, Space, Theta, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::geometry::engine::convert;
use crate::geometry::{Connection, Tangent};
use crate::{Dual, Result};

/// The point at `t` of the geodesic that is at `theta_from` for t = 0 and at `theta_to` for t = 1.
/// The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_geodesic_point_f32] [f32]; [bregman_geodesic_point_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_from: *const Real,
    theta_to: *const Real,
    dimension: usize,
    t: Real,
    theta_out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([from, to], out) = (
            space.thetas([theta_from, theta_to])?,
            space.output(theta_out, dimension)?,
        );
        out.copy(&named(connection)?.geodesic_point(&space.manifold, &*from, &to, t)?)
    })
}

/// The theta components of the velocity at `t` of the geodesic from `theta_from` to `theta_to`. The
/// output may overlap the inputs.
#[duplicate_item(name Real; [bregman_geodesic_tangent_f32] [f32]; [bregman_geodesic_tangent_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_from: *const Real,
    theta_to: *const Real,
    dimension: usize,
    t: Real,
    tangent: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([from, to], out) = (
            space.thetas([theta_from, theta_to])?,
            space.output(tangent, dimension)?,
        );
        out.copy(
            &named(connection)?
                .geodesic_tangent(&space.manifold, &*from, &to, t)?
                .theta(),
        )
    })
}

/// The 2 ends of the open interval of t in which the geodesic from `theta_from` to `theta_to` is in
/// the domain. Either may be infinite. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_geodesic_range_f32] [f32]; [bregman_geodesic_range_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_from: *const Real,
    theta_to: *const Real,
    dimension: usize,
    range: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([from, to], out) = (
            space.thetas([theta_from, theta_to])?,
            space.output(range, 2)?,
        );
        out.set(named(connection)?.geodesic_range(&space.manifold, &*from, &to)?)
    })
}

/// The inner product, in the metric at `theta`, of the vectors with the theta components `u` and
/// `v`. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_tangent_inner_product_f32] [f32]; [bregman_tangent_inner_product_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    u: *const Real,
    v: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let out = space.output(out, 1)?;
        let [u, v] = tangents(&space, theta, u, v)?;
        out.set([u.inner_product(&v)?])
    })
}

/// The angle in radians, in the metric at `theta`, between the vectors with the theta components
/// `u` and `v`. It is accurate near 0 and pi too. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_tangent_angle_f32] [f32]; [bregman_tangent_angle_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    u: *const Real,
    v: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let out = space.output(out, 1)?;
        let [u, v] = tangents(&space, theta, u, v)?;
        out.set([u.angle(&v)?])
    })
}

/// The parallel transport of a vector from `theta_from` to `theta_to`, in theta components. The
/// primal one keeps those, and the dual one keeps the eta components. The output may overlap the
/// inputs.
#[duplicate_item(name Real; [bregman_tangent_transport_f32] [f32]; [bregman_tangent_transport_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    connection: bregman_connection,
    theta_from: *const Real,
    theta_to: *const Real,
    v: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let ([from, to, v], out) = (
            space.thetas([theta_from, theta_to, v])?,
            space.output(out, dimension)?,
        );
        let (g, connection) = (&space.manifold, named(connection)?);
        let v = Tangent::new(g, &*from, &v)?;
        out.copy(
            &match connection {
                Connection::Primal => v.transport(g, &to)?,
                Connection::Dual => v.dual().transport(&Dual(*g), &convert(g, &*to)?)?.dual(),
            }
            .theta(),
        )
    })
}

/// The vectors at `theta` with the θ components `u` and `v`.
unsafe fn tangents<T: generator::Real>(
    space: &Space<T>,
    theta: *const T,
    u: *const T,
    v: *const T,
) -> Result<[Tangent<Theta<'_, T>>; 2]> {
    // SAFETY: the module's rule.
    let [at, u, v] = unsafe { space.thetas([theta, u, v])? };
    Ok([
        Tangent::new(&space.manifold, &*at, &u)?,
        Tangent::new(&space.manifold, &*at, &v)?,
    ])
}
