//! Sums over slices, on the dispatched lanes.

use super::blocks::{accumulate, add};
use super::interleaved::Interleaved;
use super::pairs::load_group;
use super::{Element, Float, Kernel, Lanes, Single, WIDE, dispatch, keep_shape};

/// Up to three sums of terms that each depend on one pair of bins.
pub trait Pass<T, const N: usize>: Copy {
    /// The scalars in one turn of the loop: 1, 2 or 4. More hide the cost of the loop, and cost flash.
    const UNROLL: usize = 1;
    /// The vectors in one turn of the loop: 1, 2 or 4. More suit terms that take few instructions.
    const UNROLL_VECTORS: usize = Self::UNROLL;
    /// The same on Helium, whose eight registers hold one vector's work at most.
    const UNROLL_HELIUM: usize = 1;
    /// What [`Lanes::BLOCK`] is divided by in [`sum`], for terms that cancel.
    const BLOCK_DIVISOR: usize = 1;
    /// Whether two scalars are worked on in step, as vectors are, which suits terms with no branch.
    /// They then share their divisions: see [`Lanes::quotients`].
    const IN_STEP: bool = false;

    /// The terms. The implementation must be `#[inline(always)]`.
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; N];

    /// The sums, lane by lane.
    #[inline(always)]
    fn sums<L: Lanes<Scalar = T>>(self, p: &[T], q: &[T]) -> [L; N]
    where
        T: Float,
    {
        lane_sums(self, p, q)
    }
}

/// The sums of a pass over slices of one length. A sum that overflows may be NaN.
#[inline]
pub fn sum<T: Float, E: Element<Real = T>, const N: usize>(
    pass: impl Pass<T, N>,
    p: &[E],
    q: &[E],
) -> [T; N] {
    const { assert!(N <= 3) };
    let sums = dispatch(p.len().min(q.len()), Sums { pass, p, q });
    core::array::from_fn(|i| sums[i][0])
}

/// The registers in one turn of a pass's loop.
pub const fn unroll<L: Lanes, P: Pass<L::Scalar, N>, const N: usize>() -> usize {
    match (L::WIDTH, cfg!(bregman_vectors = "helium")) {
        _ if cfg!(bregman_small) || !L::NATIVE => 1,
        // The compiler would move four scalars to the vector unit, which flushes.
        (1, true) => 1,
        (1, false) => P::UNROLL,
        (_, true) => P::UNROLL_HELIUM,
        (_, false) => P::UNROLL_VECTORS,
    }
}

/// How far apart the sums are handed back. Were they adjacent, the caller would load two at once,
/// which stalls an application processor until both stores have reached its cache.
const SPACING: usize = if WIDE { 2 } else { 1 };

struct Sums<'a, E, P, const N: usize> {
    pass: P,
    p: &'a [E],
    q: &'a [E],
}

impl<T: Float, E: Element<Real = T>, P: Pass<T, N>, const N: usize> Kernel<T>
    for Sums<'_, E, P, N>
{
    type Output = [[T; SPACING]; N];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Self::Output {
        let (Self { pass, p, q }, mut sums) = (self, [[T::ZERO; SPACING]; N]);
        // On Helium, one to three scalars take fewer instructions than a last, partial vector.
        let (mut left, mut whole) = ([&p[..0]; 2], [p, q]);
        if cfg!(bregman_vectors = "helium") && L::WIDTH > 1 {
            let n = p.len().min(q.len());
            let [p, q] =
                [p, q].map(|side| side.split_at_checked(n - n % L::WIDTH).unwrap_or_default());
            (whole, left) = ([p.0, q.0], [p.1, q.1]);
        }
        let lanes = lane_sums::<L, E, P, N>(pass, whole[0], whole[1]);
        written_out!(i < N, [0 1 2], {
            sums[i][0] = lanes[i].total();
        });
        for (&p, &q) in left[0].iter().zip(left[1]) {
            let terms = pass.terms(Single::<T>::splat(p.real()), Single::<T>::splat(q.real()));
            written_out!(i < N, [0 1 2], {
                sums[i][0] += terms[i].total();
            });
            keep_shape();
        }
        sums
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([E::reals(self.p)?, E::reals(self.q)?])
    }
}

#[inline(always)]
fn lane_sums<L: Lanes, E: Element<Real = L::Scalar>, P: Pass<L::Scalar, N>, const N: usize>(
    pass: P,
    p: &[E],
    q: &[E],
) -> [L; N] {
    match const { unroll::<L, P, N>() } {
        1 => unrolled::<L, E, N, 1>(pass, [p, q]),
        2 => unrolled::<L, E, N, 2>(pass, [p, q]),
        _ => unrolled::<L, E, N, 4>(pass, [p, q]),
    }
}

#[inline(always)]
fn unrolled<L: Lanes, E: Element<Real = L::Scalar>, const N: usize, const UNROLL: usize>(
    pass: impl Pass<L::Scalar, N>,
    bins: [&[E]; 2],
) -> [L; N] {
    accumulate::<L, E, _, N, UNROLL>(
        pass,
        bins,
        #[inline(always)]
        |p, q| group_terms(pass, load_group::<L, E, UNROLL>(p, q)),
    )
}

/// The sum of the terms of 1, 2 or 4 registers.
#[inline(always)]
pub fn group_terms<L: Lanes, const N: usize, const UNROLL: usize>(
    pass: impl Pass<L::Scalar, N>,
    bins: [(L, L); UNROLL],
) -> [L; N] {
    if const { UNROLL == 1 } {
        return pass.terms(bins[0].0, bins[0].1);
    }
    let first = interleave([bins[0], bins[1]]);
    if const { UNROLL == 2 } {
        return terms_of_both(pass, first);
    }
    let second = interleave([bins[2], bins[3]]);
    if const { L::WIDTH == 1 || !WIDE } {
        return add(terms_of_both(pass, first), terms_of_both(pass, second));
    }
    folded(terms_of_both(pass, interleave([first, second])))
}

#[inline(always)]
fn terms_of_both<L: Lanes, P: Pass<L::Scalar, N>, const N: usize>(
    pass: P,
    (p, q): (Interleaved<L>, Interleaved<L>),
) -> [L; N] {
    if const { L::WIDTH == 1 && !P::IN_STEP } {
        return add(pass.terms(p.0, q.0), pass.terms(p.1, q.1));
    }
    folded(pass.terms(p, q))
}

#[inline(always)]
fn interleave<L>([a, b]: [(L, L); 2]) -> (Interleaved<L>, Interleaved<L>) {
    (Interleaved(a.0, b.0), Interleaved(a.1, b.1))
}

#[inline(always)]
fn folded<L: Lanes, const N: usize>(terms: [Interleaved<L>; N]) -> [L; N] {
    let mut sums = [L::of(0.0); N];
    written_out!(i < N, [0 1 2], {
        sums[i] = terms[i].0 + terms[i].1;
    });
    sums
}
