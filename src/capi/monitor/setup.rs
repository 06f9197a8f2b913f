//! Starting a monitor, and its settings.

use duplicate::duplicate_item;

use super::handle::{Handle, block_exponent};
use super::types::*;
use crate::Error;
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::scoring::monitor::power::Convert;
use crate::scoring::{DEFAULT_REGIMES, Gain};

/// Starts a monitor of `n` bins that has learned nothing. Powers below `noise_floor` count as equal
/// to it; with 0, every power counts, and empty bins are still ordinary. It keeps a pointer to
/// `storage`, of at least `BREGMAN_MONITOR_STORAGE_LENGTH(n)` elements. No argument of this or a later
/// call may overlap the monitor or its storage.
#[duplicate_item(
    name Monitor Real with_regimes;
    [bregman_monitor_init_f32] [bregman_monitor_f32] [f32] [bregman_monitor_init_regimes_f32];
    [bregman_monitor_init_f64] [bregman_monitor_f64] [f64] [bregman_monitor_init_regimes_f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    noise_floor: Real,
    n: usize,
    storage: *mut Real,
    storage_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        with_regimes(
            monitor,
            noise_floor,
            n,
            DEFAULT_REGIMES,
            storage,
            storage_length,
        )
    }
}

/// Starts a monitor of integer powers, as `bregman_monitor_init_f32` does. The noise floor is
/// `floor_level` * 2^`floor_exponent`, and every exponent is from -128 to 127.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_monitor_init_u32(
    monitor: *mut bregman_monitor_u32,
    floor_level: u32,
    floor_exponent: i32,
    n: usize,
    storage: *mut u32,
    storage_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        bregman_monitor_init_regimes_u32(
            monitor,
            floor_level,
            floor_exponent,
            n,
            DEFAULT_REGIMES,
            storage,
            storage_length,
        )
    }
}

/// Starts a monitor with room for 1 to `BREGMAN_MAX_REGIMES` regimes, in storage of at least
/// `BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, regimes)` elements. If it finds more, it merges the closest.
#[duplicate_item(
    name Monitor Real;
    [bregman_monitor_init_regimes_f32] [bregman_monitor_f32] [f32];
    [bregman_monitor_init_regimes_f64] [bregman_monitor_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    monitor: *mut Monitor,
    noise_floor: Real,
    n: usize,
    regimes: usize,
    storage: *mut Real,
    storage_length: usize,
) -> bregman_status {
    status(|| {
        Real::check(&[noise_floor])?;
        let floor = noise_floor.level(0);
        // SAFETY: the module's rule. An element holds a word at least.
        unsafe {
            Handle::init(
                monitor.cast(),
                floor,
                n,
                regimes,
                storage.cast(),
                storage_length,
            )
        }
    })
}

/// `bregman_monitor_init_u32` with room for `regimes` regimes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_monitor_init_regimes_u32(
    monitor: *mut bregman_monitor_u32,
    floor_level: u32,
    floor_exponent: i32,
    n: usize,
    regimes: usize,
    storage: *mut u32,
    storage_length: usize,
) -> bregman_status {
    status(|| {
        let floor = floor_level.level(block_exponent(floor_exponent)?);
        // SAFETY: the module's rule.
        unsafe { Handle::init(monitor, floor, n, regimes, storage, storage_length) }
    })
}

/// Sets the sensitivity, from 10 to 1000 percent of the default: at 200, a change of half the
/// divergence is evidence, and at 50 it takes twice. It has no effect on what is learned.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_set_sensitivity_f32] [bregman_monitor_f32];
    [bregman_monitor_set_sensitivity_f64] [bregman_monitor_f64];
    [bregman_monitor_set_sensitivity_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor, percent: u32) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe { Handle::open(monitor)?.engine().set_sensitivity(percent) })
}

/// Sets whether the overall gain counts, in the frames that are learned or judged from here on.
#[duplicate_item(
    name Monitor;
    [bregman_monitor_set_gain_f32] [bregman_monitor_f32];
    [bregman_monitor_set_gain_f64] [bregman_monitor_f64];
    [bregman_monitor_set_gain_u32] [bregman_monitor_u32]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(monitor: *mut Monitor, gain: bregman_gain) -> bregman_status {
    status(|| {
        let gain = match gain {
            BREGMAN_GAIN_WATCHED => Gain::Watched,
            BREGMAN_GAIN_IGNORED => Gain::Ignored,
            _ => return Err(Error::UnknownConstant),
        };
        // SAFETY: the module's rule.
        unsafe { Handle::open(monitor)?.engine().set_gain(gain) };
        Ok(())
    })
}
