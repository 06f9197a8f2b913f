//! The C functions on integer inputs.

mod counts;
mod drift;
mod spectra;

pub use counts::*;
pub use drift::*;
pub use spectra::*;

use super::pointer::answer;
use super::status::bregman_status;
use crate::Result;
use crate::integer::Fixed;

/// The functions on integer inputs execute no floating-point operation. Their results, scales and
/// pseudo-counts are `uint64_t` with this many fractional bits.
pub const BREGMAN_FIXED_FRACTION_BITS: u32 = 24;
const _: () = assert!(BREGMAN_FIXED_FRACTION_BITS == Fixed::FRACTION_BITS);

/// [`answer`] for a fixed-point score.
#[inline(always)]
unsafe fn fixed(out: *mut u64, call: impl FnOnce() -> Result<Fixed>) -> bregman_status {
    // SAFETY: the caller's promise is the same.
    unsafe { answer(out, || call().map(Fixed::to_bits)) }
}
