//! Coordinates of a run-time dimension, in the caller's memory.
//!
//! The algorithms make and drop vectors as they would arrays. Here each is a lease on a part of the
//! workspace, so one copy of the code serves every dimension.

use core::slice;

use super::{Real, Space};
use crate::generator::Storage;
use crate::math::copy;

/// cbindgen:ignore
pub type Theta<'s, T> = crate::Theta<T, 0, Lease<'s, T>>;
/// cbindgen:ignore
pub type Eta<'s, T> = crate::Eta<T, 0, Lease<'s, T>>;

/// One vector of the workspace, or an input that is only read.
pub struct Lease<'s, T: Real> {
    data: *mut T,
    space: &'s Space<T>,
}

impl<'s, T: Real> Lease<'s, T> {
    /// A vector of the workspace, with any numbers in it.
    #[inline(always)]
    pub fn new(space: &'s Space<T>) -> Self {
        Self {
            data: space.take(),
            space,
        }
    }

    /// # Safety
    ///
    /// `data` is outside the workspace, and valid for the dimension's reads while the lease lives.
    #[inline(always)]
    pub unsafe fn borrowed(data: *const T, space: &'s Space<T>) -> Self {
        Self {
            data: data.cast_mut(),
            space,
        }
    }

    /// The same input, as one of another space.
    ///
    /// # Safety
    ///
    /// As [`borrowed`](Self::borrowed).
    #[inline(always)]
    pub unsafe fn moved_to<'r>(&self, space: &'r Space<T>) -> Lease<'r, T> {
        Lease {
            data: self.data,
            space,
        }
    }

    #[inline(always)]
    pub fn space(&self) -> &'s Space<T> {
        self.space
    }
}

impl<T: Real> AsRef<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        // SAFETY: an input was checked, and a part of the workspace belongs to this lease alone.
        unsafe { slice::from_raw_parts(self.data, self.space.dimension()) }
    }
}

impl<T: Real> AsMut<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        let length = match self.space.holds(self.data) {
            true => self.space.dimension(),
            false => 0,
        };
        // SAFETY: a part of the workspace belongs to this lease alone.
        unsafe { slice::from_raw_parts_mut(self.data, length) }
    }
}

impl<T: Real> Storage<T> for Lease<'_, T> {
    const SHARED: bool = true;

    #[inline(always)]
    fn blank(&self) -> Self {
        Self::new(self.space)
    }
}

impl<T: Real> Clone for Lease<'_, T> {
    #[inline(never)]
    fn clone(&self) -> Self {
        let mut clone = self.blank();
        copy(self.as_ref(), clone.as_mut());
        clone
    }
}

impl<T: Real> Drop for Lease<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the lease ends here.
        unsafe { self.space.give_back(self.data) };
    }
}
