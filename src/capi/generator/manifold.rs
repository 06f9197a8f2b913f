//! A generator chosen at run time: the address of a table of its methods.

use core::ffi::c_void;
use core::ptr;

use super::methods::{Methods, Real};
use super::{Theta, families};
use crate::{Error, Generator, MAX_LENGTH, Result};

/// A convex generator F, with the coordinates theta and eta = grad F(theta). The library holds the
/// built-in ones, and an `_init` function fills one of yours. Only the library writes the fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct bregman_generator {
    /// The methods in `float` and in `double`. Either may be null.
    pub(super) methods: [*const c_void; 2],
    /// What the methods read.
    pub(super) data: *const c_void,
    /// The one dimension that it has, or 0 for any.
    pub(super) dimension: usize,
}

// SAFETY: the library only reads through these pointers.
unsafe impl Sync for bregman_generator {}

/// A `BREGMAN_MANIFOLD_*` constant, or the address of a `bregman_generator` of yours. Points and
/// vectors on it have `dimension` elements. A program links only the manifolds that it names.
pub type bregman_manifold = *const bregman_generator;

/// Declares a built-in manifold. C has the constant from `macros.h`.
macro_rules! built_in {
    ($($constant:ident = $name:ident, $tables:ident;)*) => {$(
        #[doc(hidden)]
        #[unsafe(no_mangle)]
        pub static $name: bregman_generator = bregman_generator {
            methods: [
                ptr::from_ref(families::$tables.0).cast(),
                ptr::from_ref(families::$tables.1).cast(),
            ],
            data: ptr::null(),
            dimension: 0,
        };

        /// A built-in manifold.
        ///
        /// cbindgen:ignore
        pub const $constant: bregman_manifold = &raw const $name;
    )*};
}

built_in! {
    BREGMAN_MANIFOLD_MULTINOULLI = bregman_manifold_multinoulli, MULTINOULLI;
    BREGMAN_MANIFOLD_ITAKURA_SAITO = bregman_manifold_itakura_saito, ITAKURA_SAITO;
    BREGMAN_MANIFOLD_EXTENDED_KL = bregman_manifold_extended_kl, EXTENDED_KL;
    BREGMAN_MANIFOLD_GAUSSIAN = bregman_manifold_gaussian, GAUSSIAN;
}

/// The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the Bernoulli manifold.
pub const BREGMAN_BERNOULLI_DIMENSION: usize = 1;
/// The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the trinoulli manifold.
pub const BREGMAN_TRINOULLI_DIMENSION: usize = 2;

/// No object lies below this address: a vector table is there, or an unmapped page. So a small
/// integer that was passed as a manifold is refused, and not read.
const LEAST_ADDRESS: usize = if cfg!(target_os = "none") { 64 } else { 4096 };

impl bregman_generator {
    /// A generator of one precision and dimension.
    pub(super) fn new<T: Real>(
        methods: &Methods<T>,
        data: *const c_void,
        dimension: usize,
    ) -> Self {
        let mut both = [ptr::null(); 2];
        both[T::INDEX] = ptr::from_ref(methods).cast();
        Self {
            methods: both,
            data,
            dimension,
        }
    }
}

/// A manifold in one precision.
#[derive(Clone, Copy)]
pub(in crate::capi) struct Manifold<T: Real> {
    pub methods: &'static Methods<T>,
    pub data: *const c_void,
}

impl<T: Real> Manifold<T> {
    /// Checks that the manifold has this precision and dimension.
    ///
    /// # Safety
    ///
    /// `manifold` is null or valid for a read, and so is what its `_init` function was given while
    /// the result lives.
    #[inline(always)]
    pub unsafe fn new(manifold: bregman_manifold, dimension: usize) -> Result<Self> {
        let generator = match manifold.addr() {
            0 => return Err(Error::NullPointer),
            1..LEAST_ADDRESS => return Err(Error::UnknownConstant),
            // SAFETY: the caller's promise.
            _ => unsafe { &*manifold },
        };
        // SAFETY: the library put there null, or the address of a static table of this precision.
        let methods = unsafe { generator.methods[T::INDEX].cast::<Methods<T>>().as_ref() };
        let methods = methods.ok_or(Error::NotInitialised)?;
        match dimension {
            0 => Err(Error::Empty),
            _ if dimension > MAX_LENGTH - usize::from(methods.shape.implied_class) => {
                Err(Error::TooLong)
            }
            _ if generator.dimension != 0 && generator.dimension != dimension => {
                Err(Error::LengthMismatch)
            }
            _ if dimension & usize::from(methods.shape.paired) != 0 => Err(Error::LengthMismatch),
            _ => Ok(Self {
                methods,
                data: generator.data,
            }),
        }
    }
}

impl<T: Real> Generator<Theta<'_, T>> for Manifold<T> {}
