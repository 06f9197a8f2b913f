//! The loop of every sum: plain additions within a block, and Kahan's between blocks.

use super::pairs::{Pairs, load, vector_from};
use super::{Element, Lanes, Pass, Vector, choose, keep_shape};

/// Sums what `turn` makes of each group of `GROUP` registers, and the terms of the bins left over.
#[inline(always)]
pub fn accumulate<
    'a,
    L: Lanes,
    E: Element<Real = L::Scalar>,
    P: Pass<L::Scalar, N>,
    const N: usize,
    const GROUP: usize,
>(
    pass: P,
    [p, q]: [&'a [E]; 2],
    mut turn: impl FnMut(&'a [Vector<L, E>; GROUP], &'a [Vector<L, E>; GROUP]) -> [L; N],
) -> [L; N] {
    let (mut groups, singles) = Pairs::new::<L, E>(p, q).grouped::<GROUP>();
    let zero = [L::of(0.0); N];
    let (mut totals, mut block) = (zero, zero);
    if cfg!(bregman_small) && L::WIDTH == 1 {
        // Blocks of one take less code.
        for (p, q) in groups.iter() {
            (totals, block) = carried(totals, add(block, turn(p, q)));
        }
        return add(totals, block);
    }
    // The bins left over come first, so that nothing waits for them at the end.
    for (p, q) in singles.iter() {
        let (p, q) = load::<L, E>(p, q);
        block = add(block, pass.terms(p, q));
        keep_shape();
    }
    let n = p.len().min(q.len());
    if !n.is_multiple_of(L::WIDTH) {
        let (p, q, counted) = vector_from::<L, E>([p, q], n - n % L::WIDTH);
        block = add(block, choose!(counted, zero, pass.terms(p, q)));
    }
    loop {
        for (p, q) in groups.take(L::BLOCK / P::BLOCK_DIVISOR).iter() {
            block = add(block, turn(p, q));
            keep_shape();
        }
        if groups.is_empty() {
            break;
        }
        (totals, block) = carried(totals, block);
    }
    add(totals, block)
}

/// Kahan's step: the new totals, and what they lost, which the next block starts from.
#[inline(always)]
pub fn carried<L: Lanes, const N: usize>(totals: [L; N], mut block: [L; N]) -> ([L; N], [L; N]) {
    let sums = add(totals, block);
    written_out!(i < N, [0 1 2], {
        block[i] = (totals[i] - sums[i]) + block[i];
    });
    (sums, block)
}

#[inline(always)]
pub fn add<L: Lanes, const N: usize>(mut a: [L; N], b: [L; N]) -> [L; N] {
    written_out!(i < N, [0 1 2], {
        a[i] = a[i] + b[i];
    });
    a
}
