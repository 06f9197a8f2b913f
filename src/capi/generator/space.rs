//! What one call works in: a manifold, a dimension, and a workspace that it lends by the vector.

use core::cell::Cell;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr;

use super::lease::Lease;
use super::manifold::{Manifold, bregman_manifold};
use super::{Either, Eta, Real, Theta};
use crate::capi::pointer::{disjoint, input};
use crate::math::{keep_shape, remainder};
use crate::{Coordinates, Error, Result};

/// The vectors of a workspace, beside one for each flat: the 12 of `BREGMAN_WORKSPACE_LENGTH`.
/// `tests/c/geometry_workspace.c` drives every function down its paths in exactly that room.
///
/// cbindgen:ignore
pub const VECTORS: usize = 12;

/// The greatest dimension whose vectors go on the stack.
///
/// cbindgen:ignore
pub const SHORT: usize = 16;

/// A manifold, its dimension, and room for some vectors.
pub struct Space<T: Real> {
    pub(in crate::capi) manifold: Manifold<T>,
    /// It becomes 0 if the room runs out, which empties every vector and fails the call.
    dimension: Cell<usize>,
    workspace: *mut T,
    /// In bytes, as are the two offsets.
    size: usize,
    /// Where the part that was never leased starts. It may be uninitialised.
    unused: Cell<usize>,
    /// Where the last vector to be returned starts. Its first four bytes link to the one before.
    returned: Cell<u32>,
}

/// The end of the list of returned vectors.
const NONE: u32 = u32::MAX;

impl<T: Real> Space<T> {
    /// With no room, for calls that only read their points.
    ///
    /// # Safety
    ///
    /// As [`Manifold::new`].
    #[inline(always)]
    pub unsafe fn bare(manifold: bregman_manifold, dimension: usize) -> Result<Self> {
        Ok(Self {
            // SAFETY: the caller's promise is the same.
            manifold: unsafe { Manifold::new(manifold, dimension)? },
            dimension: Cell::new(dimension),
            workspace: ptr::null_mut(),
            size: 0,
            unused: Cell::new(0),
            returned: Cell::new(NONE),
        })
    }

    /// With no room, for calls that measure a divergence.
    ///
    /// # Safety
    ///
    /// As [`Manifold::new`].
    #[inline(always)]
    pub unsafe fn for_gaps(manifold: bregman_manifold, dimension: usize) -> Result<Self> {
        // SAFETY: the caller's promise is the same.
        let space = unsafe { Self::bare(manifold, dimension)? };
        match dimension > SHORT && space.manifold.methods.shape.needs_room {
            true => Err(Error::DimensionTooLarge),
            false => Ok(space),
        }
    }

