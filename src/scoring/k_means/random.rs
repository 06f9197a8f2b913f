//! Steele, Lea and Flood's SplitMix64, so that a seed means the same on every target.

use crate::Float;

pub struct Random(pub u64);

impl Random {
    /// Uniform in [0, 1), on a grid of 2⁻²⁴.
    pub fn fraction<T: Float>(&mut self) -> T {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        T::from_count((z >> 40) as usize) * T::of(1.0 / 16_777_216.0)
    }
}
