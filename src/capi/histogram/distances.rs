//! The distances on weights.

use duplicate::duplicate_item;

use crate::capi::pointer::{answer, input};
use crate::capi::status::bregman_status;
use crate::histogram;

/// The Bhattacharyya distance -ln sum sqrt(p q), of `n` weights a side, each divided by its total.
/// Infinite only if no bin has weight on both sides.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_histogram_bhattacharyya_f32] [f32]; [bregman_histogram_bhattacharyya_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || histogram::bhattacharyya(input(p, n)?, input(q, n)?)) }
}

/// The Hellinger distance sqrt(1 - sum sqrt(p q)), of `n` weights a side, each divided by its
/// total: a metric, from 0 to 1.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_histogram_hellinger_f32] [f32]; [bregman_histogram_hellinger_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || histogram::hellinger(input(p, n)?, input(q, n)?)) }
}

/// The Chernoff information -min ln sum p^a q^(1 - a), over a from 0 to 1, of `n` weights a side,
/// each divided by its total. Infinite only if no bin has weight on both sides.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_histogram_chernoff_f32] [f32]; [bregman_histogram_chernoff_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || histogram::chernoff(input(p, n)?, input(q, n)?)) }
}

/// The Fisher-Rao distance 2 arccos sum sqrt(p q), of `n` weights a side, each divided by its
/// total: a metric, from 0 to pi.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_histogram_fisher_rao_f32] [f32]; [bregman_histogram_fisher_rao_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || histogram::fisher_rao(input(p, n)?, input(q, n)?)) }
}
