//! A long sum of [`Soft`] numbers.

use super::Soft;

/// A sum of terms that are not negative. Each costs it 2⁻⁶⁰ at most, where a plain addition would
/// cost 2⁻³⁰, always downwards.
pub struct Series {
    /// From 2⁶⁰ to 2⁶², or 0. The value is `sum`/2⁶⁰ · 2^`exponent`.
    sum: u64,
    exponent: i32,
}

impl Series {
    pub const ZERO: Self = Self {
        sum: 0,
        exponent: -(1 << 19),
    };

    #[inline(never)]
    pub fn add(&mut self, term: Soft) {
        let exponent = term.exponent().max(self.exponent);
        let aligned = |value: u64, from: i32| value >> (exponent - from).min(63);
        let sum = aligned(self.sum, self.exponent)
            + aligned(u64::from(term.mantissa()) << 30, term.exponent());
        (self.sum, self.exponent) = match sum >> 62 {
            0 => (sum, exponent),
            _ => (sum >> 1, exponent + 1),
        };
    }

    #[inline(always)]
    pub fn value(&self) -> Soft {
        Soft::from_signed(self.sum as i64, self.exponent - 60)
    }
}
