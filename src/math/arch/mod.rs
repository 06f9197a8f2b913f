//! The registers of each processor, and the choice among them. `build.rs` sets the `cfg`s.

#![allow(unsafe_code)]

#[cfg(bregman_vectors = "x86")]
mod avx2;
#[cfg(bregman_vectors = "x86")]
mod avx512;
pub mod dsp;
mod fpu;
mod scalar;
#[cfg(bregman_vectors = "x86")]
mod sse2;
#[cfg(any(bregman_vectors = "x86", bregman_vectors = "neon"))]
mod vector;

#[cfg_attr(bregman_vectors = "x86", path = "x86.rs")]
#[cfg_attr(bregman_vectors = "neon", path = "neon.rs")]
#[cfg_attr(bregman_vectors = "helium", path = "helium.rs")]
#[cfg_attr(bregman_vectors = "none", path = "no_vectors.rs")]
mod selected;

pub use fpu::{sqrt_f32, sqrt_f64, widen_by_fpu};

use super::register::Ieee;
use super::{Float, Lanes};

/// Whether this is an application processor: out of order, with many vector registers and a quick
/// divider.
pub const WIDE: bool = cfg!(any(bregman_vectors = "x86", bregman_vectors = "neon"));

/// Whether there is a vector unit.
pub const VECTORS: bool = !cfg!(bregman_vectors = "none");

/// A computation that can run on any lanes.
pub trait Kernel<T> {
    /// Its result.
    type Output;

    /// Whether it is right on any input even if subnormals are flushed and comparisons mistake NaN.
    #[cfg_attr(not(bregman_vectors = "helium"), expect(dead_code))]
    const ROBUST: bool = false;
    /// Whether it takes fewer elements than there are lanes, given [`Lanes::load_short`].
    #[cfg_attr(not(bregman_vectors = "x86"), expect(dead_code))]
    const SHORT: bool = false;

    /// Runs it. The implementation must be `#[inline(always)]`.
    fn run<L: Lanes<Scalar = T>>(self) -> Self::Output;

    /// The slices that it reads, if nothing else in it suffers from flush-to-zero. A vector unit that
    /// always flushes is used only when it can check them.
    #[inline(always)]
    #[cfg_attr(not(bregman_vectors = "helium"), expect(dead_code))]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        None
    }
}

/// The lane types of a float.
pub trait Registers: selected::Vectors + super::soft::Singles {
    /// The type with one lane.
    type Single: Lanes<Scalar = Self, Mask = bool>;
    /// One lane in the compiler's own arithmetic, which with no FPU is slower and far smaller.
    type Plain: Lanes<Scalar = Self, Mask = bool>;
}

impl Registers for f32 {
    #[cfg(bregman_soft_float)]
    type Single = super::soft::Soft;
    #[cfg(not(bregman_soft_float))]
    type Single = Ieee<f32>;
    type Plain = Ieee<f32>;
}

impl Registers for f64 {
    type Single = Ieee<f64>;
    type Plain = Ieee<f64>;
}

/// Runs a kernel over `n` elements, on lanes no wider than `n` unless it is [`Kernel::SHORT`].
#[inline(always)]
pub fn dispatch<T: Float, K: Kernel<T>>(n: usize, kernel: K) -> K::Output {
    match selected::dispatch(n, kernel) {
        Ok(output) => output,
        Err(kernel) => single(kernel),
    }
}

/// On a microcontroller each kernel has a frame of its own, so that a score's stack is that of its
/// deepest pass, not of all of them.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn single<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    kernel.run::<T::Single>()
}

/// The same word, computed here. On Arm, LLVM would otherwise put a chain of ors off until its
/// end, and spill what they read.
#[inline(always)]
pub fn pinned(word: i32) -> i32 {
    #[cfg(all(target_os = "none", target_arch = "arm"))]
    let word = {
        let mut word = word;
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags))
        };
        word
    };
    word
}

/// On a microcontroller, keeps LLVM from unrolling the loop that calls it, which would triple its
/// flash, and from computing the branch that calls it ahead of need. It emits nothing.
#[inline(always)]
pub fn keep_shape() {
    #[cfg(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32")))]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}
