//! e(p, q) = p ln(p/q) − p + q, the term of every KL on weights. It is never negative, so sums of it
//! do not cancel.

use super::scale::Matched;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, cold, keep_shape, split, tiny};

/// Sums e(p, q), p − q and p, for p up to 2⁶⁰. The first sum may not be finite if there are tiny
/// weights: [`Scaled`] takes those.
#[derive(Clone, Copy)]
pub struct Direct;

impl<T: Float> Pass<T, 3> for Direct {
    const UNROLL: usize = 2;
    const UNROLL_VECTORS: usize = 1;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        [Bin::new(p, q, None).term::<false>().value(), p - q, p]
    }

    #[inline(always)]
    fn terms_of_two<L: Lanes<Scalar = T>>(self, [(p0, q0), (p1, q1)]: [(L, L); 2]) -> [L; 3] {
        let mut a = Bin::new(p0, q0, None).term::<false>();
        let mut b = Bin::new(p1, q1, None).term::<false>();
        [a.ratio, b.ratio] = Ratio::together([a.ratio, b.ratio]);
        [a.value() + b.value(), (p0 - q0) + (p1 - q1), p0 + p1]
    }
}

/// Sums e(p, q) and p − q on the scaled sides, which must be finite.
#[derive(Clone, Copy)]
pub struct Scaled<T>(pub Matched<T>);

impl<T: Float> Pass<T, 2> for Scaled<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let [scaled_p, scaled_q, difference] = self.0.apply(p, q);
        let bin = Bin {
            given: [p, q],
            gain: L::splat(self.0.gain),
            shift: L::splat(self.0.p.exponent - self.0.q.exponent),
            ..Bin::new(scaled_p, scaled_q, Some(difference))
        };
        [bin.term::<true>().value(), difference]
    }
}

/// One bin. Scaling may have lost a tiny weight, so the given ones are kept too:
/// p/q = 2^`shift` · `given[0]` / (`gain` · `given[1]`).
#[derive(Clone, Copy)]
pub struct Bin<L> {
    p: L,
    q: L,
    difference: Option<L>,
    given: [L; 2],
    gain: L,
    shift: L,
}

impl<L: Lanes> Bin<L> {
    /// A bin with no scaling. `difference` is the true p − q, where p or q was rounded.
    #[inline(always)]
    pub fn new(p: L, q: L, difference: Option<L>) -> Self {
        let (given, gain, shift) = ([p, q], L::of(1.0), L::of(0.0));
        Self {
            p,
            q,
            difference,
            given,
            gain,
            shift,
        }
    }

    /// e(p, q), for p up to a sixteenth of the greatest number. It is not finite for a negative
    /// weight, nor for a tiny one unless `TINY` is set.
    #[inline(always)]
    pub fn term<const TINY: bool>(self) -> Term<L> {
        let Self { p, q, .. } = self;
        let small = p.below(tiny()).or(q.below(tiny()));
        if !small.any() {
            return self.ordinary();
        }
        cold();
        let ([given_p, given_q], zero) = (self.given, L::of(0.0));
        let empty = given_p.eq(zero).and(zero.le(given_q));
        let mut edge = L::splat(L::Scalar::INFINITY);
        if TINY && small.and(empty.not()).any() {
            edge = choose!(zero.lt(given_p).and(zero.lt(given_q)), self.tiny(), edge);
        }
        let edge = L::select(empty, self.q, edge);
        keep_shape();
        // Those lanes go on as p = q = 1, whose term is 0, and carry their value in `coarse`.
        let [p, q] = choose!(small, [L::of(1.0); 2], [p, q]);
        let mut mended = Self::new(p, q, None);
        if let Some(difference) = self.difference {
            mended.difference = Some(L::select(small, zero, difference));
        }
        let term = mended.ordinary();
        let coarse = choose!(small, edge, term.coarse);
        Term {
            p: self.p,
            coarse,
            ..term
        }
    }

    /// e(p, q), where neither is tiny.
    #[inline(always)]
    fn ordinary(self) -> Term<L> {
        let Self { p, q, .. } = self;
        let ratio = Ratio::with_gap(p, q, self.difference);
        let coarse = p.mul_add(ratio.octaves, q - ratio.aligned);
        Term { p, coarse, ratio }
    }

    /// Where a weight is tiny the defining formula serves: either the sides are far apart, or both
    /// are below the contract's floor.
    #[inline(always)]
    fn tiny(self) -> L {
        let ((p, p_lift), (q, q_lift)) = (split(self.given[0]), split(self.given[1]));
        let ratio = Ratio::new(p, self.gain * q).times_two_to(self.shift + (q_lift - p_lift));
        self.p.mul_add(ratio.ln(), self.q - self.p)
    }
}

/// With q′ = 2ᵏq and 2 atanh s = s(2 + tail), and since 2ps = (p − q′)(1 + s),
/// e = [pk ln 2 + q − q′] + s·[(p − q′) + p·tail]. Near p = q the first bracket is exactly 0.
#[derive(Clone, Copy)]
pub struct Term<L> {
    p: L,
    /// The first bracket.
    coarse: L,
    ratio: Ratio<L>,
}

impl<L: Lanes> Term<L> {
    /// e(p, p − `gap`), for a gap within ±p/4.
    #[inline(always)]
    pub fn near(p: L, gap: L) -> Self {
        Self {
            p,
            coarse: L::of(-0.0),
            ratio: Ratio::near(gap, p + p - gap),
        }
    }

    #[inline(always)]
    pub fn value(self) -> L {
        let Self { p, coarse, ratio } = self;
        ratio.s.mul_add(p.mul_add(ratio.tail(), ratio.gap), coarse)
    }
}
