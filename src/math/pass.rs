//! Sums over slices, on the dispatched lanes.

use super::{Float, Kernel, Lanes, Pairs, choose, dispatch};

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
    let pairs = Pairs::new(p, q);
    dispatch(pairs.len(), Sums { pass, pairs })
}

struct Sums<'a, T, P, const N: usize> {
    pass: P,
    pairs: Pairs<'a, T>,
}

impl<T: Float, P: Pass<T, N>, const N: usize> Kernel<T> for Sums<'_, T, P, N> {
    type Output = [T; N];

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> [T; N] {
        let (pass, all) = (self.pass, self.pairs);
        let unroll = if cfg!(bregman_small) { 1 } else { P::UNROLL };
        let step = unroll * L::WIDTH;
        let zero = [L::of(0.0); N];
        let (mut totals, mut block) = (zero, zero);

        let mut left = all;
        loop {
            let end = left.len().saturating_sub(BLOCK * step).max(step - 1);
            while left.len() > end
                && let Some(run) = left.take(step)
            {
                let mut terms = terms_at(pass, run, 0);
                for i in 1..unroll {
                    terms = add(terms, terms_at(pass, run, i));
                }
                block = add(block, terms);
            }
            if left.len() < step {
                break;
            }
            // Kahan's sum: the next block starts from what this addition loses.
            for i in 0..N {
                let total = totals[i] + block[i];
                block[i] = (totals[i] - total) + block[i];
                totals[i] = total;
            }
        }
        while unroll > 1
            && let Some(run) = left.take(L::WIDTH)
        {
            block = add(block, terms_at(pass, run, 0));
        }
        if let Some((p, q, counted)) = all.tail::<L>() {
            block = add(block, choose!(counted, zero, pass.terms(p, q)));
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
    pairs: Pairs<T>,
    i: usize,
) -> [L; N] {
    let (p, q) = pairs.vectors(i);
    pass.terms(p, q)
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
