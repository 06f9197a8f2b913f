//! From C's pointers and statuses to Rust's slices and results.

use core::slice;

use super::status::{BREGMAN_OK, bregman_status};
use crate::{Error, MAX_LENGTH, Result};

/// Runs `call` and gives its outcome as a status.
#[inline(always)]
pub fn status(call: impl FnOnce() -> Result<()>) -> bregman_status {
    match call() {
        Ok(()) => BREGMAN_OK,
        Err(error) => error as bregman_status,
    }
}

/// Stores the value of `call` in `out`, which is written last and so may overlap the inputs.
///
/// # Safety
///
/// `out` is null or valid for a write.
#[inline(always)]
pub unsafe fn answer<T>(out: *mut T, call: impl FnOnce() -> Result<T>) -> bregman_status {
    status(|| {
        check(out, 1)?;
        let value = call()?;
        // SAFETY: `out` is not null, so the caller vouches for it.
        unsafe { out.write(value) };
        Ok(())
    })
}

/// The `n` elements at `data`, for 1 ≤ `n` ≤ [`MAX_LENGTH`].
///
/// # Safety
///
/// `data` is null or valid for `n` reads, and nothing writes there during `'a`.
#[inline(always)]
pub unsafe fn input<'a, T>(data: *const T, n: usize) -> Result<&'a [T]> {
    check(data, n)?;
    // SAFETY: `data` is not null, so the caller vouches for it.
    Ok(unsafe { slice::from_raw_parts(data, n) })
}

/// The `n` elements at `data`, to be written, for 1 ≤ `n` ≤ [`MAX_LENGTH`].
///
/// # Safety
///
/// `data` is null or valid for `n` writes, and nothing else touches it during `'a`: see
/// [`disjoint`].
#[inline(always)]
pub unsafe fn output<'a, T>(data: *mut T, n: usize) -> Result<&'a mut [T]> {
    check(data, n)?;
    // SAFETY: `data` is not null, so the caller vouches for it.
    Ok(unsafe { slice::from_raw_parts_mut(data, n) })
}

/// Refuses two buffers, of `m` and `n` elements, that share a byte.
#[inline(always)]
pub fn disjoint<A, B>(a: *const A, m: usize, b: *const B, n: usize) -> Result<()> {
    if a.addr() < b.wrapping_add(n).addr() && b.addr() < a.wrapping_add(m).addr() {
        return Err(Error::Overlap);
    }
    Ok(())
}

/// Refuses a null pointer, and a length of 0 or above [`MAX_LENGTH`].
#[inline(always)]
pub fn check<T>(data: *const T, n: usize) -> Result<()> {
    match n {
        _ if data.is_null() => Err(Error::NullPointer),
        0 => Err(Error::Empty),
        1..=MAX_LENGTH => Ok(()),
        _ => Err(Error::TooLong),
    }
}
