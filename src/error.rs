//! The one error type.

use core::ffi::CStr;
use core::fmt;

use crate::MAX_LENGTH;

/// The result of a fallible call.
pub type Result<T> = core::result::Result<T, Error>;

/// Declares [`Error`] from one table, so that a cause, its C status and its text stand together.
macro_rules! errors {
    ($($name:ident = $status:literal, $text:literal;)*) => {
        /// Why a call was refused. A refused call changes nothing.
        ///
        /// The discriminant is the C status; a number is never reused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum Error {
            $(#[doc = concat!("“", $text, "”")] $name = $status,)*
        }

        /// The text of a status, if it is an error's.
        pub(crate) fn describe(status: i32) -> Option<&'static CStr> {
            match status {
                $($status => Some(const { c_text(concat!($text, "\0")) }),)*
                _ => None,
            }
        }
    };
}

/// A C string from text that ends in its only NUL. Call it at compile time.
pub(crate) const fn c_text(text: &str) -> &CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("the text must end in its only NUL"),
    }
}

errors! {
    NullPointer = 1, "a pointer is null";
    Empty = 2, "the input is empty";
    LengthMismatch = 3, "the lengths do not match";
    TooLong = 4, "the input has more than 2^24 bins";
    NotANumber = 5, "an input is NaN";
    Negative = 6, "an input is negative";
    Infinite = 7, "an input is infinite";
    AllZero = 8, "all the weights are zero";
    AllMasked = 9, "all the logits are minus infinity";
    SeveralCertain = 10, "several logits are plus infinity";
    AboveOne = 11, "a probability or a fraction is above 1";
    UnknownConstant = 12, "a constant is not one that the header names";
    BufferTooSmall = 13, "a buffer is too small";
    Overlap = 14, "buffers overlap that must not";
    ParameterOutOfRange = 15, "a parameter is outside its documented range";
    Unrepresentable = 16, "the result is beyond the range or precision of the type";
    OutsideDomain = 17, "a point is outside the generator's domain";
    NotPositiveDefinite = 18, "the matrix is not symmetric and positive definite";
    CoincidentPoints = 19, "two points coincide";
    ZeroVector = 20, "a direction or a normal is zero";
    ParallelFlats = 21, "the flats are parallel";
    NoSolution = 22, "there is no solution on the manifold";
    NoSuchTriangle = 23, "this manifold has no triangle with three right angles";
    Infeasible = 24, "no point of the domain meets the constraints";
    NoConvergence = 25, "the solver did not converge";
    DimensionTooLarge = 26, "the dimension is above the solver's limit";
    TooManyConstraints = 27, "there are more constraints than the solver takes";
    NotInitialised = 28, "the struct was not initialised";
    TooFewFrames = 29, "too few frames were learned";
    IndexOutOfRange = 30, "an index is out of range";
    DamagedModel = 31, "the saved model is damaged or truncated";
    UnknownFormat = 32, "the saved model has a format that this version does not know";
    DifferentPoints = 33, "the vectors are at different points";
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = describe(*self as i32).and_then(|text| text.to_str().ok());
        f.write_str(text.unwrap_or_default())
    }
}

impl core::error::Error for Error {}

/// Checks that two slices have one length, from 1 to [`MAX_LENGTH`].
#[inline(always)]
pub(crate) fn check_lengths<A, B>(a: &[A], b: &[B]) -> Result<()> {
    match a.len() {
        n if n != b.len() => Err(Error::LengthMismatch),
        0 => Err(Error::Empty),
        1..=MAX_LENGTH => Ok(()),
        _ => Err(Error::TooLong),
    }
}
