//! Drift between two sets of integer counts.

use duplicate::duplicate_item;

use super::fixed;
use crate::capi::buffers::answer_both;
use crate::capi::pointer::{answer, input};
use crate::capi::status::bregman_status;
use crate::integer::{self, Fixed};

/// The Jeffreys divergence in fixed point, also known as the population stability index (PSI), for
/// two histograms of `n` counts. Each is divided by its total, which must not be 0. A bin that is
/// empty on one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_jeffreys_u16] [u16]; [bregman_jeffreys_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    q: *const Count,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::jeffreys(input(p, n)?, input(q, n)?)) }
}

/// The Jeffreys divergence (PSI) in fixed point, after adding `pseudo_count` to each of the `n`
/// counts of both. It is in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_smoothed_jeffreys_u16] [u16]; [bregman_smoothed_jeffreys_u32] [u32])]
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
            integer::smoothed_jeffreys(input(p, n)?, input(q, n)?, pseudo_count)
        })
    }
}

/// The two-sample G-test: were these two sets of `n` counts drawn from one distribution? Gives G
/// and its p-value, both in fixed point. Classes that are empty on both sides do not count, and
/// neither side may be all 0. The outputs may overlap the inputs.
#[duplicate_item(name Count; [bregman_g_test_u16] [u16]; [bregman_g_test_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    a: *const Count,
    b: *const Count,
    n: usize,
    statistic: *mut u64,
    p_value: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(statistic, p_value, || {
            let test = integer::g_test(input(a, n)?, input(b, n)?)?;
            Ok((test.statistic.to_bits(), test.p_value.to_bits()))
        })
    }
}

/// The G-test's degrees of freedom: one less than the classes that are not empty on both sides.
/// `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_g_test_degrees_u16] [u16]; [bregman_g_test_degrees_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    a: *const Count,
    b: *const Count,
    n: usize,
    out: *mut usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || integer::g_test_degrees(input(a, n)?, input(b, n)?)) }
}

/// The G that counts from one source exceed with the chance `false_alarm_rate`, for either width of
/// count. Both are in fixed point, so 1% is `BREGMAN_FIXED_ONE / 100`. The rate is above 0 and at
/// most 1, and the degrees are below `BREGMAN_MAX_LENGTH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_g_test_threshold_u32(
    degrees_of_freedom: usize,
    false_alarm_rate: u64,
    out: *mut u64,
) -> bregman_status {
    let rate = Fixed::from_bits(false_alarm_rate);
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::g_test_threshold(degrees_of_freedom, rate)) }
}
