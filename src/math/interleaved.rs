//! Two vectors, or two scalars, worked on in step.
//!
//! A kernel is one long chain of dependent instructions, and a processor cannot look far enough
//! ahead to overlap many such chains. Interleaving two in the code does it for the processor.
//! A Cortex-M4 likewise waits a cycle for a result that is read at once.

use core::ops::{Add, Div, Mul, Sub};

use super::{Lanes, Mask};

/// Lanes for one call of a kernel's arithmetic. Memory is read and written by the halves.
#[derive(Clone, Copy)]
pub struct Interleaved<L>(pub L, pub L);

/// Methods that apply to each half.
macro_rules! by_halves {
    ($($method:ident($($other:ident),*) -> $output:ty;)*) => {
        inlined! {
            $(fn $method(self $(, $other: Self)*) -> $output {
                Interleaved(self.0.$method($($other.0),*), self.1.$method($($other.1),*))
            })*
        }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Lanes> $operator for Interleaved<L> {
            type Output = Self;
            by_halves!($method(other) -> Self;);
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<M: Mask> Mask for Interleaved<M> {
    by_halves! {
        and(other) -> Self;
        or(other) -> Self;
        not() -> Self;
    }

    inlined! {
        fn any(self) -> bool { self.0.or(self.1).any() }
        fn may_hold(self) -> bool { self.0.or(self.1).may_hold() }
    }
}

impl<L: Lanes> Lanes for Interleaved<L> {
    type Scalar = L::Scalar;
    type Array = L::Array;
    type Mask = Interleaved<L::Mask>;
    const WIDTH: usize = 2 * L::WIDTH;
    const NATIVE: bool = L::NATIVE;
    const BRANCHES: bool = L::BRANCHES;
    const SCALARS: bool = L::SCALARS;

    by_halves! {
        minus_product(b, c) -> Self;
        at_most(limit) -> Self;
        is_zero() -> Self::Mask;
        abs() -> Self;
        sqrt() -> Self;
        max(other) -> Self;
        min(other) -> Self;
        lt(other) -> Self::Mask;
        le(other) -> Self::Mask;
        eq(other) -> Self::Mask;
        below(limit) -> Self::Mask;
        outside(low, high) -> Self::Mask;
    }

    inlined! {
        fn arrays(from: &[L::Scalar]) -> &[L::Array] { L::arrays(from) }
        fn splat(x: L::Scalar) -> Self { Self(L::splat(x), L::splat(x)) }
        fn load(from: &[L::Scalar]) -> Self { Self(L::load(from), L::load_at(from, L::WIDTH)) }
        fn store(self, to: &mut [L::Scalar]) {
            self.0.store(to);
            self.1.store(to.get_mut(L::WIDTH..).unwrap_or_default());
        }
        fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
            Self(L::select(mask.0, yes.0, no.0), L::select(mask.1, yes.1, no.1))
        }
        fn align(self, target: Self, unit: f64) -> (Self, Self) {
            let (a, b) = (self.0.align(target.0, L::octave()), self.1.align(target.1, L::octave()));
            (Self(a.0, b.0), Self(a.1, b.1) * Self::of(unit / L::octave()))
        }
        fn align_under(self, top: Self, unit: f64) -> (Self, Self) {
            let (a, b) = (self.0.align_under(top.0, L::octave()), self.1.align_under(top.1, L::octave()));
            (Self(a.0, b.0), Self(a.1, b.1) * Self::of(unit / L::octave()))
        }
        // A microcontroller's scalars do not fuse, and each of the two steps is interleaved.
        fn mul_add(self, b: Self, c: Self) -> Self {
            if L::SCALARS { self * b + c } else { Self(self.0.mul_add(b.0, c.0), self.1.mul_add(b.1, c.1)) }
        }
        fn sub_mul(self, b: Self, c: Self) -> Self {
            if L::SCALARS { self - b * c } else { Self(self.0.sub_mul(b.0, c.0), self.1.sub_mul(b.1, c.1)) }
        }
        fn octave() -> f64 { L::octave() }
        fn quotient(self, divisor: Self) -> Self {
            let [a, b] = L::quotients([self.0, self.1], [divisor.0, divisor.1]);
            Self(a, b)
        }
        fn nearest_power_of_two(self) -> (Self, Self) {
            let (a, b) = (self.0.nearest_power_of_two(), self.1.nearest_power_of_two());
            (Self(a.0, b.0), Self(a.1, b.1))
        }
    }
}
