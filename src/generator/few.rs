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
    let entry = |i: usize| x.values().get(i).copied().unwrap_or(x.implied());
    [
        Lanes::splat(entry(0)),
        Lanes::splat(entry(1)),
        Lanes::splat(entry(2)),
        Lanes::splat(entry(3)),
    ]
}

/// `out`, with these entries.
#[inline(always)]
pub fn pack<P: Coordinates>(entries: Few<P::Real>, mut out: P) -> P {
    for (out, entry) in out.values_mut().iter_mut().zip(&entries) {
        *out = entry.total();
    }
    out.set_implied(entries[P::DIMENSION].total());
    out
}

/// The lanes that are `entry` of their index, up to `count`.
#[inline(always)]
pub fn tabulate<L: Lanes>(count: usize, entry: impl Fn(usize) -> L) -> [L; FEW + 1] {
    let mut lanes = [L::of(0.0); FEW + 1];
    for (i, lane) in lanes.iter_mut().enumerate().take(count) {
        *lane = entry(i);
    }
    lanes
}

/// The sum of `term` of each index, up to a `count` that is not 0.
#[inline(always)]
pub fn add_up<L: Lanes>(count: usize, term: impl Fn(usize) -> L) -> L {
    let mut sum = term(0);
    for i in 1..count {
        sum = sum + term(i);
    }
    sum
}

/// The images of the first `count` lanes. An FPU works on two in step, since it stalls on a result
/// that the next instruction reads.
#[inline(always)]
pub fn images<T: Float>(count: usize, x: Few<T>, function: impl Map<T>) -> Few<T> {
    if count == 1 || !Single::<T>::NATIVE {
        return tabulate(
            count,
            #[inline(always)]
            |i| function.apply(x[i]),
        );
    }
    let Interleaved(a, b) = function.apply(Interleaved(x[0], x[1]));
    let Interleaved(c, d) = match count {
        2 => Interleaved(x[2], x[3]),
        _ => function.apply(Interleaved(x[2], x[3])),
    };
    [a, b, c, d]
}

/// Whether e to each value is from 2⁻²⁹ to 2²⁹.
#[inline(always)]
pub fn are_ordinary_logarithms<T: Float>(values: &[T]) -> bool {
    let mut ordinary = true;
    for &x in values {
        ordinary &= !Single::<T>::splat(x.abs()).outside(Lanes::of(0.0), Lanes::of(20.0));
    }
    ordinary
}

/// Whether each value is from 2⁻³² to 2³², times this sign. A product of three is then normal.
#[inline(always)]
pub fn are_ordinary_magnitudes<T: Float>(values: &[T], sign: f64) -> bool {
    let [least, most] = [1.0 / 4_294_967_296.0, 4_294_967_296.0].map(Single::<T>::of);
    let mut ordinary = true;
    for &x in values {
        ordinary &= !Single::<T>::splat(if sign < 0.0 { -x } else { x }).outside(least, most);
    }
    ordinary
}
