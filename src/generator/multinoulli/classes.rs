//! The number of classes, as a bound that the type checker can test.

use super::Multinoulli;

/// Holds for `Multinoulli<D>` where `N` = D + 1, so that an array of another length is an error at
/// the line that passes it, and `N` is inferred:
///
/// ```compile_fail,E0308
/// bregman::Trinoulli.probabilities_to_theta(&[0.5, 0.5]);
/// ```
///
/// Stable Rust cannot say that for every D. It is implemented up to D = 1024, and above that where D
/// or `N` is a power of two, up to 2¹⁶. At any D, [`Eta::with_last`](crate::Eta::with_last) and
/// [`Eta::last`](crate::Eta::last) convert between probabilities and η.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have {N} classes",
    note = "`Multinoulli<D>` has D + 1 classes; generic code needs `where Multinoulli<D>: Classes<N>`"
)]
pub trait Classes<const N: usize> {}

/// Implements it for the first dimension, plus each subset of the steps.
macro_rules! classes {
    ($dimension:expr;) => {
        #[doc(hidden)]
        impl Classes<{ $dimension + 1 }> for Multinoulli<{ $dimension }> {}
    };
    ($dimension:expr; $step:literal $($steps:literal)*) => {
        classes!($dimension; $($steps)*);
        classes!($dimension + $step; $($steps)*);
    };
}

classes!(1; 512 256 128 64 32 16 8 4 2 1);
classes!(2047; 1);
classes!(4095; 1);
classes!(8191; 1);
classes!(16383; 1);
classes!(32767; 1);
classes!(65535; 1);
