//! x86-64: chooses among SSE2, AVX2 and AVX-512 at run time.

use core::arch::x86_64::{__m128, __m128d, __m256, __m256d, __m512, __m512d};
use core::hint::black_box;
use core::mem::MaybeUninit;

use super::Kernel;
use crate::math::register::Ieee;
use crate::math::{Float, Lanes};

// Each asks the processor and the operating system once, and keeps the answer in one atomic byte.
cpufeatures::new!(has_avx2, "avx2", "fma", "f16c");
cpufeatures::new!(has_avx512, "avx512f");

/// The vector types of a float.
pub trait Vectors: Sized {
    type Sse2: Lanes<Scalar = Self>;
    type Avx2: Lanes<Scalar = Self>;
    type Avx512: Lanes<Scalar = Self>;
}

impl Vectors for f32 {
    type Sse2 = Ieee<__m128>;
    type Avx2 = Ieee<__m256>;
    type Avx512 = Ieee<__m512>;
}

impl Vectors for f64 {
    type Sse2 = Ieee<__m128d>;
    type Avx2 = Ieee<__m256d>;
    type Avx512 = Ieee<__m512d>;
}

/// Runs the kernel on vectors, or gives it back if the input is too short for them.
#[inline(always)]
pub fn dispatch<T: Float, K: Kernel<T>>(n: usize, kernel: K) -> Result<K::Output, K> {
    if n < 4 {
        return Err(kernel);
    }
    // The widest registers take longer to sum up, which a short input does not repay.
    Ok(
        if cfg!(bregman_avx512) && n >= 2 * T::Avx512::WIDTH && has_avx512::get() {
            // SAFETY: just detected.
            unsafe { avx512(kernel) }
        } else if cfg!(bregman_avx2) && (K::SHORT || n >= T::Avx2::WIDTH) && has_avx2::get() {
            // SAFETY: just detected.
            unsafe { avx2(kernel) }
        } else {
            sse2(kernel)
        },
    )
}

#[inline(never)]
fn sse2<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    kernel.run::<T::Sse2>()
}

#[target_feature(enable = "avx2,fma,f16c")]
fn avx2<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    align_stack::<T::Avx2>();
    kernel.run::<T::Avx2>()
}

#[target_feature(enable = "avx512f")]
fn avx512<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    align_stack::<T::Avx512>();
    kernel.run::<T::Avx512>()
}

/// Aligns the caller's frame for `L`. Otherwise a spilled register may straddle two cache lines or
/// two pages, and a kernel's speed depends on where the stack happens to lie.
#[inline(always)]
fn align_stack<L>() {
    black_box(&MaybeUninit::<L>::uninit());
}
