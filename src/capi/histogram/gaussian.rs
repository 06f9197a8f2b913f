//! A Gaussian's means and variances, to and from its coordinates.

use duplicate::duplicate_item;

use crate::capi::buffers::Buffer;
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::generator::gaussian::{normal_to_theta, theta_to_normal};

/// The point of BREGMAN_MANIFOLD_GAUSSIAN with these `n` means and `n` positive variances. `theta`
/// has 2 * `n` elements, and overlaps neither input.
#[duplicate_item(name Real; [bregman_normal_to_theta_f32] [f32]; [bregman_normal_to_theta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    means: *const Real,
    variances: *const Real,
    n: usize,
    theta: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (means, variances) = (Buffer::vector(means, n)?, Buffer::vector(variances, n)?);
        let theta = Buffer::matrix(theta, 2, n)?;
        theta.apart_from(&means)?.apart_from(&variances)?;
        normal_to_theta(means.read(), variances.read(), theta.write())
    })
}

/// The `n` means and `n` variances of a point of BREGMAN_MANIFOLD_GAUSSIAN. `theta` has 2 * `n`
/// elements. No buffers may overlap.
#[duplicate_item(name Real; [bregman_theta_to_normal_f32] [f32]; [bregman_theta_to_normal_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    theta: *const Real,
    n: usize,
    means: *mut Real,
    variances: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let (means, variances) = (Buffer::vector(means, n)?, Buffer::vector(variances, n)?);
        let theta = Buffer::matrix(theta, 2, n)?;
        theta
            .apart_from(means.apart_from(&variances)?)?
            .apart_from(&variances)?;
        theta_to_normal(theta.read(), means.write(), variances.write())
    })
}
