//! The generators' functions of one or two coordinates, on lanes.

use crate::divergence::ItakuraSaitoTerms;
use crate::math::{
    Exp, Exponential, Float, Lanes, Map, Pass, Ratio, choose, exp_or_zero, exp_underflow, sum,
};

/// The sum of a pass's terms, which is +∞ if it overflows.
#[inline]
pub fn total<T: Float>(pass: impl Pass<T, 1>, a: &[T], b: &[T]) -> T {
    T::INFINITY.min(sum(pass, a, b)[0])
}

/// ln(x/unit), for positive numbers.
#[derive(Clone, Copy)]
pub struct LogarithmOver<T>(pub T);

impl<T: Float> Map<T> for LogarithmOver<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        Ratio::of_any(x, L::splat(self.0)).ln()
    }
}

/// −1/x.
#[derive(Clone, Copy)]
pub struct MinusReciprocal;

impl<T> Map<T> for MinusReciprocal {
    #[inline(always)]
    fn apply<L: Lanes>(self, x: L) -> L {
        L::of(-1.0) / x
    }
}

/// Declares passes that have one term and no parameter.
macro_rules! passes {
    ($($(#[$doc:meta])* $name:ident: |$a:ident, $b:pat_param| $term:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl<T: Float> Pass<T, 1> for $name {
            #[inline(always)]
            fn terms<L: Lanes<Scalar = T>>(self, $a: L, $b: L) -> [L; 1] {
                [$term]
            }
        }
    )*};
}

passes! {
    /// ln |x|.
    Logarithms: |x, _| LogarithmOver(T::ONE).apply(x.abs());
    /// x ln x − x.
    Entropies: |x, _| x * (LogarithmOver(T::ONE).apply(x) - L::of(1.0));
    /// eˣ.
    Exponentials: |x, _| Exp.apply(x);
    /// Itakura–Saito of the magnitudes.
    MagnitudeGaps: |a, b| ItakuraSaitoTerms.terms(a.abs(), b.abs())[0];
    /// eᵃ − eᵇ − (a − b)eᵇ.
    ExponentialGaps: |a, b| exponential_gap(a, b);
}

/// The greater exponential is a factor, taken in halves, since it may overflow where the term does not.
#[inline(always)]
fn exponential_gap<L: Lanes>(a: L, b: L) -> L {
    let (zero, one, most) = (L::of(0.0), L::of(1.0), L::splat(L::Scalar::MAX));
    let t = (a - b).min(most).max(zero - most);
    let reached = t.max(exp_underflow());
    let [greater, shape] = choose!(
        L::of(2.0).lt(t),
        [a, one - exp_or_zero(zero - t, None) * (one + t)],
        [b, Exponential::remainder(reached) + (reached - t)],
    );
    let half = Exp.apply(greater * L::of(0.5));
    choose!(a.eq(b), zero, half * shape * half)
}
