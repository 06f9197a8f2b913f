//! A generator that the C program defines.

use core::ffi::c_void;

use duplicate::duplicate_item;

use super::families::{CALLBACKS, Family, Shape};
use super::manifold::bregman_generator;
use super::methods::{Methods, Real};
use super::{Eta, Room, Theta};
use crate::capi::pointer::{answer, check};
use crate::capi::status::bregman_status;
use crate::generator::Entries;
use crate::{Convex, Coordinates, Error, Generator};

/// A smooth, strictly convex function on an open convex domain. Each callback gets the `context`,
/// and vectors of `n` elements. `x` is in the domain, except for `contains`, and `out` overlaps
/// nothing.
#[duplicate_item(name T; [bregman_convex_f32] [f32]; [bregman_convex_f64] [f64])]
#[repr(C)]
pub struct name {
    /// Nonzero if the finite point `x` is in the domain.
    pub contains: Option<unsafe extern "C" fn(context: *mut c_void, x: *const T, n: usize) -> i32>,
    /// The function's value.
    pub value: Option<unsafe extern "C" fn(context: *mut c_void, x: *const T, n: usize) -> T>,
    /// Writes its gradient.
    pub gradient:
        Option<unsafe extern "C" fn(context: *mut c_void, x: *const T, n: usize, out: *mut T)>,
    /// Writes its Hessian at `x` times `v`.
    pub metric: Option<
        unsafe extern "C" fn(context: *mut c_void, x: *const T, v: *const T, n: usize, out: *mut T),
    >,
}

/// A generator F and its conjugate G, whose gradients are each other's inverses. Each gradient must
/// map the whole of its domain onto the whole of the other's.
#[duplicate_item(
    name Side;
    [bregman_callbacks_f32] [bregman_convex_f32];
    [bregman_callbacks_f64] [bregman_convex_f64];
)]
#[repr(C)]
pub struct name {
    /// F.
    pub on_theta: Side,
    /// G.
    pub on_eta: Side,
    /// Yours. It may be null.
    pub context: *mut c_void,
}

/// Makes `generator` the manifold of your `callbacks`, for the functions of this precision and
/// dimension. The callbacks are not copied, so they must outlive it.
///
/// A function that takes no workspace then works on the stack. Above dimension 16 its divergences,
/// conversions and flats give BREGMAN_ERROR_DIMENSION_TOO_LARGE.
#[duplicate_item(
    name Table methods;
    [bregman_generator_init_f32] [bregman_callbacks_f32] [CALLBACKS.0];
    [bregman_generator_init_f64] [bregman_callbacks_f64] [CALLBACKS.1];
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    generator: *mut bregman_generator,
    callbacks: *const Table,
    dimension: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(generator, || {
            check(callbacks, dimension)?;
            let whole = [&(*callbacks).on_theta, &(*callbacks).on_eta].map(|f| {
                f.contains.is_some()
                    && f.value.is_some()
                    && f.gradient.is_some()
                    && f.metric.is_some()
            });
            (whole == [true; 2])
                .then(|| bregman_generator::new(methods, callbacks.cast(), dimension))
                .ok_or(Error::NullPointer)
        })
    }
}

/// [`bregman_convex_f32`] in either precision, once no callback is null.
#[repr(C)]
struct Function<T> {
    contains: unsafe extern "C" fn(*mut c_void, *const T, usize) -> i32,
    value: unsafe extern "C" fn(*mut c_void, *const T, usize) -> T,
    gradient: unsafe extern "C" fn(*mut c_void, *const T, usize, *mut T),
    metric: unsafe extern "C" fn(*mut c_void, *const T, *const T, usize, *mut T),
}

/// [`bregman_callbacks_f32`] likewise.
#[repr(C)]
struct Pair<T> {
    on_theta: Function<T>,
    on_eta: Function<T>,
    context: *mut c_void,
}

pub(super) struct Callbacks<T: 'static>(&'static Pair<T>);

/// Implements [`Convex`] by the callbacks, which never see the empty vectors of a failed call.
macro_rules! convex {
    ($side:ident: $P:ident to $Dual:ident, $gap:ident) => {
        impl<'s, T: Real> Convex<$P<'s, T>> for Callbacks<T> {
            fn contains(&self, x: &$P<'s, T>) -> bool {
                let (x, pair) = (x.values(), self.0);
                // SAFETY: `x` has the generator's dimension.
                let inside = || unsafe { (pair.$side.contains)(pair.context, x.as_ptr(), x.len()) };
                !x.is_empty() && inside() != 0
            }

            fn value(&self, x: &$P<'s, T>) -> T {
                match (x.values(), self.0) {
                    ([], _) => T::NAN,
                    // SAFETY: `x` has the generator's dimension.
                    (x, pair) => unsafe { (pair.$side.value)(pair.context, x.as_ptr(), x.len()) },
                }
            }

            #[inline(never)]
            fn gradient(&self, x: &$P<'s, T>) -> $Dual<'s, T> {
                let (mut gradient, pair) = (x.blank_dual(), self.0);
                if let out @ [_, ..] = gradient.values_mut() {
                    let x = x.values().as_ptr();
                    // SAFETY: both have the generator's dimension.
                    unsafe { (pair.$side.gradient)(pair.context, x, out.len(), out.as_mut_ptr()) };
                }
                gradient
            }

            #[inline(never)]
            fn curvature(&self, x: &$P<'s, T>, _: &$Dual<'s, T>, v: &$P<'s, T>) -> $Dual<'s, T> {
                let (mut product, pair) = (x.blank_dual(), self.0);
                if let out @ [_, ..] = product.values_mut() {
                    let (x, v) = (x.values().as_ptr(), v.values().as_ptr());
                    // SAFETY: all have the generator's dimension.
                    unsafe { (pair.$side.metric)(pair.context, x, v, out.len(), out.as_mut_ptr()) };
                }
                product
            }
        }

        /// The trait's default gap needs vectors, which a call with no workspace takes from the stack.
        fn $gap<'s, T: Real>(data: *const c_void, a: &$P<'s, T>, b: &$P<'s, T>) -> T {
            // SAFETY: the table is called only with the data that it was paired with.
            let g = unsafe { Callbacks::new(data) };
            let space = a.values.space();
            if space.has_room() {
                return g.gap(a, b);
            }
            let mut room = Room::<T>::new();
            // SAFETY: the room outlives the space, and the points are inputs that outlive both.
            unsafe {
                room.space(space).map_or(T::NAN, |space| {
                    let [a, b] = [a, b].map(|x| $P {
                        values: x.values.moved_to(&space),
                        implied: T::ZERO,
                    });
                    g.gap(&a, &b)
                })
            }
        }
    };
}

convex!(on_theta: Theta to Eta, gap_on_theta);
convex!(on_eta: Eta to Theta, gap_on_eta);

impl<T: Real> Generator<Theta<'_, T>> for Callbacks<T> {}

impl<T: Real> Family<T> for Callbacks<T> {
    const SHAPE: Shape = Shape {
        needs_room: true,
        ..Shape::PLAIN
    };

    unsafe fn new(data: *const c_void) -> Self {
        // SAFETY: the layouts are the same, and `_init` found no null callback.
        Self(unsafe { &*data.cast() })
    }
}

impl<T: Real> Callbacks<T> {
    pub(super) const fn methods() -> Methods<T> {
        let mut methods = Methods::of::<Self>();
        methods.on_theta.gap = gap_on_theta;
        methods.on_eta.gap = gap_on_eta;
        methods
    }
}
