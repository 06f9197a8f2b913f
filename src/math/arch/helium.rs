//! Helium, the vector unit of the Cortex-M55 and M85.
//!
//! Stable Rust has no intrinsics for it, so the register is an array, which LLVM vectorises. The
//! unit always flushes subnormals to zero, and its comparisons can let a NaN through. So input that
//! has a subnormal, an infinity or a NaN is left to the scalar lane, unless the kernel is
//! [robust](Kernel::ROBUST).

use core::array::from_fn;
use core::hint::select_unpredictable;

use super::Kernel;
use crate::math::lanes::horner;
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
    if T::Helium::WIDTH > 1 && n >= 8 && (K::ROBUST || kernel.inputs().is_some_and(suits)) {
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

impl Quad {
    #[inline(always)]
    fn odd(self) -> Self {
        self.or_bits(Self::splat(f32::from_bits(1)))
    }

    #[inline(always)]
    fn on_bits(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let bits = |i: usize| combine(self.0[i].to_bits() as i32, other.0[i].to_bits() as i32);
        Self(from_fn(|i| f32::from_bits(bits(i) as u32)))
    }
}

impl Mask for [bool; 4] {
    inlined! {
        fn and(self, other: Self) -> Self { from_fn(|i| self[i] & other[i]) }
        fn or(self, other: Self) -> Self { from_fn(|i| self[i] | other[i]) }
        fn not(self) -> Self { from_fn(|i| !self[i]) }
        fn may_hold(self) -> bool { true }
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
    const BRANCHES: bool = false;

    lanewise!(add sub mul div max min and_bits add_bits sub_bits; lt le eq below);

    inlined! {
        fn arrays(from: &[f32]) -> &[[f32; 4]] { from.as_chunks().0 }
        fn splat(x: f32) -> Self { Self([x; 4]) }
        fn load(from: &[f32]) -> Self { Self(from.first_chunk().copied().unwrap_or_default()) }
        fn store(self, to: &mut [f32]) { if let Some(to) = to.first_chunk_mut() { *to = self.0 } }
        fn sqrt(self) -> Self { Self(from_fn(|i| Register::sqrt(self.0[i]))) }
        fn is_zero(self) -> [bool; 4] { from_fn(|i| Register::is_zero(self.0[i])) }
        fn min_by_bits(self, other: Self) -> Self { self.on_bits(other, i32::min) }
        fn or_bits(self, other: Self) -> Self { self.on_bits(other, |a, b| a | b) }
        fn least_by_bits(self) -> f32 {
            let [a, b, c, d] = self.0.map(|x| x.to_bits() as i32);
            f32::from_bits(a.min(b).min(c).min(d) as u32)
        }
        fn bits_to_exponent(self) -> Self { Self(from_fn(|i| self.0[i].bits_to_exponent())) }
        fn exponent_to_float(self) -> (Self, f64) {
            (Self(from_fn(|i| self.0[i].exponent_to_float().0)), 1_f32.exponent_to_float().1)
        }
        fn select(mask: [bool; 4], yes: Self, no: Self) -> Self {
            Self(from_fn(|i| select_unpredictable(mask[i], yes.0[i], no.0[i])))
        }
    }

    /// The bits of a NaN, and of nothing else, pass the greatest integer once a mantissa of all ones
    /// is added.
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        let ones = Self::splat(f32::from_bits((1 << 23) - 1));
        let (x, limit) = (self.abs().add_bits(ones), limit.add_bits(ones));
        x.min_by_bits(limit).sub_bits(ones)
    }

    /// The multiply-add with a constant overwrites its first factor, where LLVM puts x, and so must
    /// copy it at each step. An x that is made from bits goes second: hence the last bit that is set.
    #[inline(always)]
    fn polynomial(self, coefficients: &[f32]) -> Self {
        let odd = self.odd();
        horner(
            Ieee(if coefficients.len() > 3 { odd } else { self }),
            coefficients,
        )
        .0
    }

    #[inline(always)]
    fn times_polynomial(self, coefficients: &[f32]) -> Self {
        horner(Ieee(self.odd()), coefficients).0.mul(self.odd())
    }

    /// Helium cannot divide. Subtracting the bits from a constant gives y with dy within 1.5% of
    /// A/2. Then Cy(A − dy) is 1/d to 1.1e-4, and Newton's step squares that error.
    #[inline(always)]
    fn quotient(self, divisor: Self) -> Self {
        const A: f32 = 2.872_284;
        const C: f32 = 0.484_899_35;
        let y = Self::splat(f32::from_bits(0x7f35_3567)).sub_bits(divisor);
        let y = y
            .mul(divisor.mul(y).add(Self::splat(-A)))
            .mul(Self::splat(-C));
        let (rough, error) = (self.mul(y), divisor.mul(y).add(Self::splat(-1.0)));
        rough.sub(rough.mul(error))
    }
}