    /// With the room of `BREGMAN_WORKSPACE_LENGTH(dimension, count)`, for a count of at most 16.
    ///
    /// # Safety
    ///
    /// As [`bare`](Self::bare) and [`with`](Self::with).
    #[inline(never)]
    pub unsafe fn new(
        manifold: bregman_manifold,
        dimension: usize,
        count: usize,
        workspace: *mut T,
        length: usize,
    ) -> Result<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::bare(manifold, dimension)?.with(VECTORS + count, workspace, length) }
    }

    /// The same manifold and dimension, with room for `vectors`. Fewer than 32 keep every offset
    /// under 2³².
    ///
    /// # Safety
    ///
    /// `workspace` is null or valid for `length` writes while the result lives.
    #[inline(always)]
    pub unsafe fn with(&self, vectors: usize, workspace: *mut T, length: usize) -> Result<Self> {
        match vectors * self.dimension() {
            _ if workspace.is_null() => Err(Error::NullPointer),
            needed if needed > length => Err(Error::BufferTooSmall),
            needed => Ok(Self {
                manifold: self.manifold,
                dimension: self.dimension.clone(),
                workspace,
                size: needed * size_of::<T>(),
                unused: Cell::new(0),
                returned: Cell::new(NONE),
            }),
        }
    }

    #[inline(always)]
    pub fn dimension(&self) -> usize {
        self.dimension.get()
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.size > 0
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
        self.apart(data, n).map(|()| values)
    }

    #[inline(always)]
    fn apart<U>(&self, data: *const U, n: usize) -> Result<()> {
        disjoint(data, n, self.workspace.cast::<u8>(), self.size)
    }

    /// The θ at `data`, borrowed. A function takes all its points and outputs first, so that one
    /// that overlaps the workspace is refused before that is written.
    ///
    /// # Safety
    ///
    /// `data` is null or valid for `dimension` reads while the result lives.
    #[inline(always)]
    pub unsafe fn theta(&self, data: *const T) -> Result<Theta<'_, T>> {
        if data.is_null() {
            return Err(Error::NullPointer);
        }
        self.apart(data, self.dimension())?;
        Ok(Theta {
            // SAFETY: the caller's promise.
            values: unsafe { Lease::borrowed(data, self) },
            implied: T::ZERO,
        })
    }

    /// Several θ, borrowed. They hold no lease, so they need no dropping.
    ///
    /// # Safety
    ///
    /// As [`theta`](Self::theta).
    #[inline(always)]
    unsafe fn points<'s, P: From<Theta<'s, T>>, const N: usize>(
        &'s self,
        data: [*const T; N],
    ) -> Result<[ManuallyDrop<P>; N]> {
        let bytes = self.dimension() * size_of::<T>();
        for data in data {
            self.check(data.cast(), bytes)?;
        }
        Ok(data.map(|data| {
            // SAFETY: the caller's promise.
            let (values, implied) = (unsafe { Lease::borrowed(data, self) }, T::ZERO);
            ManuallyDrop::new(Theta { values, implied }.into())
        }))
    }

    /// [`points`](Self::points), as [`Theta`].
    ///
    /// # Safety
    ///
    /// As [`theta`](Self::theta).
    #[inline(always)]
    pub unsafe fn thetas<const N: usize>(
        &self,
        data: [*const T; N],
    ) -> Result<[ManuallyDrop<Theta<'_, T>>; N]> {
        // SAFETY: the caller's promise is the same.
        unsafe { self.points(data) }
    }

    /// [`points`](Self::points), as [`Either`].
    ///
    /// # Safety
    ///
    /// As [`theta`](Self::theta).
    #[inline(always)]
    pub unsafe fn eithers<const N: usize>(
        &self,
        data: [*const T; N],
    ) -> Result<[ManuallyDrop<Either<'_, T>>; N]> {
        // SAFETY: the caller's promise is the same.
        unsafe { self.points(data) }
    }

    /// Refuses a buffer that is null or overlaps the workspace.
    #[inline(never)]
    fn check(&self, data: *const u8, bytes: usize) -> Result<()> {
        match data.is_null() {
            true => Err(Error::NullPointer),
            false => self.apart(data, bytes),
        }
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
        let implied = match self.manifold.methods.shape.implied_class {
            true => remainder(T::ONE, values.as_ref()),
            false => T::ZERO,
        };
        Ok(Eta { values, implied })
    }

    /// The `n` elements at `data`, checked now and written when nothing can fail any more. They may
    /// overlap the inputs.
    #[inline(always)]
    pub fn output<U>(&self, data: *mut U, n: usize) -> Result<Output<'_, T, U>> {
        self.check(data.cast(), n * size_of::<U>())
            .map(|()| Output {
                data,
                n,
                space: self,
            })
    }

    /// A vector that nothing else holds. It is cleared when it is first lent, so that no code can
    /// read uninitialised memory.
    #[inline(never)]
    pub(super) fn take(&self) -> *mut T {
        let (returned, unused) = (self.returned.get(), self.unused.get());
        if returned != NONE {
            let data = self.workspace.wrapping_byte_add(returned as usize);
            // SAFETY: `give_back` wrote the link there.
            self.returned.set(unsafe { data.cast::<u32>().read() });
            data
        } else if unused < self.size {
            let (data, n) = (self.workspace.wrapping_byte_add(unused), self.dimension());
            self.unused.set(unused + n * size_of::<T>());
            for i in 0..n {
                // SAFETY: the workspace holds a whole number of vectors.
                unsafe { data.add(i).write(T::ZERO) };
                keep_shape();
            }
            data
        } else {
            self.dimension.set(0);
            ptr::dangling_mut()
        }
    }

    /// Whether `data` is in the workspace, and so no input.
    #[inline(always)]
    pub(super) fn holds(&self, data: *mut T) -> bool {
        self.offset(data) < self.size
    }

    #[inline(always)]
    fn offset(&self, data: *mut T) -> usize {
        data.addr().wrapping_sub(self.workspace.addr())
    }

    /// # Safety
    ///
    /// `data` is an input, or came from [`take`](Self::take) and is not used again.
    #[inline(never)]
    pub(super) unsafe fn give_back(&self, data: *mut T) {
        if self.holds(data) {
            let link = self.returned.replace(self.offset(data) as u32);
            // SAFETY: the lease has ended, and a `T` is at least as large and aligned as the link.
            unsafe { data.cast::<u32>().write(link) };
        }
    }
}

/// A workspace on the stack, for a function that takes none.
pub struct Room<T, const N: usize = VECTORS>(MaybeUninit<[[T; SHORT]; N]>);

impl<T: Real, const N: usize> Room<T, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// `space`, with this room.
    ///
    /// # Safety
    ///
    /// The room stays where it is while the result lives.
    #[inline(always)]
    pub unsafe fn space(&mut self, space: &Space<T>) -> Result<Space<T>> {
        // SAFETY: the room holds that many elements.
        let space = unsafe { space.with(N, self.0.as_mut_ptr().cast(), N * SHORT) };
        space.map_err(|_| Error::DimensionTooLarge)
    }
}

/// Where a result goes.
pub struct Output<'s, T: Real, U> {
    data: *mut U,
    n: usize,
    space: &'s Space<T>,
}

impl<T: Real, U: Copy> Output<'_, T, U> {
    /// Writes the result.
    ///
    /// # Safety
    ///
    /// The buffer is valid for its writes, and nothing that it overlaps is read again.
    #[inline(always)]
    pub unsafe fn set(self, values: impl IntoIterator<Item = U>) -> Result<()> {
        if self.space.dimension() == 0 {
            return Err(Error::BufferTooSmall);
        }
        for (i, value) in values.into_iter().take(self.n).enumerate() {
            // SAFETY: i < n.
            unsafe { self.data.add(i).write(value) };
            keep_shape();
        }
        Ok(())
    }

    /// Writes the values of a point or a vector, to an output of the dimension's length.
    ///
    /// # Safety
    ///
    /// As [`set`](Self::set), and they are not an input's.
    #[inline(always)]
    pub unsafe fn copy(self, coordinates: &impl Coordinates<Real = U>) -> Result<()> {
        #[inline(never)]
        unsafe fn write<U: Copy>(data: *mut U, values: &[U]) -> Result<()> {
            for (i, &value) in values.iter().enumerate() {
                // SAFETY: an output has the dimension's length.
                unsafe { data.add(i).write(value) };
                keep_shape();
            }
            // Every vector is empty once the room has run out.
            (!values.is_empty())
                .then_some(())
                .ok_or(Error::BufferTooSmall)
        }
        // SAFETY: the caller's promise.
        unsafe { write(self.data, coordinates.values()) }
    }
}
