//! [`Theta`] and [`Eta`] as arrays: indexing, conversion, comparison and printing.

use core::ops::{Index, IndexMut};
use core::slice::SliceIndex;
use core::{array, fmt, slice};

use super::coordinates::{complement, is_distribution};
use super::{Entries, Eta, Theta};
use crate::math::Float;
use crate::{Error, Result};

macro_rules! like_an_array {
    ($($name:ident),*) => {$(
        impl<T: Float, const D: usize> $name<T, D> {
            /// The D coordinates.
            #[inline]
            pub fn to_array(&self) -> [T; D] {
                self.values
            }

            /// The D coordinates, one by one.
            #[inline]
            pub fn iter(&self) -> slice::Iter<'_, T> {
                self.values.iter()
            }
        }

        impl<T, const D: usize, I: SliceIndex<[T]>> Index<I> for $name<T, D> {
            type Output = I::Output;

            #[inline]
            fn index(&self, index: I) -> &I::Output {
                &self.values.as_slice()[index]
            }
        }

        impl<T, const D: usize> AsRef<[T]> for $name<T, D> {
            #[inline]
            fn as_ref(&self) -> &[T] {
                &self.values
            }
        }

        impl<T: Float, const D: usize> From<[T; D]> for $name<T, D> {
            #[inline]
            fn from(values: [T; D]) -> Self {
                Self::new(values)
            }
        }

        impl<T, const D: usize> From<$name<T, D>> for [T; D] {
            #[inline]
            fn from(coordinates: $name<T, D>) -> Self {
                coordinates.values
            }
        }

        impl<T: Float, const D: usize> TryFrom<&[T]> for $name<T, D> {
            type Error = Error;

            #[inline]
            fn try_from(values: &[T]) -> Result<Self> {
                values.try_into().map(Self::new).map_err(|_| Error::LengthMismatch)
            }
        }

        impl<T, const D: usize> IntoIterator for $name<T, D> {
            type Item = T;
            type IntoIter = array::IntoIter<T, D>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.values.into_iter()
            }
        }

        impl<'a, T, const D: usize> IntoIterator for &'a $name<T, D> {
            type Item = &'a T;
            type IntoIter = slice::Iter<'a, T>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.values.iter()
            }
        }

        impl<T: Float, const D: usize> PartialEq for $name<T, D> {
            fn eq(&self, other: &Self) -> bool {
                self.values == other.values && self.carried() == other.carried()
            }
        }

        impl<T: Float, const D: usize> fmt::Debug for $name<T, D> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut tuple = f.debug_tuple(stringify!($name));
                tuple.field(&self.values);
                if let Some(last) = self.carried() {
                    tuple.field(&last);
                }
                tuple.finish()
            }
        }

        #[cfg(feature = "defmt")]
        impl<T: defmt::Format, const D: usize> defmt::Format for $name<T, D> {
            fn format(&self, f: defmt::Formatter) {
                defmt::write!(f, "{=str}({=[?]})", stringify!($name), self.values);
            }
        }
    )*};
}

like_an_array!(Theta, Eta);

impl<T, const D: usize, I: SliceIndex<[T]>> IndexMut<I> for Theta<T, D> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        &mut self.values.as_mut_slice()[index]
    }
}

impl<T, const D: usize> AsMut<[T]> for Theta<T, D> {
    #[inline]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T: Float, const D: usize> Theta<T, D> {
    /// These coordinates. A dimension of 0 fails to compile:
    ///
    /// ```compile_fail
    /// bregman::Theta::<f32, 0>::new([]);
    /// ```
    #[inline]
    pub const fn new(values: [T; D]) -> Self {
        const { assert!(D > 0 && D < crate::MAX_LENGTH) };
        Self {
            values,
            implied: T::ZERO,
        }
    }
}

impl<T: Float, const D: usize> Eta<T, D> {
    /// These coordinates. On the multinoulli, η₀ is then 1 − Σ η.
    #[inline]
    pub fn new(values: [T; D]) -> Self {
        const { assert!(D > 0 && D < crate::MAX_LENGTH) };
        Self {
            values,
            implied: complement(&values),
        }
    }

    /// The multinoulli's η from the probabilities of its first D classes and of its last, which
    /// keeps its digits however small it is.
    ///
    /// # Errors
    ///
    /// [`Error::OutsideDomain`], unless they are probabilities that add up to 1 within rounding.
    pub fn with_last(values: [T; D], last: T) -> Result<Self> {
        let eta = Self {
            implied: last,
            ..Self::new(values)
        };
        match is_distribution(&values, last) {
            true => Ok(eta),
            false => Err(Error::OutsideDomain),
        }
    }

    /// The probability η₀ of the multinoulli's last class.
    pub fn last(&self) -> T {
        self.carried().unwrap_or_else(|| complement(&self.values))
    }
}
