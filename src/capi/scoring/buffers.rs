//! C's matrices, which may hold more than 2²⁴ elements, and its pairs of results.

use core::slice;

use crate::capi::pointer::answer;
use crate::capi::status::bregman_status;
use crate::scoring::rows::Rows;
use crate::{Error, Result};

/// The `count` rows of `n` at `data`.
///
/// # Safety
///
/// `data` is null or valid for that many reads, and nothing writes there during `'a`.
#[inline(always)]
pub unsafe fn rows<'a, T>(data: *const T, count: usize, n: usize) -> Result<Rows<'a, T>> {
    let length = checked_length(data, count, n)?;
    // SAFETY: `data` is not null, so the caller vouches for it.
    Rows::new(unsafe { slice::from_raw_parts(data, length) }, count, n)
}

#[inline(always)]
fn checked_length<T>(data: *const T, count: usize, n: usize) -> Result<usize> {
    if data.is_null() {
        return Err(Error::NullPointer);
    }
    match Rows::<T>::length(count, n)? {
        length if length > isize::MAX as usize / size_of::<T>() => Err(Error::TooLong),
        length => Ok(length),
    }
}

/// [`answer`] for two results.
///
/// # Safety
///
/// `first` and `second` are null or valid for a write.
#[inline(always)]
pub unsafe fn answer_both<A, B>(
    first: *mut A,
    second: *mut B,
    call: impl FnOnce() -> Result<(A, B)>,
) -> bregman_status {
    let write_first = || {
        if first.is_null() {
            return Err(Error::NullPointer);
        }
        let (a, b) = call()?;
        // SAFETY: `first` is not null, so the caller vouches for it.
        unsafe { first.write(a) };
        Ok(b)
    };
    // SAFETY: the caller's promise is the same.
    unsafe { answer(second, write_first) }
}
