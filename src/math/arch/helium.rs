//! Helium, the vector unit of the Cortex-M55 and M85.
//!
//! Stable Rust has no intrinsics for it, so the register is an array, which LLVM vectorises. The
//! unit always flushes subnormals to zero, and its comparisons can let a NaN through. So input that
//! has a subnormal, an infinity or a NaN is left to the scalar lane.

use core::array::from_fn;
use core::hint::select_unpredictable;

use super::Kernel;
use crate::math::register::{Ieee, Register};
use crate::math::{Float, Lanes, Mask};

/// The vector type of a float. Helium has none for `f64`.
pub trait Vectors: Sized {
    type Helium: Lanes<Scalar = Self>;

    fn has_unusual(values: &[Self]) -> bool;
}

impl Vectors for f32 {
    type Helium = Ieee<Quad>;

    #[inline(never)]
    fn has_unusual(values: &[f32]) -> bool {
        let (mut least, mut most) = (u32::MAX, 0);
        for magnitude in values.iter().map(|x| x.to_bits() << 1) {
            // Less 1, a zero wraps to the top.
            least = least.min(magnitude.wrapping_sub(1));
            most = most.max(magnitude);
        }
        least < (f32::MIN_POSITIVE.to_bits() << 1) - 1 || most >= f32::INFINITY.to_bits() << 1
    }
}

impl Vectors for f64 {
    type Helium = Ieee<f64>;

    fn has_unusual(_: &[f64]) -> bool {
        false
    }
}

/// Runs the kernel on vectors, or gives it back if its input does not suit them.
#[inline(always)]
pub fn dispatch<T: Float, K: Kernel<T>>(n: usize, kernel: K) -> Result<K::Output, K> {
    let suits =
        |[p, q]: [&[T]; 2]| !T::has_unusual(p) && (p.as_ptr() == q.as_ptr() || !T::has_unusual(q));
    if T::Helium::WIDTH > 1 && n >= 8 && kernel.inputs().is_some_and(suits) {
        return Ok(vectors(kernel));
    }
    Err(kernel)
}

#[inline(never)]
fn vectors<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    kernel.run::<T::Helium>()
}

#[derive(Clone, Copy)]
pub struct Quad([f32; 4]);

impl Mask for [bool; 4] {
    inlined! {
        fn and(self, other: Self) -> Self { from_fn(|i| self[i] & other[i]) }
        fn or(self, other: Self) -> Self { from_fn(|i| self[i] | other[i]) }
        fn not(self) -> Self { from_fn(|i| !self[i]) }
    }

    /// As a sum across the vector: LLVM takes a predicate apart bit by bit.
    #[inline(always)]
    fn any(self) -> bool {
        let weights: [u32; 4] = from_fn(|i| select_unpredictable(self[i], 3 + 2 * i as u32, 0));
        weights.iter().sum::<u32>() > 2
    }
}

/// Methods that are the scalar's, lane by lane.
macro_rules! lanewise {
    ($($method:ident)*; $($comparison:ident)*) => {
        inlined! {
            $(fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| Register::$method(self.0[i], other.0[i])))
            })*
            $(fn $comparison(self, other: Self) -> [bool; 4] {
                from_fn(|i| Register::$comparison(self.0[i], other.0[i]))
            })*
        }
    };
}

impl Register for Quad {
    type Scalar = f32;
    type Array = [f32; 4];
    type Mask = [bool; 4];
    const WIDTH: usize = 4;

    lanewise!(add sub mul div max min and_bits add_bits sub_bits; lt le eq below);

    inlined! {
        fn arrays(from: &[f32]) -> &[[f32; 4]] { from.as_chunks().0 }
        fn splat(x: f32) -> Self { Self([x; 4]) }
        fn load(from: &[f32]) -> Self { Self(from.first_chunk().copied().unwrap_or_default()) }
        fn store(self, to: &mut [f32]) { if let Some(to) = to.first_chunk_mut() { *to = self.0 } }
        fn sqrt(self) -> Self { Self(from_fn(|i| Register::sqrt(self.0[i]))) }
        fn bits_to_exponent(self) -> Self { Self(from_fn(|i| self.0[i].bits_to_exponent())) }
        fn exponent_to_float(self) -> (Self, f64) {
            (Self(from_fn(|i| self.0[i].exponent_to_float().0)), 1_f32.exponent_to_float().1)
        }
        fn select(mask: [bool; 4], yes: Self, no: Self) -> Self {
            Self(from_fn(|i| select_unpredictable(mask[i], yes.0[i], no.0[i])))
        }
    }

    /// Helium cannot divide. Negating the bits is a reciprocal to 5%, and each Newton step squares
    /// that error.
    #[inline(always)]
    fn quotient(self, divisor: Self) -> Self {
        let mut reciprocal = Self::splat(f32::from_bits(0x7ef3_11c7)).sub_bits(divisor);
        for _ in 0..3 {
            reciprocal = reciprocal.mul(Self::splat(2.0).sub(divisor.mul(reciprocal)));
        }
        self.mul(reciprocal)
    }
}
