//! Exact sums of integer products, in the form that suits the processor's multiplier.

/// Whether loops over integers are vector code. Helium counts leading zeros and gathers from a
/// table, so the compiler vectorises any that has no branch.
pub const VECTORS: bool = cfg!(bregman_vectors = "helium") && !cfg!(bregman_small);

/// Σ weight·value, for up to 2¹⁵ weights below 2¹⁶ and values within ±2³⁰.
///
/// From the Cortex-M3 up a term is one `smlal`. The DSP extension's `smlad` is no quicker, since a
/// value would be two halves. Thumb-1 and Helium's `vaddlva` want 32-bit products, so there the
/// value is split.
#[derive(Clone, Copy, Default)]
pub struct Products {
    high: i64,
    low: i64,
}

impl Products {
    #[inline(always)]
    pub fn add(&mut self, weight: u32, value: i32) {
        if VECTORS || cfg!(bregman_narrow_multiplier) {
            self.high += i64::from(weight as i32 * (value >> 15));
            self.low += i64::from(weight * (value as u32 & 0x7fff));
        } else {
            self.low += i64::from(weight as i32) * i64::from(value);
        }
    }

    #[inline(always)]
    pub fn total(self) -> i64 {
        (self.high << 15) + self.low
    }
}
