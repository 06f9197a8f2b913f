//! The types of a spectrum's elements, and their conversion to levels.

use core::any::Any;
use core::fmt::Debug;

use super::level::{Level, level, normal_level};
use crate::divergence::check_weights;
use crate::integer::Fixed;
use crate::math::keep_shape;
use crate::{Float, Result};

/// An element of the spectra that a [`Monitor`](super::Monitor) takes: `f32`, `f64` or `u32`.
///
/// The trait is sealed.
pub trait Power: Convert<<Self as Power>::Score> {
    /// The type of a score: the float itself, or [`Fixed`] for `u32`.
    type Score: Copy + Debug + Default + PartialOrd;
}

impl<T: Float> Power for T {
    type Score = T;
}

impl Power for u32 {
    type Score = Fixed;
}

/// All that the monitor knows of a type.
pub trait Convert<Score>: Copy {
    /// Refuses a NaN, negative or infinite power.
    fn check(powers: &[Self]) -> Result<()>;
    /// The level of a power that passed [`check`](Self::check), times 2^`exponent`.
    fn level(self, exponent: i8) -> Level;
    /// A fixed-point result as the caller gets it.
    fn score(score: Fixed) -> Score;
    /// Turns the order of scores around, and is its own inverse.
    fn reverse(score: Score) -> Score;
}

impl Convert<Fixed> for u32 {
    #[inline(always)]
    fn check(_: &[Self]) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn level(self, exponent: i8) -> Level {
        level(self, exponent.into())
    }

    #[inline(always)]
    fn score(score: Fixed) -> Fixed {
        score
    }

    #[inline(always)]
    fn reverse(score: Fixed) -> Fixed {
        Fixed::from_bits(!score.to_bits())
    }
}

impl<T: Float> Convert<T> for T {
    #[inline(always)]
    fn check(powers: &[Self]) -> Result<()> {
        // A sign bit or an exponent of all ones, and nothing else, reaches the top bit of this.
        let suspect = |&power: &T| match Bits::of(power) {
            Bits::Single(bits) => bits | bits.wrapping_add(1 << 23),
            Bits::Double(bits) => ((bits | bits.wrapping_add(1 << 52)) >> 32) as u32,
        };
        let (blocks, rest) = powers.as_chunks::<8>();
        let mut all = 0;
        for block in blocks {
            all = block.iter().map(suspect).fold(all, |all, one| all | one);
            keep_shape();
        }
        match all >> 31 {
            0 if rest.is_empty() => Ok(()),
            0 => check_weights(rest),
            _ => check_weights(powers),
        }
    }

    #[inline(always)]
    fn level(self, exponent: i8) -> Level {
        match parts(self) {
            (mantissa @ 0x8000_0000.., scale) => {
                normal_level(mantissa, scale + i32::from(exponent))
            }
            (mantissa, scale) => level(mantissa, scale + i32::from(exponent)),
        }
    }

    #[inline(never)]
    fn score(score: Fixed) -> T {
        match score {
            Fixed::ZERO => return T::ZERO,
            Fixed::INFINITY => return T::INFINITY,
            _ => (),
        }
        // In pieces that any `usize` holds.
        let piece = |shift: u32| T::from_count(usize::from((score.to_bits() >> shift) as u16));
        let join = |high: T, low: T| high * T::of(65536.0) + low;
        join(join(join(piece(48), piece(32)), piece(16)), piece(0)) * T::of(1.0 / 16_777_216.0)
    }

    #[inline(always)]
    fn reverse(score: T) -> T {
        -score
    }
}

/// A float's encoding, which the monitor reads with no floating-point operation.
enum Bits {
    Single(u32),
    Double(u64),
}

impl Bits {
    /// The choice is made at compile time: [`Float`] is sealed to these two types.
    #[inline(always)]
    fn of<T: Float>(x: T) -> Self {
        let x: &dyn Any = &x;
        match x.downcast_ref::<f32>() {
            Some(single) => Self::Single(single.to_bits()),
            None => Self::Double(x.downcast_ref::<f64>().map_or(0, |x| x.to_bits())),
        }
    }
}

/// A finite magnitude as mantissa · 2^exponent, cut to 32 bits.
#[inline(always)]
pub fn parts<T: Float>(x: T) -> (u32, i32) {
    match Bits::of(x) {
        Bits::Single(bits) => match (bits >> 23) as u8 {
            0 => (bits << 9, -158),
            biased => (bits << 8 | 1 << 31, i32::from(biased) - 158),
        },
        Bits::Double(bits) => match (bits >> 52) as i32 & 0x7ff {
            0 => {
                let zeros = (bits << 12 | 1).leading_zeros();
                ((bits << 12 << zeros >> 32) as u32, -1054 - zeros as i32)
            }
            biased => ((bits >> 21) as u32 | 1 << 31, biased - 1054),
        },
    }
}
