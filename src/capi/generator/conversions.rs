//! Between θ and η. The output is the one vector of room that a conversion needs, so its
//! lease is never returned.

use core::mem::forget;

use duplicate::duplicate_item;

use super::{Manifold, Space, bregman_manifold};
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::{Coordinates, Eta, Float, Generator, Theta};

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
        let space = Space::bare(manifold, dimension)?.with(1, eta, dimension)?;
        let (g, theta) = (space.manifold, space.theta(theta)?);
        if g == Manifold::ItakuraSaito {
            g.check_theta(&theta)?;
            g.theta_to_eta(&Theta::new(extremes(theta.values())))?;
        }
        g.theta_to_eta(&theta).map(forget)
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
        let space = Space::bare(manifold, dimension)?.with(1, theta, dimension)?;
        let (g, eta) = (space.manifold, space.eta(eta)?);
        if g != Manifold::Multinoulli {
            g.check_eta(&eta)?;
            g.eta_to_theta(&Eta::new(extremes(eta.values())))
                .map(|_: Theta<Real, 2>| ())?;
        }
        g.eta_to_theta(&eta).map(forget::<super::Theta<Real>>)
    })
}

/// The least and greatest values. A conversion that goes coordinate by coordinate is monotone, so
/// converting these first shows, before anything is written, whether it will overflow.
fn extremes<T: Float>(values: &[T]) -> [T; 2] {
    [
        values.iter().fold(T::MAX, |least, &x| least.min(x)),
        crate::math::greatest(values),
    ]
}
