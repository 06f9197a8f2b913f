//! Sums over slices, on the dispatched lanes.
//!
//! A length that is no multiple of the width ends with a vector that overlaps the one before it.

use super::{Float, Kernel, Lanes, dispatch};

/// The additions in a plain sum, before it joins a compensated one. A sum of terms of one sign is
/// then within 10 ulps at any length.
const BLOCK: usize = 16;

/// `N` sums of terms that each depend on one pair of bins.
pub trait Pass<T, const N: usize>: Copy {
    /// The vectors in one turn of the loop: 1, 2 or 4. More hide the cost of a loop that does little.
    const UNROLL: usize = 1;

    /// The terms. The implementation must be `#[inline(always)]`.
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; N];
}

/// The sums of a pass over slices of one length. A sum that overflows may be NaN.
#[inline]
pub fn sum<T: Float, P: Pass<T, N>, const N: usize>(pass: P, p: &[T], q: &[T]) -> [T; N] {
    dispatch(p.len(), Sums { pass, p, q })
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
        let Self { pass, p, q } = self;
        let n = p.len().min(q.len());
        let step = L::WIDTH * if cfg!(bregman_small) { 1 } else { P::UNROLL };
        let zero = [L::of(0.0); N];
        let (mut totals, mut block) = (zero, zero);

        let (mut p_left, mut q_left) = (&p[..n], &q[..n]);
        loop {
            let length = (p_left.len().min(q_left.len()) / step).min(BLOCK) * step;
            let (Some((p, p_after)), Some((q, q_after))) = (
                p_left.split_at_checked(length),
                q_left.split_at_checked(length),
            ) else {
                break;
            };
            for (p, q) in p.chunks_exact(step).zip(q.chunks_exact(step)) {
                let mut terms = terms_at(pass, p, q, 0);
                for i in 1..step / L::WIDTH {
                    terms = add(terms, terms_at(pass, p, q, i * L::WIDTH));
                }
                block = add(block, terms);
            }
            (p_left, q_left) = (p_after, q_after);
            if p_left.len() < step {
                break;
            }
            // Kahan's sum: the next block starts from what this addition loses.
            for i in 0..N {
                let total = totals[i] + block[i];
                block[i] = (totals[i] - total) + block[i];
                totals[i] = total;
            }
        }
        if step > L::WIDTH {
            for (p, q) in p_left
                .chunks_exact(L::WIDTH)
                .zip(q_left.chunks_exact(L::WIDTH))
            {
                block = add(block, terms_at(pass, p, q, 0));
            }
        }
        if !n.is_multiple_of(L::WIDTH) {
            let counted = L::first(L::WIDTH - n % L::WIDTH);
            let terms = terms_at::<T, L, P, N>(pass, p, q, n.wrapping_sub(L::WIDTH));
            for i in 0..N {
                block[i] = block[i] + L::select(counted, zero[i], terms[i]);
            }
        }

        let mut sums = [T::ZERO; N];
        for i in 0..N {
            sums[i] = (totals[i] + block[i]).total();
        }
        sums
    }
}

#[inline(always)]
fn terms_at<T: Float, L: Lanes<Scalar = T>, P: Pass<T, N>, const N: usize>(
    pass: P,
    p: &[T],
    q: &[T],
    at: usize,
) -> [L; N] {
    pass.terms(L::load_at(p, at), L::load_at(q, at))
}

#[inline(always)]
fn add<L: Lanes, const N: usize>(mut a: [L; N], b: [L; N]) -> [L; N] {
    for i in 0..N {
        a[i] = a[i] + b[i];
    }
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
