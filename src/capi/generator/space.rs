//! Coordinates of a run-time dimension, in the caller's memory.
//!
//! The algorithms make and drop vectors as they would arrays. Here each is a lease on a part of the
//! workspace, so one copy of the code serves every dimension.

use core::cell::Cell;
use core::{ptr, slice};

use super::manifold::{Manifold, bregman_manifold};
use crate::capi::pointer::{disjoint, input};
use crate::generator::Storage;
use crate::math::{copy, keep_shape, remainder};
use crate::{Error, Float, MAX_LENGTH, Result};

/// The most vectors that a function holds at once, beside one for each flat. It is the 12 of
/// `BREGMAN_WORKSPACE_LENGTH`.
///
/// cbindgen:ignore
pub const VECTORS: usize = 12;

/// cbindgen:ignore
pub type Theta<'s, T> = crate::Theta<T, 0, Lease<'s, T>>;
/// cbindgen:ignore
pub type Eta<'s, T> = crate::Eta<T, 0, Lease<'s, T>>;

/// A manifold, its dimension, and room for some vectors.
pub struct Space<T> {
    pub(in crate::capi) manifold: Manifold,
    /// It becomes 0 if the room runs out, which empties every vector and fails the call.
    dimension: Cell<usize>,
    workspace: *mut T,
    length: usize,
    /// Where the part that was never leased starts.
    unused: Cell<usize>,
    /// Where the last vector to be returned starts. Its first four bytes link to the one before.
    returned: Cell<u32>,
}

/// The end of the list of returned vectors.
const NONE: u32 = u32::MAX;

impl<T: Float> Space<T> {
    /// With no room, for calls that only read their points.
    #[inline(always)]
    pub fn bare(manifold: bregman_manifold, dimension: usize) -> Result<Self> {
        let manifold = Manifold::new(manifold)?;
        // The multinoulli has one class more.
        match dimension {
            0 => Err(Error::Empty),
            _ if dimension > MAX_LENGTH - usize::from(manifold == Manifold::Multinoulli) => {
                Err(Error::TooLong)
            }
            _ => Ok(Self {
                manifold,
                dimension: Cell::new(dimension),
                workspace: ptr::null_mut(),
                length: 0,
                unused: Cell::new(0),
                returned: Cell::new(NONE),
            }),
        }
    }

    /// With room for `vectors`, at most 64.
    ///
    /// # Safety
    ///
    /// `workspace` is null or valid for `length` writes while the space lives.
    #[inline(always)]
    pub unsafe fn with(self, vectors: usize, workspace: *mut T, length: usize) -> Result<Self> {
        match vectors * self.dimension.get() {
            _ if workspace.is_null() => Err(Error::NullPointer),
            needed if needed > length => Err(Error::BufferTooSmall),
            length => Ok(Self {
                workspace,
                length,
                ..self
            }),
        }
    }

