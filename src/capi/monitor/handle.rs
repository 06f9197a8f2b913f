//! From a C monitor and its storage to the engine's slices.

use core::ptr::slice_from_raw_parts_mut as part;

use super::types::bregman_monitor_u32;
use crate::capi::pointer::{check, disjoint};
use crate::scoring::monitor::level::Level;
use crate::scoring::monitor::memory::{Engine, State, Trace, View};
use crate::scoring::monitor::regime::{Bin, Summary};
use crate::scoring::{MAX_REGIMES, model_length};
use crate::{Error, Result};

/// What each `bregman_monitor_*` struct holds. Its storage is used as 32-bit words, whatever its type.
#[repr(C)]
struct Fields {
    storage: *mut u32,
    n: usize,
    regimes: usize,
    state: State,
}

// These are the sizes in `types.rs` and `macros.h`.
const _: () = {
    assert!(size_of::<Fields>() == size_of::<bregman_monitor_u32>());
    assert!(size_of::<Summary>() == 32 && size_of::<Bin>() == 8 && size_of::<Trace>() == 8);
    assert!(model_length(0, 0) == 56 && model_length(1, 1) == 6 + 32 + 56);
};

/// A monitor that is not null and was initialised.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    monitor: *mut Fields,
    storage: *mut u32,
    pub(super) n: usize,
    regimes: usize,
}

impl Handle {
    /// Starts the monitor at `monitor`, with the `length` words at `storage`.
    ///
    /// # Safety
    ///
    /// Each pointer is null or valid for those writes.
    #[inline(never)]
    pub(super) unsafe fn init(
        monitor: *mut bregman_monitor_u32,
        floor: Level,
        n: usize,
        regimes: usize,
        storage: *mut u32,
        length: usize,
    ) -> Result<()> {
        let monitor = monitor.cast::<Fields>();
        check(monitor, 1)?;
        check(storage, n)?;
        if !(1..=MAX_REGIMES).contains(&regimes) {
            return Err(Error::ParameterOutOfRange);
        }
        // The storage is under 8 · (n + 5) · (regimes + 2) bytes, which must be an object's size.
        if n.saturating_add(5) > isize::MAX as usize / 8 / (regimes + 2) {
            return Err(Error::TooLong);
        }
        let words = words(n, regimes);
        if length < words {
            return Err(Error::BufferTooSmall);
        }
        disjoint(storage, words, monitor, 1)?;
        let state = State::new(floor);
        // SAFETY: neither is null, so the caller vouches for them. Zeros are free slots.
        unsafe {
            storage.write_bytes(0, words);
            monitor.write(Fields {
                storage,
                n,
                regimes,
                state,
            });
        }
        Ok(())
    }

    /// # Safety
    ///
    /// `monitor` is null, or points to a `bregman_monitor_*` that is zeroed or initialised.
    #[inline(always)]
    pub(super) unsafe fn open<M>(monitor: *const M) -> Result<Self> {
        let monitor = monitor.cast::<Fields>().cast_mut();
        // SAFETY: the caller's promise is the same.
        let fields = unsafe { monitor.as_ref() }.ok_or(Error::NullPointer)?;
        let Fields {
            storage,
            n,
            regimes,
            ..
        } = *fields;
        let handle = Self {
            monitor,
            storage,
            n,
            regimes,
        };
        (n != 0).then_some(handle).ok_or(Error::NotInitialised)
    }

    /// Refuses an argument of `length` elements that is null, or overlaps the monitor or its storage.
    #[inline(always)]
    pub(super) fn apart_from<T>(self, argument: *const T, length: usize) -> Result<Self> {
        check(argument, 1)?;
        disjoint(argument, length, self.monitor, 1)?;
        disjoint(argument, length, self.storage, words(self.n, self.regimes)).map(|()| self)
    }

    /// # Safety
    ///
    /// Nothing writes to the monitor or its storage during `'a`.
    #[inline(always)]
    pub(super) unsafe fn view<'a>(self) -> View<'a> {
        let (summaries, bins, _, traces) = self.parts();
        // SAFETY: `init` checked the storage's length and wrote it, and these types take any bits.
        unsafe {
            View {
                state: &(*self.monitor).state,
                summaries: &*summaries,
                bins: &*bins,

                traces: &*traces,
            }
        }
    }

    /// # Safety
    ///
    /// The monitor may be written, and nothing else touches it or its storage during `'a`.
    #[inline(always)]
    pub(super) unsafe fn engine<'a>(self) -> Engine<'a> {
        let (summaries, bins, spare, traces) = self.parts();
        // SAFETY: as in `view`, and the parts are apart.
        unsafe {
            Engine {
                state: &mut (*self.monitor).state,
                summaries: &mut *summaries,
                bins: &mut *bins,
                spare: &mut *spare,
                traces: &mut *traces,
            }
        }
    }

    #[inline(always)]
    fn parts(self) -> (*mut [Summary], *mut [Bin], *mut [Bin], *mut [Trace]) {
        let Self { n, regimes, .. } = self;
        let summaries = self.storage.cast::<Summary>();
        let bins = summaries.wrapping_add(regimes).cast::<Bin>();
        let spare = bins.wrapping_add(regimes * n);
        let traces = spare.wrapping_add(n).cast::<Trace>();
        (
            part(summaries, regimes),
            part(bins, regimes * n),
            part(spare, n),
            part(traces, n),
        )
    }
}

/// `BREGMAN_MONITOR_STORAGE_LENGTH_FOR`.
#[inline(always)]
fn words(n: usize, regimes: usize) -> usize {
    regimes * (2 * n + 8) + 4 * n
}

/// A block exponent, which C passes as a wider type.
#[inline(always)]
pub(super) fn block_exponent(exponent: i32) -> Result<i8> {
    i8::try_from(exponent).map_err(|_| Error::ParameterOutOfRange)
}
