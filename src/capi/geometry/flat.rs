//! Single flats.

use duplicate::duplicate_item;

use super::BREGMAN_MAX_TRIANGLE_DIMENSION;
use super::connection::DualSide;
use super::connection::{bregman_connection, sided};
use crate::capi::generator::{Manifold, Space, Theta, bregman_manifold};
use crate::capi::pointer::disjoint;
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::generator::check_finite;
use crate::geometry::engine::{check_distinct, check_row, residual};
use crate::geometry::{bisector, right_angle_flat};
use crate::{Convex, Coordinates, Error, Float, Result};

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
        let flat = right_angle_flat(&room.manifold, &room.theta(theta_p)?, &room.theta(theta_q)?)?;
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
        let (normal, offset) = (space.output(normal, dimension)?, space.output(offset, 1)?);
        let side = DualSide::new(&space);
        let flat = right_angle_flat(&side.g, &side.point(theta_p)?, &side.point(theta_q)?)?;
        normal.copy(flat.normal())?;
        offset.set([flat.offset()])
    })
}

/// The flat of the points x as far from a as from b. Primal: the theta-flat with B_F(x : a) = B_F(x
/// : b). Dual: the eta-flat with B_F(a : x) = B_F(b : x). b is the nearer where normal . x exceeds
/// `offset`. The outputs may overlap the inputs.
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
        let (normal, offset) = (space.output(normal, dimension)?, space.output(offset, 1)?);
        sided!(&space, connection, |side| {
            let flat = bisector(&side.g, &side.point(theta_a)?, &side.point(theta_b)?)?;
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

/// Refuses, with no room to work in, every pair whose right-angle flat would fail.
fn check_normal<T: Float>(g: Manifold, p: &Theta<T>, q: &Theta<T>) -> Result<()> {
    check_distinct(&g, p, q)?;
    let mut pairs = p.values().iter().copied().zip(q.values().iter().copied());
    let n = T::from_count(p.values().len());
    let fits = if g == Manifold::Multinoulli {
        // An entry is a probability times how far p − q there is from its mean. Some entry shows if
        // a class that has not underflowed moves against the likeliest.
        let limit = T::MAX.sqrt() * T::of(0.25);
        let bounded = crate::generator::all(p.values(), |x| x.abs() < limit)
            && crate::generator::all(q.values(), |x| x.abs() < limit);
        let top = crate::math::greatest(q.values()).max(T::ZERO);
        let shift = pairs
            .clone()
            .find(|&(_, q)| q == top)
            .map_or(T::ZERO, |(p, q)| p - q);
        let least = T::MIN_POSITIVE * n * n * n * T::of(8.0);
        let shows = |(p, q): (T, T)| {
            (q - top).exp()
                * ((p - q - shift).abs() - shift.abs() * T::EPSILON * T::of(2.0)).min(T::ONE)
                > least
        };
        bounded && (shows((T::ZERO, T::ZERO)) || pairs.any(shows))
    } else {
        let entry = |(p, q): (T, T)| {
            let [entry] = g
                .normal(&crate::Theta::new([q]), &crate::Theta::new([p]))
                .to_array();
            (entry.abs(), (entry * q * n * T::of(2.0)).is_finite())
        };
        pairs
            .clone()
            .fold(true, |bounded, pair| bounded & entry(pair).1)
            && pairs.any(|pair| entry(pair).0 >= T::MIN_POSITIVE)
    };
    fits.then_some(()).ok_or(Error::Unrepresentable)
}
