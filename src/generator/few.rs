//! Points of a few coordinates, as scalar lanes.
//!
//! Their number is known at compile time, so a loop over them becomes straight-line code. Without
//! an FPU a lane is also several times quicker than a float.

use super::Coordinates;
use crate::math::{Float, Interleaved, Lanes, Map, Single};

/// Up to this dimension, a loop over the coordinates is quicker than a vector kernel's set-up.
pub const FEW: usize = 3;

/// Whether a dimension is small and fixed. One that is set at run time is 0 here.
pub const fn is_few(dimension: usize) -> bool {
    dimension != 0 && dimension <= FEW
}

/// The D values, then the implied entry at index D. The rest is unused.
pub type Few<T> = [Single<T>; FEW + 1];

/// The entries of `x`.
#[inline(always)]
pub fn unpack<P: Coordinates>(x: &P) -> Few<P::Real> {
    tabulate!(
        i < FEW + 1,
        Lanes::splat(x.values().get(i).copied().unwrap_or(x.implied()))
    )
}

/// `out`, with these entries.
#[inline(always)]
pub fn pack<P: Coordinates>(entries: Few<P::Real>, mut out: P) -> P {
    for_each!(
        i < P::DIMENSION,
        if let Some(out) = out.values_mut().get_mut(i) {
            *out = entries[i].total();
        }
    );
    out.set_implied(entries[P::DIMENSION].total());
    out
}

/// `for i in 0..count`, written out. No build then keeps a loop, an array in memory or a bounds check.
macro_rules! for_each {
    ($i:ident < $count:expr, $body:expr) => {
        $crate::generator::few::for_each!(@ $i $count, $body, 0 1 2 3)
    };
    (@ $i:ident $count:expr, $body:expr, $($index:literal)*) => {{$(
        let $i: usize = $index;
        if $i < $count {
            $body;
        }
    )*}};
}

/// The [`Few`] whose first `count` lanes are `entry` of their index.
macro_rules! tabulate {
    ($i:ident < $count:expr, $entry:expr) => {{
        let mut lanes = [$crate::math::Lanes::of(0.0); $crate::generator::few::FEW + 1];
        $crate::generator::few::for_each!($i < $count, lanes[$i] = $entry);
        lanes
    }};
}

/// The sum of `term` of each index, up to a `count` that is not 0.
macro_rules! add_up {
    ($i:ident < $count:expr, $term:expr) => {
        $crate::generator::few::total(
            $count,
            $crate::generator::few::tabulate!($i < $count, $term),
        )
    };
}
pub(super) use {add_up, for_each, tabulate};

#[inline(always)]
pub fn total<L: Lanes>(count: usize, terms: [L; FEW + 1]) -> L {
    let mut sum = terms[0];
    for_each!(
        i < count,
        if i > 0 {
            sum = sum + terms[i]
        }
    );
    sum
}

/// The sum of all the first `count` lanes but one.
#[inline(always)]
pub fn total_without<L: Lanes>(count: usize, [a, b, c, d]: [L; FEW + 1], left_out: usize) -> L {
    let others = match left_out {
        0 => [b, c, d, a],
        1 => [a, c, d, b],
        2 => [a, b, d, c],
        _ => [a, b, c, d],
    };
    total(count - 1, others)
}

/// The images of the first `count` lanes. An FPU works on two in step, since it stalls on a result
/// that the next instruction reads.
#[inline(always)]
pub fn images<T: Float>(count: usize, x: Few<T>, function: impl Map<T>) -> Few<T> {
    if count == 1 || !Single::<T>::NATIVE {
        return tabulate!(i < count, function.apply(x[i]));
    }
    let Interleaved(a, b) = function.apply(Interleaved(x[0], x[1]));
    let Interleaved(c, d) = match count {
        2 => Interleaved(x[2], x[3]),
        _ => function.apply(Interleaved(x[2], x[3])),
    };
    [a, b, c, d]
}

/// Whether e to each of a few values is from 2⁻²⁹ to 2²⁹.
#[inline(always)]
pub fn are_ordinary_logarithms<T: Float>(values: &[T]) -> bool {
    let mut ordinary = true;
    for_each!(
        i < FEW + 1,
        if let Some(x) = values.get(i) {
            ordinary &= !Single::<T>::splat(x.abs()).outside(Lanes::of(0.0), Lanes::of(20.0));
        }
    );
    ordinary
}

/// Whether each of a few values is from 2⁻³² to 2³², times this sign. A product of three is then normal.
#[inline(always)]
pub fn are_ordinary_magnitudes<T: Float>(values: &[T], sign: f64) -> bool {
    let [least, most] = [
        Lanes::power_of_two::<-32, -32>(),
        Lanes::power_of_two::<32, 32>(),
    ];
    let mut ordinary = true;
    for_each!(
        i < FEW + 1,
        if let Some(&x) = values.get(i) {
            ordinary &= !Single::<T>::splat(if sign < 0.0 { -x } else { x }).outside(least, most);
        }
    );
    ordinary
}
