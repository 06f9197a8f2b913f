//! Learning from frames, and judging them.

use duplicate::duplicate_item;

use super::handle::{Handle, block_exponent};
use super::types::*;
use crate::capi::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::pointer::{answer, input, output, status};
use crate::capi::status::bregman_status;
use crate::integer::Fixed;
use crate::scoring::monitor::memory::Engine;
use crate::scoring::{Power, Progress};
use crate::{Error, Match, Result};

// An array of these is cast to one of `Match`, which has the same fields.
const _: () = assert!(size_of::<bregman_match_u32>() == size_of::<Match<Fixed>>());

/// The monitor, and a frame of the caller's that is apart from it.
///
/// # Safety
///
/// The module's rule.
#[inline(always)]
pub(super) unsafe fn with_frame<'a, M, T>(
    monitor: *mut M,
    frame: *const T,
) -> Result<(Engine<'a>, &'a [T])> {
    // SAFETY: the caller's promise; what is written is apart.
    unsafe {
        let handle = Handle::open(monitor)?;
        Ok((
            handle.apart_from(frame, handle.n)?.engine(),
            input(frame, handle.n)?,
        ))
    }
}

/// Learns from a healthy frame of `n` powers, and clears the evidence. Give the frames in order, with
/// the overlap that they will have later. It adds to what was learned, loaded or restored before.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_learn_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_learn_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor, frame: *const Real) -> bregman_status {
    status(|| {
        // SAFETY: the module's rule.
        let (mut engine, frame) = unsafe { with_frame(monitor, frame) }?;
        engine.learn(frame, 0)
    })
}

/// Learns from the `n` powers `frame` * 2^`exponent`, as `bregman_monitor_learn_f32` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_monitor_learn_u32(
    monitor: *mut bregman_monitor_u32,
    frame: *const u32,
    exponent: i32,
) -> bregman_status {
    status(|| {
        // SAFETY: the module's rule.
        let (mut engine, frame) = unsafe { with_frame(monitor, frame) }?;
        engine.learn(frame, block_exponent(exponent)?)
    })
}

/// Says whether the monitor is ready, or why not, and what it has learned.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_progress_f32] [bregman_monitor_f32];
    [bregman_monitor_progress_f64] [bregman_monitor_f64];
    [bregman_monitor_progress_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *const Monitor,
    progress: *mut bregman_progress,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(progress, || {
            let Progress {
                readiness,
                frames,
                regimes,
            } = Handle::open(monitor)?.view().state.progress();
            Ok(bregman_progress {
                readiness: readiness as u32,
                frames,
                regimes: regimes as u32,
            })
        })
    }
}

/// Scores a frame of `n` powers and adds its evidence. A monitor that is not ready returns
/// `BREGMAN_ERROR_TOO_FEW_FRAMES`. `reading` may overlap the frame.
#[duplicate_item(
    name Monitor Reading Real;
    [bregman_monitor_update_f32] [bregman_monitor_f32] [bregman_reading_f32] [f32];
    [bregman_monitor_update_f64] [bregman_monitor_f64] [bregman_reading_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    frame: *const Real,
    reading: *mut Reading,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(reading, || {
            let (mut engine, frame) = with_frame(monitor, frame)?;
            engine.update(frame, 0).map(|reading| Reading {
                score: reading.score,
                evidence: reading.evidence,
                alarm: reading.alarm.into(),
                regime: reading.regime as u32,
            })
        })
    }
}

/// Scores the `n` powers `frame` * 2^`exponent`, as `bregman_monitor_update_f32` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_monitor_update_u32(
    monitor: *mut bregman_monitor_u32,
    frame: *const u32,
    exponent: i32,
    reading: *mut bregman_reading_u32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(reading, || {
            let (mut engine, frame) = with_frame(monitor, frame)?;
            engine
                .update(frame, block_exponent(exponent)?)
                .map(|reading| bregman_reading_u32 {
                    score: reading.score.to_bits(),
                    evidence: reading.evidence.to_bits(),
                    alarm: reading.alarm.into(),
                    regime: reading.regime as u32,
                })
        })
    }
}

/// Clears the evidence and the alarm, and keeps what was learned.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_reset_f32] [bregman_monitor_f32];
    [bregman_monitor_reset_f64] [bregman_monitor_f64];
    [bregman_monitor_reset_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe { Handle::open(monitor).map(|handle| handle.engine().reset()) })
}

/// Writes the `k` bins that are furthest from the nearest regime to `bins`, greatest first, each with
/// its part of the score. `k` is from 1 to `n`. The spectrum judged is the geometric mean of the frames
/// behind the evidence.
#[duplicate_item(
    name Monitor CMatch Element;
    [bregman_monitor_top_bins_f32] [bregman_monitor_f32] [bregman_match_f32] [f32];
    [bregman_monitor_top_bins_f64] [bregman_monitor_f64] [bregman_match_f64] [f64];
    [bregman_monitor_top_bins_u32] [bregman_monitor_u32] [bregman_match_u32] [u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *const Monitor,
    k: usize,
    bins: *mut CMatch,
) -> bregman_status {
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let handle = Handle::open(monitor)?;
        if k > handle.n {
            return Err(Error::ParameterOutOfRange);
        }
        let view = handle.apart_from(bins, k)?.view();
        view.top_bins::<Element>(output(bins.cast::<Match<<Element as Power>::Score>>(), k)?)
    })
}
