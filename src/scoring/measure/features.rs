//! The functions of one bin that turn a divergence into a dot product.
//!
//! None is negative, so the product cancels nothing. Where the true value is +∞, for an empty bin,
//! they give a large finite one: times 0 it is 0, and otherwise it still bounds the score below.

use super::survey::total_limit;
use crate::math::{Float, Lanes, Map, Mask, Pass, Ratio, choose, cold, huge, ln_ratio, tiny};
use crate::scoring::compact::{is_soft, sum};

/// ln(p/q) for any positive finite numbers, in one copy.
#[inline(never)]
pub fn ln_over<T: Float>(p: T, q: T) -> T {
    if const { !is_soft::<T>() } {
        return ln_ratio(p, q);
    }
    // Where the quotient is extreme, the difference does not cancel.
    match p / q {
        ratio if T::Plain::splat(ratio).outside(tiny(), huge()) => p.ln() - q.ln(),
        ratio => ratio.ln(),
    }
}

/// The same on lanes.
#[inline(always)]
pub fn ln_of_any<L: Lanes>(p: L, q: L) -> L {
    match L::WIDTH {
        1 => L::splat(ln_over(p.total(), q.total())),
        _ => Ratio::of_any(p, q).ln(),
    }
}

/// ln x, which is 0 for an empty bin.
#[inline(always)]
pub fn ln_or_zero<L: Lanes>(x: L) -> L {
    let (zero, one) = (L::of(0.0), L::of(1.0));
    match is_soft::<L::Scalar>() || x.outside(tiny(), huge()).rarely().any() {
        true => choose!(x.eq(zero), zero, ln_of_any(x, one)),
        false => Ratio::new(x, one).ln(),
    }
}

/// 1/x, for an x that is 0 or not extreme.
#[derive(Clone, Copy)]
pub struct Reciprocal;

impl<T: Float> Map<T> for Reciprocal {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        choose!(x.below(tiny()), L::splat(T::MAX), L::of(1.0) / x)
    }
}

/// ln(total/x), for a total within the [`total_limit`].
#[derive(Clone, Copy)]
pub struct Surprise<T>(pub T);

impl<T: Float> Map<T> for Surprise<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let total = L::splat(self.0);
        if !is_soft::<T>() && !x.below(tiny()).any() {
            return Ratio::new(total, x).ln();
        }
        cold();
        choose!(
            x.eq(L::of(0.0)),
            L::splat(total_limit()),
            ln_of_any(total, x)
        )
    }
}

/// Sums x ln(total/x).
impl<T: Float> Pass<T, 1> for Surprise<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 1] {
        [x * self.apply(x)]
    }
}

/// The entropy of screened weights with this total.
#[inline(never)]
pub fn entropy<T: Float>(x: &[T], total: T) -> T {
    sum(Surprise(total), x, x)[0] / total
}

/// Σ ln x and Σ |ln x| over the bins that are not empty.
#[inline(never)]
pub fn logarithms<T: Float>(x: &[T]) -> [T; 2] {
    sum(Logarithms, x, x)
}

#[derive(Clone, Copy)]
struct Logarithms;

impl<T: Float> Pass<T, 2> for Logarithms {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 2] {
        let ln = ln_or_zero(x);
        [ln, ln.abs()]
    }
}
