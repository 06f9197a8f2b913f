//! Sums over slices, on the dispatched lanes.

use super::blocks::{accumulate, add};
use super::interleaved::Interleaved;
use super::pairs::load;
use super::{Float, Kernel, Lanes, Single, WIDE, dispatch, keep_shape};

/// Up to three sums of terms that each depend on one pair of bins.
pub trait Pass<T, const N: usize>: Copy {
    /// The scalars in one turn of the loop: 1, 2 or 4. More hide the cost of the loop, and cost flash.
    const UNROLL: usize = 1;
    /// The vectors in one turn of the loop: 1, 2 or 4. More suit terms that take few instructions.
    const UNROLL_VECTORS: usize = Self::UNROLL;

    /// The terms. The implementation must be `#[inline(always)]`.
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; N];

    /// The sums, lane by lane.
    #[inline(always)]
    fn sums<L: Lanes<Scalar = T>>(self, p: &[T], q: &[T]) -> [L; N] {
        match const { unroll::<L>(Self::UNROLL, Self::UNROLL_VECTORS) } {
            1 => unrolled::<L, N, 1>(self, p, q),
            2 => unrolled::<L, N, 2>(self, p, q),
            _ => unrolled::<L, N, 4>(self, p, q),
        }
    }
}

/// The sums of a pass over slices of one length. A sum that overflows may be NaN.
#[inline]
pub fn sum<T: Float, P: Pass<T, N>, const N: usize>(pass: P, p: &[T], q: &[T]) -> [T; N] {
    const { assert!(N <= 3) };
    let sums = dispatch(p.len().min(q.len()), Sums { pass, p, q });
    core::array::from_fn(|i| sums[i][0])
}

/// The registers in one turn of a loop, given what suits scalars and what suits vectors.
pub const fn unroll<L: Lanes>(scalars: usize, vectors: usize) -> usize {
    match L::WIDTH {
        _ if cfg!(bregman_small) || !L::NATIVE => 1,
        1 => scalars,
        // Eight registers are too few to interleave in.
        _ if cfg!(bregman_vectors = "helium") => 1,
        _ => vectors,
    }
}

/// How far apart the sums are handed back. Were they adjacent, the caller would load two at once,
/// which stalls an application processor until both stores have reached its cache.
const SPACING: usize = if WIDE { 2 } else { 1 };

struct Sums<'a, T, P, const N: usize> {
    pass: P,
    p: &'a [T],
    q: &'a [T],
}

impl<T: Float, P: Pass<T, N>, const N: usize> Kernel<T> for Sums<'_, T, P, N> {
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
        let lanes = pass.sums::<L>(whole[0], whole[1]);
        written_out!(i < N, [0 1 2], {
            sums[i][0] = lanes[i].total();
        });
        for (&p, &q) in left[0].iter().zip(left[1]) {
            let terms = pass.terms(Single::<T>::splat(p), Single::<T>::splat(q));
            written_out!(i < N, [0 1 2], {
                sums[i][0] += terms[i].total();
            });
            keep_shape();
        }
        sums
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.p, self.q])
    }
}

/// [`Pass::sums`], with `UNROLL` registers in each turn.
#[inline(always)]
pub fn unrolled<L: Lanes, const N: usize, const UNROLL: usize>(
    pass: impl Pass<L::Scalar, N>,
    p: &[L::Scalar],
    q: &[L::Scalar],
) -> [L; N] {
    accumulate(
        pass,
        [p, q],
        #[inline(always)]
        |p, q| group_terms::<L, N, UNROLL>(pass, p, q),
    )
}

#[inline(always)]
fn group_terms<L: Lanes, const N: usize, const UNROLL: usize>(
    pass: impl Pass<L::Scalar, N>,
    p: &[L::Array; UNROLL],
    q: &[L::Array; UNROLL],
) -> [L; N] {
    if const { UNROLL == 1 } {
        let (p, q) = load(&p[0], &q[0]);
        return pass.terms(p, q);
    }
    let first = interleave([load(&p[0], &q[0]), load(&p[1], &q[1])]);
    if const { UNROLL == 2 } {
        return terms_of_both(pass, first);
    }
    let second = interleave([load(&p[2], &q[2]), load(&p[3], &q[3])]);
    if const { L::WIDTH == 1 } {
        return add(terms_of_both(pass, first), terms_of_both(pass, second));
    }
    folded(terms_of_both(pass, interleave([first, second])))
}

/// Vectors are worked on in step. Scalars are not, so that each takes its own branches.
#[inline(always)]
fn terms_of_both<L: Lanes, const N: usize>(
    pass: impl Pass<L::Scalar, N>,
    (p, q): (Interleaved<L>, Interleaved<L>),
) -> [L; N] {
    if const { L::WIDTH == 1 } {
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
