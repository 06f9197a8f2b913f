//! Between the multinoulli's coordinates and its probabilities.

use duplicate::duplicate_item;

use super::{BREGMAN_MANIFOLD_MULTINOULLI, Space};
use crate::Result;
use crate::capi::pointer::{disjoint, output, status};
use crate::capi::status::bregman_status;
use crate::divergence::with_last;
use crate::generator::probabilities::{from_eta, from_theta, to_eta, to_theta};

/// The multinoulli theta of `dimension` + 1 positive probabilities or counts. The buffers must not
/// overlap.
#[duplicate_item(name Real; [bregman_probabilities_to_theta_f32] [f32]; [bregman_probabilities_to_theta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    probabilities: *const Real,
    dimension: usize,
    theta: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(BREGMAN_MANIFOLD_MULTINOULLI, dimension)?;
        let (from, to) = apart(&space, probabilities, dimension + 1, theta, dimension)?;
        to_theta(from, to)
    })
}

/// The multinoulli eta of `dimension` + 1 positive probabilities or counts. The buffers must not
/// overlap.
#[duplicate_item(name Real; [bregman_probabilities_to_eta_f32] [f32]; [bregman_probabilities_to_eta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    probabilities: *const Real,
    dimension: usize,
    eta: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(BREGMAN_MANIFOLD_MULTINOULLI, dimension)?;
        let (from, to) = apart(&space, probabilities, dimension + 1, eta, dimension)?;
        to_eta(from, to).map(drop)
    })
}

/// The `dimension` + 1 probabilities of a multinoulli theta. The buffers must not overlap.
#[duplicate_item(name Real; [bregman_theta_to_probabilities_f32] [f32]; [bregman_theta_to_probabilities_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    theta: *const Real,
    dimension: usize,
    probabilities: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(BREGMAN_MANIFOLD_MULTINOULLI, dimension)?;
        let (from, to) = apart(&space, theta, dimension, probabilities, dimension + 1)?;
        from_theta(from, to, with_last::softmax)
    })
}

/// The logarithms of the `dimension` + 1 probabilities of a multinoulli theta, also where those
/// underflow. The buffers must not overlap.
#[duplicate_item(name Real; [bregman_theta_to_log_probabilities_f32] [f32]; [bregman_theta_to_log_probabilities_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    theta: *const Real,
    dimension: usize,
    log_probabilities: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(BREGMAN_MANIFOLD_MULTINOULLI, dimension)?;
        let (from, to) = apart(&space, theta, dimension, log_probabilities, dimension + 1)?;
        from_theta(from, to, with_last::log_softmax)
    })
}

/// The `dimension` + 1 probabilities of a multinoulli eta, which may lie on the boundary. The
/// buffers must not overlap.
#[duplicate_item(name Real; [bregman_eta_to_probabilities_f32] [f32]; [bregman_eta_to_probabilities_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    eta: *const Real,
    dimension: usize,
    probabilities: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(BREGMAN_MANIFOLD_MULTINOULLI, dimension)?;
        let (_, to) = apart(&space, eta, dimension, probabilities, dimension + 1)?;
        from_eta(&space.eta(eta)?, to)
    })
}

/// An input of `m` elements and an output of `n` that do not overlap.
unsafe fn apart<'a, T: super::Real>(
    space: &Space<T>,
    from: *const T,
    m: usize,
    to: *mut T,
    n: usize,
) -> Result<(&'a [T], &'a mut [T])> {
    // SAFETY: the module's rule, and the output is made only once it is known to stand alone.
    unsafe {
        let values = space.input(from, m)?;
        disjoint(from, m, to, n)?;
        Ok((values, output(to, n)?))
    }
}
