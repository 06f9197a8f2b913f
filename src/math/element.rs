//! What a slice holds: floats, or half-precision numbers that are widened as they are loaded.

use core::hint::select_unpredictable;

use super::arch::widen_by_fpu;
use super::lanes::MAX_WIDTH;
use super::{Float, Lanes};

/// A stored number.
pub trait Element: Copy + 'static {
    /// The float that it is computed in.
    type Real: Float;
    /// Whether it is that float itself.
    const IS_REAL: bool;

    /// Its value.
    fn real(self) -> Self::Real;
    /// The same slice, if it holds floats.
    fn reals(slice: &[Self]) -> Option<&[Self::Real]>;
    /// As [`Lanes::load`].
    fn lanes<L: Lanes<Scalar = Self::Real>>(from: &[Self]) -> L;
}

impl<T: Float> Element for T {
    type Real = T;
    const IS_REAL: bool = true;

    inlined! {
        fn real(self) -> T { self }
        fn reals(slice: &[T]) -> Option<&[T]> { Some(slice) }
    }

    #[inline(always)]
    fn lanes<L: Lanes<Scalar = T>>(from: &[T]) -> L {
        L::load(from)
    }
}

/// The bits of an IEEE 754 binary16.
impl Element for u16 {
    type Real = f32;
    const IS_REAL: bool = false;

    #[inline(always)]
    fn real(self) -> f32 {
        widen_by_fpu(self).unwrap_or_else(|| widen(self))
    }

    #[inline(always)]
    fn reals(_: &[u16]) -> Option<&[f32]> {
        None
    }

    #[inline(always)]
    fn lanes<L: Lanes<Scalar = f32>>(from: &[u16]) -> L {
        let Some(from) = from.get(..L::WIDTH) else {
            return L::of(0.0);
        };
        if let Some(lanes) = L::load_halves(from) {
            return lanes;
        }
        let mut lanes = [0.0; MAX_WIDTH];
        for i in 0..L::WIDTH {
            lanes[i] = if L::WIDTH == 1 {
                from[i].real()
            } else {
                widen(from[i])
            };
        }
        L::load(&lanes)
    }
}

/// The exponent's bias grows from 15 to 127. A subnormal is given a leading 1, at 2⁻¹⁴, which is then
/// subtracted: no step has a subnormal `f32` for flush-to-zero to lose.
#[inline(always)]
fn widen(half: u16) -> f32 {
    const ONE: u32 = 1 << 23;
    let (sign, fields) = (u32::from(half >> 15) << 31, u32::from(half & 0x7fff) << 13);
    let normal = fields + select_unpredictable(fields < 31 * ONE, 112 * ONE, 224 * ONE);
    if cfg!(bregman_soft_float) && fields >= ONE {
        return f32::from_bits(sign | normal);
    }
    // With no branch, the compiler can vectorise it.
    let subnormal = f32::from_bits(fields + 113 * ONE) - f32::from_bits(113 * ONE);
    let magnitude = select_unpredictable(fields < ONE, subnormal.to_bits(), normal);
    f32::from_bits(sign | magnitude)
}

/// An array, whose length is known to arrays of other elements.
pub trait Shape {
    /// As many of `E`.
    type Of<E: Element>: AsRef<[E]> + Copy + 'static;

    /// The whole arrays in a slice.
    fn arrays<E: Element>(from: &[E]) -> &[Self::Of<E>];
}

impl<T, const N: usize> Shape for [T; N] {
    type Of<E: Element> = [E; N];

    #[inline(always)]
    fn arrays<E: Element>(from: &[E]) -> &[[E; N]] {
        from.as_chunks().0
    }
}

/// The elements that fill one `L`.
pub type Vector<L, E> = <<L as Lanes>::Array as Shape>::Of<E>;
