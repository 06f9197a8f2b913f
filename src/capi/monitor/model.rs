//! Saving a model, and taking one up.

use core::slice;

use duplicate::duplicate_item;

use super::frames::with_frame;
use super::handle::Handle;
use super::types::*;
use crate::capi::pointer::{answer, check, status};
use crate::capi::status::bregman_status;
use crate::scoring::model_length;

/// Writes the regimes and the settings to `model`, which has room for `capacity` bytes, and their
/// number to `length`. `BREGMAN_MONITOR_MODEL_LENGTH(n)` bytes are enough for the default regimes. The
/// bytes are the same on every target, and a monitor of any type can load them.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_save_f32] [bregman_monitor_f32];
    [bregman_monitor_save_f64] [bregman_monitor_f64];
    [bregman_monitor_save_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *const Monitor,
    model: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> bregman_status {
    // SAFETY: the module's rule; the model is apart.
    unsafe {
        answer(length, || {
            let handle = Handle::open(monitor)?;
            let room = capacity.min(model_length(
                handle.n,
                handle.view().state.progress().regimes,
            ));
            handle
                .apart_from(model, room)?
                .view()
                .save(slice::from_raw_parts_mut(model, room))
        })
    }
}

/// Takes up the model and the settings at the start of the `length` bytes of `model`, with no evidence.
/// It refuses a model that is damaged or truncated, or has a later format, other bins, or more regimes
/// than the monitor has room for.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_load_f32] [bregman_monitor_f32];
    [bregman_monitor_load_f64] [bregman_monitor_f64];
    [bregman_monitor_load_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    model: *const u8,
    length: usize,
) -> bregman_status {
    // SAFETY: the module's rule; the model is apart.
    status(|| unsafe {
        let length = length.min(isize::MAX as usize);
        let mut engine = Handle::open(monitor)?.apart_from(model, length)?.engine();
        engine.load(slice::from_raw_parts(model, length))
    })
}

/// Takes up one regime as plain numbers, such as version 0.1 saved, with no evidence: the `n` powers of
/// `baseline`, and in `calibration` a noise floor, an allowance and a threshold. A score is then the
/// Itakura-Saito divergence from the baseline, with both raised to the floor, and a frame adds
/// (score - allowance) / threshold to the evidence, until more is learned. The noise floor and the
/// threshold must not be 0.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_restore_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_restore_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    baseline: *const Real,
    calibration: *const Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        check(calibration, 3)?;
        let calibration = calibration.cast::<[Real; 3]>().read();
        let (mut engine, baseline) = with_frame(monitor, baseline)?;
        engine.restore(baseline, calibration)
    })
}