    /// With the room of `BREGMAN_WORKSPACE_LENGTH(dimension, 0)`.
    ///
    /// # Safety
    ///
    /// As [`with`](Self::with).
    #[inline(always)]
    pub unsafe fn new(
        manifold: bregman_manifold,
        dimension: usize,
        workspace: *mut T,
        length: usize,
    ) -> Result<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::bare(manifold, dimension)?.with(VECTORS, workspace, length) }
    }

    /// The `n` elements at `data`, which must lie outside the workspace.
    ///
    /// # Safety
    ///
    /// As [`input`].
    #[inline(always)]
    pub unsafe fn input<'a>(&self, data: *const T, n: usize) -> Result<&'a [T]> {
        // SAFETY: the caller's promise, and the workspace is not yet written.
        let values = unsafe { input(data, n)? };
        disjoint(data, n, self.workspace, self.length).map(|()| values)
    }

    /// The θ at `data`, borrowed.
    ///
    /// # Safety
    ///
    /// `data` is null or valid for `dimension` reads while the result lives.
    #[inline(always)]
    pub unsafe fn theta(&self, data: *const T) -> Result<Theta<'_, T>> {
        // SAFETY: the caller's promise.
        unsafe { self.input(data, self.dimension.get())? };
        let values = Lease {
            data: data.cast_mut(),
            space: self,
        };
        Ok(Theta {
            values,
            implied: T::ZERO,
        })
    }

    /// Two θ, borrowed. A function takes all its points and outputs first, so that
    /// one that overlaps the workspace is refused before that is written.
    ///
    /// # Safety
    ///
    /// As [`theta`](Self::theta).
    #[inline(always)]
    pub unsafe fn two(&self, a: *const T, b: *const T) -> Result<(Theta<'_, T>, Theta<'_, T>)> {
        // SAFETY: the caller's promise.
        unsafe { Ok((self.theta(a)?, self.theta(b)?)) }
    }

    /// The η at `data`, borrowed.
    ///
    /// # Safety
    ///
    /// As [`theta`](Self::theta).
    #[inline(always)]
    pub unsafe fn eta(&self, data: *const T) -> Result<Eta<'_, T>> {
        // SAFETY: the caller's promise.
        let values = unsafe { self.theta(data)?.values };
        let implied = match self.manifold {
            Manifold::Multinoulli => remainder(T::ONE, values.as_ref()),
            _ => T::ZERO,
        };
        Ok(Eta { values, implied })
    }

    /// A vector of the workspace, with any contents.
    pub fn room(&self) -> Eta<'_, T> {
        Eta {
            values: self.lease(),
            implied: T::ZERO,
        }
    }

    /// The `n` elements at `data`, checked now and written when nothing can fail any more. They may
    /// overlap the inputs.
    #[inline(always)]
    pub fn output<U>(&self, data: *mut U, n: usize) -> Result<Output<'_, T, U>> {
        if data.is_null() {
            return Err(Error::NullPointer);
        }
        disjoint(data, n, self.workspace, self.length).map(|()| Output {
            data,
            n,
            space: self,
        })
    }

    #[inline(always)]
    fn lease(&self) -> Lease<'_, T> {
        Lease {
            data: self.take(),
            space: self,
        }
    }

    #[inline(never)]
    fn take(&self) -> *mut T {
        let (returned, unused) = (self.returned.get(), self.unused.get());
        if returned != NONE {
            let data = self.workspace.wrapping_add(returned as usize);
            // SAFETY: `give_back` wrote the link there.
            self.returned.set(unsafe { data.cast::<u32>().read() });
            data
        } else if unused < self.length {
            self.unused.set(unused + self.dimension.get());
            self.workspace.wrapping_add(unused)
        } else {
            self.dimension.set(0);
            ptr::dangling_mut()
        }
    }

    /// The index of `data` in the workspace, unless it is an input.
    #[inline(always)]
    fn index(&self, data: *mut T) -> Option<usize> {
        Some(data.addr().wrapping_sub(self.workspace.addr()) / size_of::<T>())
            .filter(|&index| index < self.length)
    }

    #[inline(never)]
    fn give_back(&self, data: *mut T) {
        if let Some(index) = self.index(data) {
            // SAFETY: the lease has ended, and a `T` is at least as large and aligned as the link.
            unsafe {
                data.cast::<u32>()
                    .write(self.returned.replace(index as u32))
            };
        }
    }
}

/// Where a result goes.
pub struct Output<'s, T: Float, U> {
    data: *mut U,
    n: usize,
    space: &'s Space<T>,
}

impl<T: Float, U: Copy> Output<'_, T, U> {
    /// Writes the result.
    ///
    /// # Safety
    ///
    /// The buffer is valid for its writes, and nothing that it overlaps is read again.
    #[inline(always)]
    pub unsafe fn set(self, values: impl IntoIterator<Item = U>) -> Result<()> {
        if self.space.dimension.get() == 0 {
            return Err(Error::BufferTooSmall);
        }
        for (i, value) in values.into_iter().take(self.n).enumerate() {
            // SAFETY: i < n.
            unsafe { self.data.add(i).write(value) };
            keep_shape();
        }
        Ok(())
    }

    /// Writes the values of a point or a vector.
    ///
    /// # Safety
    ///
    /// As [`set`](Self::set), and they are not an input's.
    #[inline(always)]
    pub unsafe fn copy(self, coordinates: &impl crate::Coordinates<Real = U>) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.set(coordinates.values().iter().copied()) }
    }
}

/// One vector of the workspace, or an input that is only read.
pub struct Lease<'s, T: Float> {
    data: *mut T,
    space: &'s Space<T>,
}

impl<T: Float> AsRef<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        // SAFETY: an input was checked, and a part of the workspace belongs to this lease alone.
        unsafe { slice::from_raw_parts(self.data, self.space.dimension.get()) }
    }
}

impl<T: Float> AsMut<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        let length = self
            .space
            .index(self.data)
            .map_or(0, |_| self.space.dimension.get());
        // SAFETY: a part of the workspace belongs to this lease alone.
        unsafe { slice::from_raw_parts_mut(self.data, length) }
    }
}

impl<T: Float> Storage<T> for Lease<'_, T> {
    #[inline(always)]
    fn blank(&self) -> Self {
        self.space.lease()
    }
}

impl<T: Float> Clone for Lease<'_, T> {
    #[inline(never)]
    fn clone(&self) -> Self {
        let mut clone = self.blank();
        copy(self.as_ref(), clone.as_mut());
        clone
    }
}

impl<T: Float> Drop for Lease<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.space.give_back(self.data);
    }
}
