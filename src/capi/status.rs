//! Status codes, their text, and the library's version.

use core::ffi::c_char;

use crate::error::{Error, c_text, describe};

/// What every fallible function returns: `BREGMAN_OK` or a `BREGMAN_ERROR_*` constant.
pub type bregman_status = i32;

/// Success.
pub const BREGMAN_OK: bregman_status = 0;

/// Declares a constant for each [`Error`]. cbindgen needs literals, so they are checked here.
macro_rules! statuses {
    ($($(#[$doc:meta])* $name:ident = $status:literal, $error:ident;)*) => {
        $($(#[$doc])* pub const $name: bregman_status = $status;)*

        const _: () = { $(assert!(Error::$error as i32 == $status);)* };
        // Fails to compile when an error has no constant.
        const _: fn(Error) = |($(Error::$error)|*)| ();
    };
}

statuses! {
    /// A pointer is null.
    BREGMAN_ERROR_NULL_POINTER = 1, NullPointer;
    /// The input is empty.
    BREGMAN_ERROR_EMPTY = 2, Empty;
    /// The lengths do not match.
    BREGMAN_ERROR_LENGTH_MISMATCH = 3, LengthMismatch;
    /// The input has more than 2^24 bins.
    BREGMAN_ERROR_TOO_LONG = 4, TooLong;
    /// An input is NaN.
    BREGMAN_ERROR_NOT_A_NUMBER = 5, NotANumber;
    /// An input is negative.
    BREGMAN_ERROR_NEGATIVE = 6, Negative;
    /// An input is infinite.
    BREGMAN_ERROR_INFINITE = 7, Infinite;
    /// All the weights are zero.
    BREGMAN_ERROR_ALL_ZERO = 8, AllZero;
    /// All the logits are minus infinity.
    BREGMAN_ERROR_ALL_MASKED = 9, AllMasked;
    /// Several logits are plus infinity.
    BREGMAN_ERROR_SEVERAL_CERTAIN = 10, SeveralCertain;
    /// A probability or a fraction is above 1.
    BREGMAN_ERROR_ABOVE_ONE = 11, AboveOne;
    /// A constant is not one that the header names.
    BREGMAN_ERROR_UNKNOWN_CONSTANT = 12, UnknownConstant;
    /// A buffer is too small.
    BREGMAN_ERROR_BUFFER_TOO_SMALL = 13, BufferTooSmall;
    /// Buffers overlap that must not.
    BREGMAN_ERROR_OVERLAP = 14, Overlap;
    /// A parameter is outside its documented range.
    BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE = 15, ParameterOutOfRange;
    /// The result is beyond the range or precision of the type.
    BREGMAN_ERROR_UNREPRESENTABLE = 16, Unrepresentable;
    /// A point is outside the generator's domain.
    BREGMAN_ERROR_OUTSIDE_DOMAIN = 17, OutsideDomain;
    /// The matrix is not symmetric and positive definite.
    BREGMAN_ERROR_NOT_POSITIVE_DEFINITE = 18, NotPositiveDefinite;
    /// Two points coincide.
    BREGMAN_ERROR_COINCIDENT_POINTS = 19, CoincidentPoints;
    /// A direction or a normal is zero.
    BREGMAN_ERROR_ZERO_VECTOR = 20, ZeroVector;
    /// The flats are parallel.
    BREGMAN_ERROR_PARALLEL_FLATS = 21, ParallelFlats;
    /// There is no solution on the manifold.
    BREGMAN_ERROR_NO_SOLUTION = 22, NoSolution;
    /// This manifold has no triangle with three right angles.
    BREGMAN_ERROR_NO_SUCH_TRIANGLE = 23, NoSuchTriangle;
    /// No point of the domain meets the constraints.
    BREGMAN_ERROR_INFEASIBLE = 24, Infeasible;
    /// The solver did not converge.
    BREGMAN_ERROR_NO_CONVERGENCE = 25, NoConvergence;
    /// The dimension is above the solver's limit.
    BREGMAN_ERROR_DIMENSION_TOO_LARGE = 26, DimensionTooLarge;
    /// There are more constraints than the solver takes.
    BREGMAN_ERROR_TOO_MANY_CONSTRAINTS = 27, TooManyConstraints;
    /// The struct was not initialised.
    BREGMAN_ERROR_NOT_INITIALISED = 28, NotInitialised;
    /// Too few frames were learned.
    BREGMAN_ERROR_TOO_FEW_FRAMES = 29, TooFewFrames;
    /// An index is out of range.
    BREGMAN_ERROR_INDEX_OUT_OF_RANGE = 30, IndexOutOfRange;
    /// The saved model is damaged or truncated.
    BREGMAN_ERROR_DAMAGED_MODEL = 31, DamagedModel;
    /// The saved model has a format that this version does not know.
    BREGMAN_ERROR_UNKNOWN_FORMAT = 32, UnknownFormat;
    /// The vectors are at different points.
    BREGMAN_ERROR_DIFFERENT_POINTS = 33, DifferentPoints;
}

/// The text of a status, as a static string. Never null, even for an unknown status.
#[unsafe(no_mangle)]
pub extern "C" fn bregman_status_text(status: bregman_status) -> *const c_char {
    match status {
        BREGMAN_OK => c"success",
        _ => describe(status).unwrap_or(c"unknown status"),
    }
    .as_ptr()
}

/// The version of the linked library, as a static string such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn bregman_version() -> *const c_char {
    const { c_text(concat!(env!("CARGO_PKG_VERSION"), "\0")) }.as_ptr()
}
