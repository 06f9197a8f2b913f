//! Points of a few coordinates, as scalar lanes.
//!
//! Their number is known at compile time, so a loop over them becomes straight-line code. Without
//! an FPU a lane is also several times quicker than a float.

use super::Coordinates;
use crate::math::{Float, Interleaved, Lanes, Single, two_difference};

/// Up to this dimension, a loop over the coordinates is quicker than a vector kernel's set-up.
pub const FEW: usize = 3;

/// Whether a dimension is small and fixed. One that is set at run time is 0 here.
pub const fn is_few(dimension: usize) -> bool {
    dimension != 0 && dimension <= FEW
}

/// The D values, then the implied entry at index D. The rest is unused.
pub type Few<T> = [Single<T>; FEW + 1];

/// Hides a length or a count from the optimiser, so that a seldom taken loop over it stays a loop.
#[inline(always)]
pub fn rolled<X>(x: X) -> X {
    core::hint::black_box(x)
}

/// A number that is not a constant, as a lane. In software that is worth a call.
#[inline(always)]
pub fn lane<T: Float>(x: T) -> Single<T> {
    #[inline(never)]
    fn called<T: Float>(x: T) -> Single<T> {
        Lanes::splat(x)
    }
    if Single::<T>::TABULATED {
        called(x)
    } else {
        Lanes::splat(x)
    }
}

/// The entries of `x`.
#[inline(always)]
pub fn unpack<P: Coordinates>(x: &P) -> Few<P::Real> {
    tabulate!(
        i < P::DIMENSION + 1,
        match x.values().get(i) {
            Some(&value) => lane(value),
            None => Lanes::splat(x.implied()),
        }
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

/// The [`Few`] whose first `count` lanes are a kernel of the same lanes of its arguments. An FPU works
/// on the first two in step, since it stalls on a result that the next instruction reads.
macro_rules! in_step {
    ($count:expr, |$($x:ident),+| $kernel:expr) => {{
        use $crate::math::Interleaved;
        let (mut lanes, mut done) = ([$($x),+][0], 0);
        if $count > 1 && $crate::generator::few::is_native(lanes[0]) {
            $(let $x = Interleaved($x[0], $x[1]);)+
            (Interleaved(lanes[0], lanes[1]), done) = ($kernel, 2);
        }
        $crate::generator::few::for_each!(i < $count, if i >= done {
            $(let $x = $x[i];)+
            lanes[i] = $kernel;
        });
        lanes
    }};
}
pub(crate) use {add_up, for_each, in_step, tabulate};

#[inline(always)]
pub fn is_native<L: Lanes>(_: L) -> bool {
    L::NATIVE
}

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

/// The first `count` differences a − b, and what their rounding lost.
#[inline(always)]
pub fn differences<L: Lanes>(count: usize, a: [L; FEW + 1], b: [L; FEW + 1]) -> [[L; FEW + 1]; 2] {
    let (mut rounded, mut lost, mut done) = (a, a, 0);
    if L::NATIVE {
        let both = two_difference(Interleaved(a[0], a[1]), Interleaved(b[0], b[1]));
        (
            Interleaved(rounded[0], rounded[1]),
            Interleaved(lost[0], lost[1]),
        ) = both;
        done = 2;
    }
    for_each!(
        i < count,
        if i >= done {
            (rounded[i], lost[i]) = two_difference(a[i], b[i]);
        }
    );
    [rounded, lost]
}

/// Whether `x` is from `least` up to under `most`, which have one sign. Such floats are ordered as
/// their bits are, and integers compare faster.
#[inline(always)]
pub fn is_between<T: Float>(x: T, least: T, most: T) -> bool {
    match T::as_singles(&[x, least, most]) {
        Some(&[x, least, most]) => {
            x.to_bits().wrapping_sub(least.to_bits()) < most.to_bits() - least.to_bits()
        }
        _ => !Single::<T>::splat(x).outside(Lanes::splat(least), Lanes::splat(most)),
    }
}

/// Whether a few values are so small that e to any of them, or to any difference of two differences, is
/// far from the ends of the range: such an exponent is at most 68.
#[inline(always)]
pub fn are_ordinary_logarithms<T: Float>(values: &[T]) -> bool {
    // An FPU's comparisons are dearer than its products, so it tests a ball and not a box.
    if Single::<T>::NATIVE {
        let squares = values.iter().map(|&x| x * x);
        return squares
            .reduce(|sum, square| sum + square)
            .is_some_and(|sum| sum < T::of(576.0));
    }
    for_each!(
        i < FEW + 1,
        if values
            .get(i)
            .is_some_and(|x| !is_between(x.abs(), T::ZERO, T::of(17.0)))
        {
            return false;
        }
    );
    true
}

/// Whether a few values are well inside 2⁻³¹ to 2³², times this sign. A product of three is then normal.
#[inline(always)]
pub fn are_ordinary_magnitudes<T: Float>(values: &[T], sign: f64) -> bool {
    let (least, most) = (T::of(sign / 2_147_483_648.0), T::of(sign * 4_294_967_296.0));
    // From their sum and product, two values are tested with no core register to save and restore.
    if let (true, &[a, b]) = (Single::<T>::NATIVE, values) {
        let (sum, product) = (a + b, a * b);
        return sum * least < product && is_between(sum, T::of(sign * 0.0), most);
    }
    for_each!(
        i < FEW + 1,
        if values.get(i).is_some_and(|&x| !is_between(x, least, most)) {
            return false;
        }
    );
    true
}
