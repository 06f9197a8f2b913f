//! A fit's workspace, and the buffers that must lie apart from it.

use crate::capi::buffers::Buffer;
use crate::{Float, Result};

pub struct Workspace<T> {
    data: *mut T,
    length: usize,
    buffer: Buffer<T>,
}

impl<T: Float> Workspace<T> {
    /// The first `length` of the `available` elements.
    #[inline(always)]
    pub fn new(data: *mut T, available: usize, length: usize) -> Result<Self> {
        let buffer = Buffer::within(data, available, length)?;
        Ok(Self {
            data,
            length,
            buffer,
        })
    }

    /// `count` rows of `n` elements.
    #[inline(never)]
    pub fn buffer<U>(&self, data: *const U, count: usize, n: usize) -> Result<Buffer<U>> {
        let buffer = Buffer::matrix(data, count, n)?;
        buffer.apart_from(&self.buffer)?;
        Ok(buffer)
    }

    /// # Safety
    ///
    /// As [`Buffer::read`].
    #[inline(always)]
    pub unsafe fn input<'a, U>(&self, data: *const U, count: usize, n: usize) -> Result<&'a [U]> {
        // SAFETY: the caller's promise is the same.
        Ok(unsafe { self.buffer(data, count, n)?.read() })
    }

    /// The elements, set to 0: C need not have initialised them.
    ///
    /// # Safety
    ///
    /// As [`Buffer::write`].
    #[inline(always)]
    pub unsafe fn cleared<'a>(self) -> &'a mut [T] {
        // SAFETY: `data` is not null, so the caller vouches for it, and zero bytes are a float.
        unsafe {
            self.data.write_bytes(0, self.length);
            self.buffer.write()
        }
    }
}
