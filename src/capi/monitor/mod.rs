//! The drift monitor.

use core::mem::transmute;

use duplicate::duplicate_item;

use super::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::buffers::{Buffer, object};
use crate::capi::pointer::{answer, status};
use crate::capi::status::bregman_status;
use crate::scoring::monitor::detector::Detector;
use crate::scoring::{MIN_LEARNING_FRAMES, Reading};
use crate::{Error, Match, Result};

/// The fewest frames from which a monitor sets a threshold. Several hundred set a better one.
pub const BREGMAN_MIN_LEARNING_FRAMES: usize = 64;
const _: () = assert!(BREGMAN_MIN_LEARNING_FRAMES == MIN_LEARNING_FRAMES);

/// A drift monitor for power spectra. It learns a baseline, a noise floor and a threshold from
/// healthy frames, then adds up by how much each new frame scores above the healthy ones (a CUSUM).
/// Only the library writes the fields.
#[duplicate_item(name Real; [bregman_monitor_f32] [f32]; [bregman_monitor_f64] [f64])]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct name {
    /// The caller's storage.
    storage: *mut Real,
    /// The bins in a frame.
    n: usize,
    /// Private.
    state: [Real; 13],
}

/// What a monitor makes of a frame.
#[duplicate_item(name Real; [bregman_reading_f32] [f32]; [bregman_reading_f64] [f64])]
#[repr(C)]
pub struct name {
    /// The Itakura-Saito divergence from the baseline, with both raised to the noise floor.
    pub score: Real,
    /// The evidence of drift so far, as a multiple of the threshold: from 0 to 2.
    pub evidence: Real,
    /// 1 while the evidence is at least 1, otherwise 0.
    pub alarm: u32,
}

#[duplicate_item(Monitor Real; [bregman_monitor_f32] [f32]; [bregman_monitor_f64] [f64])]
impl Monitor {
    /// The state and the storage, and the number of bins.
    #[inline(always)]
    unsafe fn open(monitor: *const Self) -> Result<(Buffer<Detector<Real>>, Buffer<Real>, usize)> {
        // SAFETY: the module's rule.
        let Self { storage, n, .. } = unsafe { object(monitor, |monitor| monitor.n != 0) }?;
        // SAFETY: `monitor` is valid. Initialisation shows that its state is a `Detector`.
        let state = unsafe { &raw const (*monitor).state }.cast();
        Ok((Buffer::vector(state, 1)?, Buffer::matrix(storage, 2, n)?, n))
    }

    /// Runs `call` on the detector, the storage and a spectrum of the caller's.
    #[inline(always)]
    unsafe fn change<R>(
        monitor: *mut Self,
        spectrum: *const Real,
        call: impl FnOnce(&mut Detector<Real>, &mut [Real], &[Real]) -> Result<R>,
    ) -> Result<R> {
        // SAFETY: the module's rule; what is written is apart.
        unsafe {
            let (state, storage, n) = Self::open(monitor)?;
            let spectrum = Buffer::vector(spectrum, n)?;
            let spectrum = spectrum.apart_from(&state)?.apart_from(&storage)?.read();
            call(&mut state.write()[0], storage.write(), spectrum)
        }
    }
}

/// Starts a monitor of `n` bins that has learned nothing. Powers below `noise_floor` count as equal
/// to it; give 0 to have it learned. It keeps a pointer to `storage`, of at least
/// `BREGMAN_MONITOR_STORAGE_LENGTH(n)` elements. No argument of this or a later call may overlap
/// the monitor or its storage.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_init_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_init_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    noise_floor: Real,
    n: usize,
    storage: *mut Real,
    storage_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule. A `Detector` is `repr(C)` and holds only numbers of this type.
    unsafe {
        answer(monitor, || {
            Buffer::matrix(storage, 2, n)?.apart_from(&Buffer::vector(monitor, 1)?)?;
            Buffer::within(storage, storage_length, 2 * n)?;
            let state = transmute::<Detector<Real>, [Real; 13]>(Detector::new(noise_floor)?);
            Ok(Monitor { storage, n, state })
        })
    }
}

/// Learns from a healthy frame of `n` powers, and clears the evidence. Give the frames in order,
/// with the overlap that they will have later. After a restore, it starts afresh.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_learn_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_learn_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor, frame: *const Real) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe { Monitor::change(monitor, frame, Detector::learn) })
}

/// Scores a frame of `n` powers and adds its evidence. The monitor must have been restored, or have
/// learned `BREGMAN_MIN_LEARNING_FRAMES`. `reading` may overlap the frame.
#[duplicate_item(
    name Monitor CReading Real;
    [bregman_monitor_update_f32] [bregman_monitor_f32] [bregman_reading_f32] [f32];
    [bregman_monitor_update_f64] [bregman_monitor_f64] [bregman_reading_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    frame: *const Real,
    reading: *mut CReading,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(reading, || {
            let Reading {
                score,
                evidence,
                alarm,
            } = Monitor::change(monitor, frame, Detector::update)?;
            Ok(CReading {
                score,
                evidence,
                alarm: alarm.into(),
            })
        })
    }
}

/// Clears the evidence and the alarm, and keeps what was learned.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_reset_f32] [bregman_monitor_f32];
    [bregman_monitor_reset_f64] [bregman_monitor_f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe { Monitor::open(monitor).map(|(state, ..)| state.write()[0].reset()) })
}

/// Writes the `k` bins that contribute most to `bins`, greatest first, each with its term of the
/// divergence. `k` is from 1 to `n`. The spectrum judged is the mean of the latest frames since the
/// evidence began to grow.
#[duplicate_item(
    name Monitor CMatch Real;
    [bregman_monitor_top_bins_f32] [bregman_monitor_f32] [bregman_match_f32] [f32];
    [bregman_monitor_top_bins_f64] [bregman_monitor_f64] [bregman_match_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *const Monitor,
    k: usize,
    bins: *mut CMatch,
) -> bregman_status {
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let (state, storage, n) = Monitor::open(monitor)?;
        let bins = Buffer::vector(bins.cast::<Match<Real>>(), k)?;
        if k > n {
            return Err(Error::ParameterOutOfRange);
        }
        let bins = bins.apart_from(&state)?.apart_from(&storage)?.write();
        state.read()[0].top_bins(storage.read(), bins)
    })
}

/// Writes what was learned: `n` powers to `baseline`, and three numbers to `calibration`: the noise
/// floor, the allowance and the threshold. A frame adds its score less the allowance to the
/// evidence, in nats. The outputs must not overlap.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_save_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_save_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *const Monitor,
    baseline: *mut Real,
    calibration: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule; the baseline is apart.
    unsafe {
        answer(calibration.cast(), || {
            let (state, storage, n) = Monitor::open(monitor)?;
            let baseline = Buffer::vector(baseline, n)?;
            baseline.apart_from(&Buffer::vector(calibration, 3)?)?;
            let baseline = baseline.apart_from(&state)?.apart_from(&storage)?.write();
            state.read()[0].save(storage.read(), baseline)
        })
    }
}

/// Takes up the `n` powers of `baseline` and the three numbers of `calibration`, as saved or of
/// your own, with no evidence. The noise floor and the threshold must not be 0.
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
        let calibration = object(calibration.cast(), |_| true)?;
        Monitor::change(monitor, baseline, |detector, storage, baseline| {
            detector.restore(storage, baseline, calibration)
        })
    })
}
