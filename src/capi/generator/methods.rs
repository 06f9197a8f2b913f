//! The table of a manifold's methods, and the calls through it.

use core::ffi::c_void;

use super::families::{Family, Shape};
use super::manifold::Manifold;
use super::{Eta, Theta};
use crate::{Convex, Float, Result};

/// `f32` or `f64`, as a table's precision.
pub trait Real: Float + 'static {
    /// Its place among a generator's tables.
    const INDEX: usize = size_of::<Self>() / size_of::<f64>();
}

impl Real for f32 {}
impl Real for f64 {}

/// All that the C functions need of a generator, in one precision.
pub struct Methods<T: Real> {
    pub shape: Shape,
    pub on_theta: OnTheta<T>,
    pub on_eta: OnEta<T>,
    pub own: Own<T>,
}

impl<T: Real> Methods<T> {
    pub(super) const fn of<F: Family<T>>() -> Self {
        Self {
            shape: F::SHAPE,
            on_theta: OnTheta::of::<F>(),
            on_eta: OnEta::of::<F>(),
            own: Own::of::<F>(),
        }
    }
}

/// Declares a part of the table, with a slot for each method of `$Trait`, and in the block after
/// `impl` the calls through those slots.
macro_rules! slots {
    (
        $Part:ident, $part:ident: $Trait:ty, impl[$($header:tt)*] $visibility:vis,
        $($method:ident($($name:ident: $type:ty),*) -> $output:ty;)*
    ) => {
        pub struct $Part<T: Real> {
            $(pub $method: for<'s> fn(*const c_void, $($type),*) -> $output,)*
        }

        impl<T: Real> $Part<T> {
            pub(super) const fn of<F: Family<T>>() -> Self {
                Self {
                    $($method: |data, $($name),*| {
                        // SAFETY: a table is called only with the data that it was paired with.
                        let family = unsafe { F::new(data) };
                        <F as $Trait>::$method(&family, $($name),*)
                    },)*
                }
            }
        }

        impl<'s, T: Real> $($header)* Manifold<T> {
            $(#[inline(never)]
            $visibility fn $method(&self, $($name: $type),*) -> $output {
                super::families::rosters!(T, $part.$method);
                (self.methods.$part.$method)(self.data, $($name),*)
            })*
        }
    };
}

macro_rules! convex {
    ($Part:ident, $part:ident: $P:ident to $Dual:ident) => {
        slots! {
            $Part, $part: Convex<$P<'_, T>>, impl[Convex<$P<'s, T>> for],
            contains(x: &$P<'s, T>) -> bool;
            value(x: &$P<'s, T>) -> T;
            gradient(x: &$P<'s, T>) -> $Dual<'s, T>;
            curvature(x: &$P<'s, T>, gradient: &$Dual<'s, T>, v: &$P<'s, T>) -> $Dual<'s, T>;
            gap(a: &$P<'s, T>, b: &$P<'s, T>) -> T;
            reach(x: &$P<'s, T>, v: &$P<'s, T>) -> T;
            gradient_change(from: &$P<'s, T>, gradient: &$Dual<'s, T>, to: &$P<'s, T>) -> $Dual<'s, T>;
            admits_three_right_angles(x: &$P<'s, T>) -> bool;
            chord(from: &$P<'s, T>, to: &$P<'s, T>) -> $P<'s, T>;
            align(x: &$P<'s, T>, v: $P<'s, T>) -> $P<'s, T>;
            normal(from: &$P<'s, T>, to: &$P<'s, T>) -> $Dual<'s, T>;
            raised(x: &$P<'s, T>, anchor: &$P<'s, T>, share: T) -> Option<$P<'s, T>>;
        }
    };
}

convex!(OnTheta, on_theta: Theta to Eta);
convex!(OnEta, on_eta: Eta to Theta);

slots! {
    Own, own: Family<T>, impl[] pub,
    foresee_eta(theta: &Theta<'s, T>) -> Result<()>;
    foresee_theta(eta: &Eta<'s, T>) -> Result<()>;
    foresee_normal(p: &Theta<'s, T>, q: &Theta<'s, T>) -> Result<()>;
    distance(a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T>;
    plane_apex(p: [T; 2], q: [T; 2]) -> Option<[T; 2]>;
}
