//! Sums over slices, on the dispatched lanes.

use super::interleaved::Interleaved;
use super::pairs::{Pairs, load, tail};
use super::{Float, Kernel, Lanes, choose, dispatch, keep_shape};

/// Up to three sums of terms that each depend on one pair of bins.
pub trait Pass<T, const N: usize>: Copy {
    /// The scalars in one turn of the loop: 1, 2 or 4. More hide the cost of the loop, and cost flash.
    const UNROLL: usize = 1;
    /// The vectors in one turn of the loop: 1, 2 or 4. More suit terms that take few instructions.
    const UNROLL_VECTORS: usize = Self::UNROLL;

    /// The terms. The implementation must be `#[inline(always)]`.
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; N];

    /// The terms of two pairs, added. A pass may override it to share work between them.
    #[inline(always)]
    fn terms_of_two<L: Lanes<Scalar = T>>(self, [a, b]: [(L, L); 2]) -> [L; N] {
        add(self.terms(a.0, a.1), self.terms(b.0, b.1))
    }
}

/// The sums of a pass over slices of one length. A sum that overflows may be NaN.
#[inline]
pub fn sum<T: Float, P: Pass<T, N>, const N: usize>(pass: P, p: &[T], q: &[T]) -> [T; N] {
    const { assert!(N <= 3) };
    dispatch(p.len().min(q.len()), Sums { pass, p, q })
}

const fn unroll<L: Lanes>(scalars: usize, vectors: usize) -> usize {
    match L::WIDTH {
        _ if cfg!(bregman_small) || !L::NATIVE => 1,
        1 => scalars,
        // Eight registers are too few to interleave in.
        _ if cfg!(bregman_vectors = "helium") => 1,
        _ => vectors,
    }
}

struct Sums<'a, T, P, const N: usize> {
    pass: P,
    p: &'a [T],
    q: &'a [T],
}

impl<T: Float, P: Pass<T, N>, const N: usize> Kernel<T> for Sums<'_, T, P, N> {
    type Output = [T; N];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> [T; N] {
        let lanes: [L; N] = match const { unroll::<L>(P::UNROLL, P::UNROLL_VECTORS) } {
            1 => self.unrolled::<L, 1>(),
            2 => self.unrolled::<L, 2>(),
            _ => self.unrolled::<L, 4>(),
        };
        let mut sums = [T::ZERO; N];
        written_out!(i < N, [0 1 2], {
            sums[i] = lanes[i].total();
        });
        sums
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.p, self.q])
    }
}

impl<T: Float, P: Pass<T, N>, const N: usize> Sums<'_, T, P, N> {
    #[inline(always)]
    fn unrolled<L: Lanes<Scalar = T>, const UNROLL: usize>(self) -> [L; N] {
        let Self { pass, p, q } = self;
        let (mut groups, singles) = Pairs::new::<L>(p, q).grouped::<UNROLL>();
        let zero = [L::of(0.0); N];
        let (mut totals, mut block) = (zero, zero);
        if cfg!(bregman_small) && L::WIDTH == 1 {
            // Blocks of one take less code.
            for (p, q) in groups.iter() {
                (totals, block) = carried(totals, add(block, group_terms(pass, p, q)));
            }
            return add(totals, block);
        }
        loop {
            for (p, q) in groups.take(L::BLOCK).iter() {
                block = add(block, group_terms(pass, p, q));
                keep_shape();
            }
            if groups.is_empty() {
                break;
            }
            (totals, block) = carried(totals, block);
        }
        for (p, q) in singles.iter() {
            let (p, q) = load(p, q);
            block = add(block, pass.terms(p, q));
            keep_shape();
        }
        if let Some((p, q, counted)) = tail::<L>(p, q) {
            block = add(block, choose!(counted, zero, pass.terms(p, q)));
        }
        add(totals, block)
    }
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
    let first = [load(&p[0], &q[0]), load(&p[1], &q[1])];
    if const { L::WIDTH > 1 && UNROLL == 2 } {
        let (p, q) = interleave(first);
        return folded(pass.terms(p, q));
    }
    if const { UNROLL == 2 } {
        return pass.terms_of_two(first);
    }
    let second = [load(&p[2], &q[2]), load(&p[3], &q[3])];
    if const { L::WIDTH > 1 } {
        let (p, q) = interleave([interleave(first), interleave(second)]);
        return folded(folded(pass.terms(p, q)));
    }
    add(pass.terms_of_two(first), pass.terms_of_two(second))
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

/// Kahan's step: the new totals, and what they lost, which the next block starts from.
#[inline(always)]
fn carried<L: Lanes, const N: usize>(totals: [L; N], mut block: [L; N]) -> ([L; N], [L; N]) {
    let sums = add(totals, block);
    written_out!(i < N, [0 1 2], {
        block[i] = (totals[i] - sums[i]) + block[i];
    });
    (sums, block)
}

#[inline(always)]
fn add<L: Lanes, const N: usize>(mut a: [L; N], b: [L; N]) -> [L; N] {
    written_out!(i < N, [0 1 2], {
        a[i] = a[i] + b[i];
    });
    a
}

/// Σ aᵢbᵢ.
#[inline]
pub fn dot<T: Float>(a: &[T], b: &[T]) -> T {
    #[derive(Clone, Copy)]
    struct Products;

    impl<T> Pass<T, 1> for Products {
        const UNROLL: usize = 4;

        #[inline(always)]
        fn terms<L: Lanes>(self, a: L, b: L) -> [L; 1] {
            [a * b]
        }
    }
    sum(Products, a, b)[0]
}
