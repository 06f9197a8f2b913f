//! Between θ and η, with no workspace.

use core::mem::forget;

use duplicate::duplicate_item;

use super::space::SHORT;
use super::{Room, Space, bregman_manifold};
use crate::capi::pointer::{disjoint, status};
use crate::capi::status::bregman_status;
use crate::{Coordinates, Generator, Result};

/// eta = grad F(theta). The buffers must not overlap.
///
/// On the multinoulli, 1 - sum(eta) loses a rare last class, and
/// `bregman_theta_to_probabilities_f32` keeps it.
#[duplicate_item(name Real; [bregman_theta_to_eta_f32] [f32]; [bregman_theta_to_eta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    dimension: usize,
    eta: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (bare, mut room) = (Space::bare(manifold, dimension)?, Room::<_, 1>::new());
        let space = building(&bare, &mut room, eta, [theta])?;
        let (g, theta) = (&space.manifold, space.theta(theta)?);
        if dimension > SHORT {
            g.check_theta(&theta)?;
            g.foresee_eta(&theta)?;
        }
        deliver(&bare, g.theta_to_eta(&theta)?, |eta| eta, eta)
    })
}

/// theta = grad G(eta). The buffers must not overlap.
#[duplicate_item(name Real; [bregman_eta_to_theta_f32] [f32]; [bregman_eta_to_theta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta: *const Real,
    dimension: usize,
    theta: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (bare, mut room) = (Space::bare(manifold, dimension)?, Room::<_, 1>::new());
        let space = building(&bare, &mut room, theta, [eta])?;
        let (g, eta) = (&space.manifold, space.eta(eta)?);
        if dimension > SHORT {
            Generator::<super::Theta<_>>::check_eta(g, &eta)?;
            g.foresee_theta(&eta)?;
        }
        deliver(&bare, g.eta_to_theta(&eta)?, |x: &super::Theta<_>| x, theta)
    })
}

/// The space in which a function with no workspace builds the vector `out`: a room on the stack
/// or, for a long one, `out` itself. The function must then foresee that it will succeed.
///
/// # Safety
///
/// As [`Room::space`] and [`Space::with`].
#[inline(always)]
pub(in crate::capi) unsafe fn building<T: super::Real, const N: usize, const K: usize>(
    bare: &Space<T>,
    room: &mut Room<T, N>,
    out: *mut T,
    inputs: [*const T; K],
) -> Result<Space<T>> {
    let n = bare.dimension();
    bare.output(out, n)?;
    inputs
        .into_iter()
        .try_for_each(|input| disjoint(out, n, input, n))?;
    // SAFETY: the caller's promise is the same.
    unsafe { room.space(bare).or_else(|_| bare.with(1, out, n)) }
}

/// Leaves in `out` the vector of a result from the space that [`building`] gave.
///
/// # Safety
///
/// `out` is the one that it was given.
#[inline(always)]
pub(in crate::capi) unsafe fn deliver<T: super::Real, R, P: Coordinates<Real = T>>(
    bare: &Space<T>,
    result: R,
    vector: impl FnOnce(&R) -> &P,
    out: *mut T,
) -> Result<()> {
    if bare.dimension() <= SHORT {
        // SAFETY: the caller's promise.
        unsafe { bare.output(out, bare.dimension())?.copy(vector(&result))? };
    }
    // Returning the lease would write in it.
    forget(result);
    Ok(())
}
