//! C's structs, its pairs of results, and its matrices, which may hold more than 2²⁴ elements.

use core::slice;

use super::pointer::{answer, disjoint};
use super::status::bregman_status;
use crate::scoring::rows::Rows;
use crate::{Error, Result};

/// The `count` rows of `n` at `data`.
///
/// # Safety
///
/// `data` is null or valid for that many reads, and nothing writes there during `'a`.
#[inline(always)]
pub unsafe fn rows<'a, T>(data: *const T, count: usize, n: usize) -> Result<Rows<'a, T>> {
    // SAFETY: the caller's promise is the same.
    Rows::new(unsafe { Buffer::matrix(data, count, n)?.read() }, count, n)
}

/// A buffer that is not null, and is not yet known to be apart from the others.
pub struct Buffer<T> {
    data: *mut T,
    length: usize,
}

impl<T> Buffer<T> {
    /// `count` rows of `n` elements.
    #[inline(always)]
    pub fn matrix(data: *const T, count: usize, n: usize) -> Result<Self> {
        Self::within(data, usize::MAX, Rows::<T>::length(count, n)?)
    }

    /// `n` elements.
    #[inline(always)]
    pub fn vector(data: *const T, n: usize) -> Result<Self> {
        Self::matrix(data, 1, n)
    }

    /// The first `length` of the `available` elements.
    #[inline(always)]
    pub fn within(data: *const T, available: usize, length: usize) -> Result<Self> {
        match length {
            _ if data.is_null() => Err(Error::NullPointer),
            _ if length > isize::MAX as usize / size_of::<T>() => Err(Error::TooLong),
            _ if length > available => Err(Error::BufferTooSmall),
            _ => Ok(Self {
                data: data.cast_mut(),
                length,
            }),
        }
    }

    /// Refuses a buffer that shares a byte with this one.
    #[inline(always)]
    pub fn apart_from<U>(&self, other: &Buffer<U>) -> Result<&Self> {
        disjoint(self.data, self.length, other.data, other.length).map(|()| self)
    }

    /// # Safety
    ///
    /// The buffer is valid for reads, and nothing writes there during `'a`.
    #[inline(always)]
    pub unsafe fn read<'a>(&self) -> &'a [T] {
        // SAFETY: `data` is not null, so the caller vouches for it.
        unsafe { slice::from_raw_parts(self.data, self.length) }
    }

    /// # Safety
    ///
    /// The buffer is valid for writes, and nothing else touches it during `'a`.
    #[inline(always)]
    pub unsafe fn write<'a>(&self) -> &'a mut [T] {
        // SAFETY: `data` is not null, so the caller vouches for it.
        unsafe { slice::from_raw_parts_mut(self.data, self.length) }
    }
}

/// A copy of the caller's struct, which `is_initialised` tells from a zeroed one.
///
/// # Safety
///
/// `object` is null or valid for a read.
#[inline(always)]
pub unsafe fn object<T: Copy>(
    object: *const T,
    is_initialised: impl FnOnce(&T) -> bool,
) -> Result<T> {
    // SAFETY: the caller's promise is the same.
    let object = unsafe { object.as_ref() }.ok_or(Error::NullPointer)?;
    is_initialised(object)
        .then_some(*object)
        .ok_or(Error::NotInitialised)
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
