//! The two-sample G-test.

use duplicate::duplicate_item;

use crate::capi::buffers::answer_both;
use crate::capi::pointer::{answer, input};
use crate::capi::status::bregman_status;
use crate::histogram;

/// Were `a` and `b`, the counts of `n` classes in two samples, drawn from one distribution? A small
/// `p_value` says no. `statistic` is G = 2 sum observed ln(observed / expected), and `p_value` the
/// chance that chi-square exceeds it. Classes that are empty on both sides do not count.
/// Give counts, not probabilities. Any buffers may overlap.
#[duplicate_item(name Real; [bregman_g_test_f32] [f32]; [bregman_g_test_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    a: *const Real,
    b: *const Real,
    n: usize,
    statistic: *mut Real,
    p_value: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(statistic, p_value, || {
            let test = histogram::g_test(input(a, n)?, input(b, n)?)?;
            Ok((test.statistic, test.p_value))
        })
    }
}

/// The G-test's degrees of freedom: one less than the number of classes that either sample has.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_g_test_degrees_f32] [f32]; [bregman_g_test_degrees_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    a: *const Real,
    b: *const Real,
    n: usize,
    out: *mut usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(out, || {
            histogram::g_test_degrees(input(a, n)?, input(b, n)?)
        })
    }
}

/// The G that two samples of one distribution exceed with probability `false_alarm_rate`, which is
/// from 0 to 1: the upper quantile of chi-square. It is 0 with no degree of freedom.
#[duplicate_item(name Real; [bregman_g_test_threshold_f32] [f32]; [bregman_g_test_threshold_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    degrees_of_freedom: usize,
    false_alarm_rate: Real,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(out, || {
            histogram::g_test_threshold(degrees_of_freedom, false_alarm_rate)
        })
    }
}
