//! e(p, q) = p ln(p/q) − p + q, the term of every KL on weights. It is never negative, so sums of it
//! do not cancel.
//!
//! With q′ = 2ᵏq and 2 atanh s = s(2 + tail), and since 2ps = (p − q′)(1 + s),
//! e = [pk ln 2 + q − q′] + s·[(p − q′) + p·tail]. Near p = q the first bracket is exactly 0.

use core::f64::consts::LN_2;

use super::scale::Matched;
use crate::math::{
    Begun, Float, Lanes, Mask, Ratio, Stages, choose, cold, keep_shape, split, tiny,
};

/// A term whose second bracket is still to be computed.
#[derive(Clone, Copy)]
pub struct Term<L> {
    p: L,
    /// The first bracket.
    coarse: L,
    ratio: Ratio<L>,
}

impl<L: Lanes> Term<L> {
    /// For normal p and q, with p up to a sixteenth of the greatest number. `difference` is the true
    /// p − q, where either was rounded.
    #[inline(always)]
    pub fn new(p: L, q: L, difference: Option<L>) -> Self {
        let ratio = Ratio::with_gap(p, q, difference);
        let coarse = p.mul_add(ratio.octaves, q - ratio.aligned);
        Self { p, coarse, ratio }
    }

    /// e(p, p − `gap`), for a gap within ±p/4.
    #[inline(always)]
    pub fn near(p: L, gap: L) -> Self {
        let (coarse, ratio) = (L::of(-0.0), Ratio::near(gap, p + p - gap));
        Self { p, coarse, ratio }
    }

    /// For an empty p too. Not finite for a weight that is tiny or negative.
    #[inline(always)]
    fn or_empty(p: L, q: L) -> Self {
        let small = p.either_below(q, tiny());
        if !small.any() {
            return Self::new(p, q, None);
        }
        cold();
        let zero = L::of(0.0);
        let edge = L::select(p.eq(zero).and(zero.le(q)), q, L::splat(L::Scalar::INFINITY));
        keep_shape();
        // Those lanes go on as 1 and 1, whose term is 0, and carry their value in `coarse`.
        let [a, b] = choose!(small, [L::of(1.0); 2], [p, q]);
        let term = Self::new(a, b, None);
        Self {
            p,
            coarse: choose!(small, edge, term.coarse),
            ..term
        }
    }

    #[inline(always)]
    pub fn value(self) -> L {
        let Self { p, coarse, ratio } = self;
        ratio.s.mul_add(p.mul_add(ratio.tail(), ratio.gap), coarse)
    }
}

/// e(p, q) for any finite weights, or +∞ for a negative one. `[p, q, p − q]` is what `scaling` made
/// of the `given` weights, which it may have lost if they were tiny.
#[inline(always)]
pub fn any_term<L: Lanes>(mut bin: [L; 3], given: [L; 2], scaling: Matched<L::Scalar>) -> Term<L> {
    let ([p, q, _], zero) = (bin, L::of(0.0));
    let least = L::power_of_two::<-125, -1021>();
    let small = p.either_below(q, least).rarely();
    let mut rest = L::of(-0.0);
    if small.any() {
        let finite = zero
            .le(given[0])
            .and(zero.lt(given[1]).or(given[0].eq(given[1])));
        // A p this small is below the floor, with any logarithm.
        rest = L::select(finite, (q - p).abs(), L::splat(L::Scalar::INFINITY));
        let mut stand_in = [L::of(1.0), L::of(1.0), zero];
        let lost = finite.and(least.le(p));
        if small.and(lost).any() {
            // For any q′ = 2ᵏq, e(p, q) = e(p, q′) + pk ln 2 + q − q′.
            let (mantissa, lift) = split(given[1]);
            let (aligned, k) = (mantissa * L::splat(scaling.gain)).align(p, 1.0);
            let (_, undo) = L::splat(scaling.factors[1]).align(L::of(1.0), 1.0);
            let octaves = (lift + k + undo) * L::of(LN_2);
            rest = L::select(lost, p.mul_add(octaves, q - aligned), rest);
            stand_in = choose!(lost, [p, aligned, p - aligned], stand_in);
        }
        bin = choose!(small, stand_in, bin);
        rest = L::select(small, rest, zero);
    }
    let term = Term::new(bin[0], bin[1], Some(bin[2]));
    Term {
        coarse: term.coarse + rest,
        ..term
    }
}

/// Sums e(p, q), p − q and p, for p up to 2⁶⁰. The first sum may not be finite if there are tiny
/// weights: [`Scaled`] takes those.
#[derive(Clone, Copy)]
pub struct Direct;

impl<T: Float> Stages<T, 3> for Direct {
    const UNROLL: usize = 2;

    #[inline(always)]
    fn begin<L: Lanes<Scalar = T>>(self, p: L, q: L) -> Begun<L, 3> {
        let Term { coarse, ratio, .. } = Term::or_empty(p, q);
        Begun {
            terms: [coarse, p - q, p],
            weight: p,
            ratio,
        }
    }

    #[inline(always)]
    fn finish<L: Lanes<Scalar = T>>(p: L, ratio: Ratio<L>, coarse: L) -> L {
        Term { p, coarse, ratio }.value()
    }
}

/// Sums e(p, q) and p − q on the scaled sides, which must be finite.
#[derive(Clone, Copy)]
pub struct Scaled<T>(pub Matched<T>);

impl<T: Float> Stages<T, 2> for Scaled<T> {
    #[inline(always)]
    fn begin<L: Lanes<Scalar = T>>(self, p: L, q: L) -> Begun<L, 2> {
        let bin = self.0.apply(p, q);
        let Term { p, coarse, ratio } = any_term(bin, [p, q], self.0);
        Begun {
            terms: [coarse, bin[2]],
            weight: p,
            ratio,
        }
    }

    #[inline(always)]
    fn finish<L: Lanes<Scalar = T>>(p: L, ratio: Ratio<L>, coarse: L) -> L {
        Direct::finish(p, ratio, coarse)
    }
}
