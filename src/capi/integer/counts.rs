//! Integer histograms and logits.

use duplicate::duplicate_item;

use super::fixed;
use crate::capi::pointer::input;
use crate::capi::status::bregman_status;
use crate::integer::{self, Fixed};

/// KL(p : q) in fixed point, for two histograms of `n` counts. Each is divided by its total, which
/// must not be 0. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_kl_u8] [u8]; [bregman_kl_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    q: *const Count,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::kl(input(p, n)?, input(q, n)?)) }
}

/// KL(p : q) in fixed point, after adding `pseudo_count` to each of the `n` counts of both. It is
/// in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_smoothed_kl_u8] [u8]; [bregman_smoothed_kl_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    q: *const Count,
    n: usize,
    pseudo_count: u64,
    out: *mut u64,
) -> bregman_status {
    let pseudo_count = Fixed::from_bits(pseudo_count);
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::smoothed_kl(input(p, n)?, input(q, n)?, pseudo_count)
        })
    }
}

/// The entropy in fixed point of a histogram of `n` counts, not all 0. `out` may overlap `p`.
#[duplicate_item(name Count; [bregman_entropy_u8] [u8]; [bregman_entropy_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: *const Count, n: usize, out: *mut u64) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::entropy(input(p, n)?)) }
}

/// The entropy in fixed point, after adding `pseudo_count` to each of the `n` counts. It is in
/// fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap `p`.
#[duplicate_item(name Count; [bregman_smoothed_entropy_u8] [u8]; [bregman_smoothed_entropy_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    n: usize,
    pseudo_count: u64,
    out: *mut u64,
) -> bregman_status {
    let pseudo_count = Fixed::from_bits(pseudo_count);
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::smoothed_entropy(input(p, n)?, pseudo_count)
        })
    }
}

/// KL in fixed point between the softmaxes of `x_scale * x` and `y_scale * y`, for `n` logits each.
/// The scales are in fixed point, from 2^-16 to 64. A zero point does not enter. `out` may overlap
/// the inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_kl_logits_i8(
    x: *const i8,
    x_scale: u64,
    y: *const i8,
    y_scale: u64,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    let (x_scale, y_scale) = (Fixed::from_bits(x_scale), Fixed::from_bits(y_scale));
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::kl_logits(input(x, n)?, x_scale, input(y, n)?, y_scale)
        })
    }
}
