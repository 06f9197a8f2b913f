//! Processors with no vector unit.

use super::Kernel;

/// The vector types of a float: none.
pub trait Vectors: Sized {}

impl Vectors for f32 {}
impl Vectors for f64 {}

/// Gives the kernel back.
#[inline(always)]
pub fn dispatch<T, K: Kernel<T>>(_n: usize, kernel: K) -> Result<K::Output, K> {
    Err(kernel)
}
