//! Coordinates of a run-time dimension, in the caller's memory.
//!
//! The algorithms make and drop vectors as they would arrays. Here each is a lease on a part of the
//! workspace, so one copy of the code serves every dimension.

use core::cell::Cell;
use core::{ptr, slice};

use super::manifold::{Manifold, bregman_manifold};
use crate::capi::pointer::{disjoint, input};
use crate::generator::{Storage, remainder};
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

/// A manifold, its dimension, and room for up to 32 vectors.
pub struct Space<T> {
    pub(in crate::capi) manifold: Manifold,
    dimension: usize,
    workspace: *mut T,
    length: usize,
    /// One bit for each vector that is not leased.
    free: Cell<u32>,
    exhausted: Cell<bool>,
}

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
                dimension,
                workspace: ptr::null_mut(),
                length: 0,
                free: Cell::new(0),
                exhausted: Cell::new(false),
            }),
        }
    }

    /// With room for `vectors`, from 1 to 32.
    ///
    /// # Safety
    ///
    /// `workspace` is null or valid for `length` writes while the space lives.
    #[inline(always)]
    pub unsafe fn with(self, vectors: usize, workspace: *mut T, length: usize) -> Result<Self> {
        match vectors * self.dimension {
            _ if workspace.is_null() => Err(Error::NullPointer),
            needed if needed > length => Err(Error::BufferTooSmall),
            length => Ok(Self {
                workspace,
                length,
                free: Cell::new(u32::MAX >> (32 - vectors)),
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
        unsafe { self.input(data, self.dimension)? };
        let values = Lease {
            data: data.cast_mut(),
            length: self.dimension,
            bit: 0,
            space: self,
        };
        Ok(Theta {
            values,
            implied: T::ZERO,
        })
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

    /// When none is free, the lease is empty, and the call will fail in [`Output::set`].
    #[inline]
    fn lease(&self) -> Lease<'_, T> {
        let free = self.free.get();
        let bit = free & free.wrapping_neg();
        self.free.set(free ^ bit);
        if bit == 0 {
            self.exhausted.set(true);
            return Lease {
                data: ptr::dangling_mut(),
                length: 0,
                bit,
                space: self,
            };
        }
        let data = self
            .workspace
            .wrapping_add(bit.trailing_zeros() as usize * self.dimension);
        Lease {
            data,
            length: self.dimension,
            bit,
            space: self,
        }
    }
}

/// Where a result goes.
pub struct Output<'s, T, U> {
    data: *mut U,
    n: usize,
    space: &'s Space<T>,
}

impl<T, U: Copy> Output<'_, T, U> {
    /// Writes the result.
    ///
    /// # Safety
    ///
    /// The buffer is valid for its writes, and nothing that it overlaps is read again.
    #[inline(always)]
    pub unsafe fn set(self, values: impl IntoIterator<Item = U>) -> Result<()> {
        if self.space.exhausted.get() {
            return Err(Error::BufferTooSmall);
        }
        for (i, value) in values.into_iter().take(self.n).enumerate() {
            // SAFETY: i < n.
            unsafe { self.data.add(i).write(value) };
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

/// One vector of the workspace or, with no bit, an input that is only read.
pub struct Lease<'s, T> {
    data: *mut T,
    length: usize,
    bit: u32,
    space: &'s Space<T>,
}

impl<T> AsRef<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        // SAFETY: an input was checked, and a part of the workspace belongs to this lease alone.
        unsafe { slice::from_raw_parts(self.data, self.length) }
    }
}

impl<T> AsMut<[T]> for Lease<'_, T> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        match self.bit {
            0 => &mut [],
            // SAFETY: the bit shows that this part of the workspace belongs to this lease alone.
            _ => unsafe { slice::from_raw_parts_mut(self.data, self.length) },
        }
    }
}

impl<T: Float> Storage<T> for Lease<'_, T> {
    #[inline(always)]
    fn blank(&self) -> Self {
        self.space.lease()
    }
}

impl<T: Float> Clone for Lease<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = self.blank();
        copy.as_mut()
            .iter_mut()
            .zip(self.as_ref())
            .for_each(|(to, &from)| *to = from);
        copy
    }
}

impl<T> Drop for Lease<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.space.free.set(self.space.free.get() | self.bit);
    }
}
