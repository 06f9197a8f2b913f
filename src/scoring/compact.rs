//! Runs the passes that are no search's inner loop, in the least flash where there is no FPU.
//!
//! There the scores' own lanes write out each multiplication and each unpacking, and a pass takes
//! one or two kilobytes. A call to the compiler's routine for each operation takes a fifth of that.

use crate::math::{self, Float, Kernel, Lanes, Map, Pass, Single, WIDE, keep_shape};

/// Whether `T` is `f32` on a core with no FPU.
#[inline(always)]
pub const fn is_soft<T: Float>() -> bool {
    Single::<T>::TABULATED
}

/// As [`math::dispatch`].
#[inline(always)]
pub fn dispatch<T: Float, K: Kernel<T>>(n: usize, kernel: K) -> K::Output {
    match const { is_soft::<T>() } {
        true => kernel.run::<T::Plain>(),
        false => math::dispatch(n, kernel),
    }
}

/// As [`math::sum`].
#[inline(always)]
pub fn sum<T: Float, const N: usize>(pass: impl Pass<T, N>, p: &[T], q: &[T]) -> [T; N] {
    if const { !is_soft::<T>() } {
        return math::sum(pass, p, q);
    }
    let mut sums = [[T::ZERO; 2]; N];
    for (p, q) in p.chunks(16).zip(q.chunks(16)) {
        for (sum, block) in sums.iter_mut().zip(&rough_sum(pass, p, q)) {
            add(sum, *block);
        }
        keep_shape();
    }
    core::array::from_fn(|i| sums[i][0])
}

/// As [`sum`], for counts and estimates. A microcontroller keeps nothing of what they round away.
#[inline(always)]
pub fn rough_sum<T: Float, const N: usize>(pass: impl Pass<T, N>, p: &[T], q: &[T]) -> [T; N] {
    if WIDE {
        return math::sum(pass, p, q);
    }
    let mut sums = [T::ZERO; N];
    for (&p, &q) in p.iter().zip(q) {
        let terms = pass.terms(T::Plain::splat(p), T::Plain::splat(q));
        for i in 0..N {
            sums[i] += terms[i].total();
        }
        keep_shape();
    }
    sums
}

/// Kahan's step, on a sum and what it has lost.
#[cfg_attr(target_os = "none", inline(never))]
pub fn add<T: Float>([sum, lost]: &mut [T; 2], term: T) {
    let (before, term) = (*sum, term + *lost);
    *sum += term;
    *lost = (before - *sum) + term;
}

/// As [`math::map`].
#[inline(always)]
pub fn map<T: Float>(function: impl Map<T>, values: &mut [T]) {
    if const { !is_soft::<T>() } {
        return math::map(function, values);
    }
    for value in values {
        *value = function.apply(T::Plain::splat(*value)).total();
        keep_shape();
    }
}
