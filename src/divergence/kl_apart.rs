//! The sums of [`Ordinary`](super::kl_term::Ordinary) for distributions that are well apart, on a vector
//! unit.
//!
//! e(p, q) is taken as p ln(p/q) − (p − q), which is fewer operations, but cancels within each group
//! of bins. A logarithm is off by 7 roundings, and a group's products and their unit add 6, all of
//! Σ p|ln(p/q)| ≤ Σe + A, where A = Σ|p − q|. A group's p − q costs 4 of A, and the sum of the groups
//! 26 of Σe. By Pinsker's inequality A ≤ 1.05·√(2P·Σe), so from Σe = P/12 that is 127 of Σe. Taking off
//! e(P, Q), at most a sixteenth, and dividing by P bring it to 161, within [`Float::TOLERANCE`].

use core::f64::consts::LN_2;

use super::bins::Bins;
use crate::math::pairs::{Pairs, load};
use crate::math::{
    Admits, Coefficients, Element, Float, Lanes, Mask, Pass, Unity, WIDE, accumulate, tiny,
};

/// The vectors in a group.
const GROUP: usize = 4;

/// The sums, if this form can prove them.
#[inline(always)]
pub fn sums<L: Lanes, E: Element<Real = L::Scalar>, const EXTRA: usize, const FEW: bool>(
    bins: Bins<E, EXTRA, FEW>,
) -> Option<[L::Scalar; 3]> {
    let of = <L::Scalar as Float>::of;
    if !WIDE || L::WIDTH == 1 || bins.p.len() < 128 || bins.seem_within(of(0.4), Unity) {
        return None;
    }
    let [terms, excess, total] = pipelined::<L, E>(bins.p, bins.q);
    let sums = [terms.total(), excess.total(), total.total()];
    let [terms, excess, total] = bins.with_admitted_extra(Apart, Admits::Any, sums)?;
    let sums = [terms, -excess, total];
    // The second condition keeps e(P, Q) below a sixteenth of the terms.
    (terms >= total * of(1.0 / 12.0) && excess * excess <= terms * total * of(0.1)).then_some(sums)
}

/// Its first sum is NaN if a p is negative, or a q is not at least [`tiny`].
#[derive(Clone, Copy)]
struct Apart;

impl<T: Float> Pass<T, 3> for Apart {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let term = term(p * Logarithm::begin(p, q).finish(), p - q);
        [L::select(unfit(p, q), L::splat(T::NAN), term), p - q, p]
    }
}

/// A vector unit divides quickly but late, and stalls if too much is waiting for it. So each turn
/// begins the logarithms of one group, and finishes those of the group before.
#[inline(always)]
fn pipelined<L: Lanes, E: Element<Real = L::Scalar>>(p: &[E], q: &[E]) -> [L; 3] {
    let (zero, refused) = (L::of(0.0), [L::splat(Float::NAN); 3]);
    let Some((mut last, _)) = Pairs::new::<L, E>(p, q).grouped::<GROUP>().0.iter().next() else {
        return refused;
    };
    // A sparse q mostly shows in its first vector.
    let mut least = [E::lanes::<L>(p), E::lanes(q)];
    if unfit(least[0], least[1]).any() {
        return refused;
    }
    let (mut waiting, mut last_excess) = ([Logarithm { k: zero, s: zero }; GROUP], zero);
    let mut sums = accumulate::<L, E, _, 3, GROUP>(
        Apart,
        [p, q],
        #[inline(always)]
        |p, q| {
            let [mut products, mut excess, mut total] = [L::of(-0.0); 3];
            for i in 0..GROUP {
                products = E::lanes::<L>(last[i].as_ref()).mul_add(waiting[i].finish(), products);
                let (p, q) = load::<L, E>(&p[i], &q[i]);
                waiting[i] = Logarithm::begin(p, q);
                least = [least[0].min(p), least[1].min(q)];
                (excess, total) = (excess + (p - q), total + p);
            }
            let terms = term(products, last_excess);
            (last, last_excess) = (p, excess);
            [terms, excess, total]
        },
    );
    let mut products = L::of(-0.0);
    for i in 0..GROUP {
        products = E::lanes::<L>(last[i].as_ref()).mul_add(waiting[i].finish(), products);
    }
    sums[0] = sums[0]
        + L::select(
            unfit(least[0], least[1]),
            refused[0],
            term(products, last_excess),
        );
    sums
}

#[inline(always)]
fn unfit<L: Lanes>(p: L, q: L) -> L::Mask {
    p.lt(L::of(0.0)).or(q.lt(tiny()))
}

/// Σe, from Σ p times its [`Logarithm`], and Σ (p − q).
#[inline(always)]
fn term<L: Lanes>(products: L, excess: L) -> L {
    products.mul_add(L::of(-LN_2 / L::octave()), L::of(-0.0) - excess)
}

/// ln(q/p) as in [`Ratio`](crate::math::Ratio), but in the unit in which k needs no multiplication.
/// It is finite for p = 0.
#[derive(Clone, Copy)]
struct Logarithm<L> {
    k: L,
    s: L,
}

impl<L: Lanes> Logarithm<L> {
    #[inline(always)]
    fn begin(p: L, q: L) -> Self {
        let (aligned, k) = p.align(q, L::octave());
        Self {
            k,
            s: (q - aligned) / (q + aligned),
        }
    }

    #[inline(always)]
    fn finish(self) -> L {
        let (series, mut scaled) = (L::Scalar::ATANH, [L::Scalar::ZERO; 8]);
        for (scaled, &coefficient) in scaled.iter_mut().zip(series) {
            *scaled = coefficient * Float::of(L::octave() / LN_2);
        }
        self.s.mul_add(
            (self.s * self.s).polynomial(&scaled[..series.len()]),
            self.k,
        )
    }
}
