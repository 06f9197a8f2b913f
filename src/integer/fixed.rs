//! The fixed-point format of results and parameters.

use core::fmt;

use crate::{Error, Result};

/// An unsigned number with 24 fractional bits: a score in nats, a scale or a pseudo-count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Fixed(u64);

impl Fixed {
    /// The bits after the binary point.
    pub const FRACTION_BITS: u32 = 24;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);
    /// Infinite, or too large for the format.
    pub const INFINITY: Self = Self(u64::MAX);

    /// The number `bits` / 2²⁴.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The number times 2²⁴.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The nearest number to a fraction; infinite if `denominator` is 0.
    pub const fn from_ratio(numerator: u32, denominator: u32) -> Self {
        let rounded = ((numerator as u64) << Self::FRACTION_BITS) + denominator as u64 / 2;
        match rounded.checked_div(denominator as u64) {
            Some(bits) => Self(bits),
            None => Self::INFINITY,
        }
    }

    /// The nearest number to `value`, or 0 if that is negative or NaN.
    ///
    /// In a `const` it costs no floating-point code.
    pub const fn from_f32(value: f32) -> Self {
        let halves = (value * (2 * Self::ONE.0) as f32) as u64;
        match halves {
            u64::MAX => Self::INFINITY,
            _ => Self(halves.div_ceil(2)),
        }
    }

    /// The nearest `f32`.
    pub const fn to_f32(self) -> f32 {
        match self {
            Self::INFINITY => f32::INFINITY,
            _ => self.0 as f32 / Self::ONE.0 as f32,
        }
    }

    /// The bits of a parameter from 2⁻¹⁶ to `most`.
    ///
    /// The lower limit catches a C caller who passes a plain number for a fixed-point one.
    pub(super) fn parameter(self, most: u64) -> Result<u64> {
        if !(Self::ONE.0 >> 16..=most * Self::ONE.0).contains(&self.0) {
            return Err(Error::ParameterOutOfRange);
        }
        Ok(self.0)
    }
}

/// Six decimals, or `inf`, with no floating-point operation.
///
/// ```
/// use bregman::integer::Fixed;
/// assert_eq!(Fixed::from_ratio(5, 3).to_string(), "1.666667");
/// ```
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MILLION: u64 = 1_000_000;
        if *self == Self::INFINITY {
            return f.write_str("inf");
        }
        let (whole, fraction) = (self.0 / Self::ONE.0, self.0 % Self::ONE.0);
        let millionths = (fraction * MILLION + Self::ONE.0 / 2) / Self::ONE.0;
        write!(
            f,
            "{}.{:06}",
            whole + millionths / MILLION,
            millionths % MILLION
        )
    }
}
