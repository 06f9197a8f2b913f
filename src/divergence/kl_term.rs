//! e(p, q) = p ln(p/q) − p + q, the term of every KL on weights. It is never negative, so sums of it
//! do not cancel.
//!
//! With p′ = 2ᵏp near q, ln(q/p) = k ln 2 + s(2 + tail). Since s(q + p′) = q − p′, with d = p′ − p,
//! e = [d − pk ln 2] + s·[(q − p) + d − p·tail]. Near p = q the first bracket is exactly 0. Where k
//! first leaves 0 they cancel, and a term is off by up to [`TERM_ROUNDINGS`] of itself.

use core::f64::consts::LN_2;

use super::scale::{Matched, Sides};
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, split, tiny};

/// The error of a term, which a test here measures.
pub const TERM_ROUNDINGS: f64 = 40.0;

/// A term whose second bracket is still to be computed.
#[derive(Clone, Copy)]
pub struct Term<L> {
    p: L,
    /// The first bracket.
    coarse: L,
    /// (q − p) + d.
    slope: L,
    ratio: Ratio<L>,
}

impl<L: Lanes> Term<L> {
    /// For normal p and q, up to a sixteenth of the greatest number. On IEEE 754 lanes p may also be 0
    /// or subnormal. `difference` is the true p − q, where either was rounded.
    #[inline(always)]
    pub fn new(p: L, q: L, difference: Option<L>) -> Self {
        let (gap, shortfall) = match difference {
            Some(difference) => (Some(L::of(-0.0) - difference), L::of(-0.0) - difference),
            None => (None, q - p),
        };
        let ratio = Ratio::with_gap(q, p, gap);
        let d = ratio.aligned - p;
        Self {
            p,
            coarse: d.sub_mul(p, ratio.octaves),
            slope: shortfall + d,
            ratio,
        }
    }

    /// e(p, p + `shortfall`), for a shortfall within ±p/4.
    #[inline(always)]
    pub fn near(p: L, shortfall: L) -> Self {
        Self {
            p,
            coarse: L::of(-0.0),
            slope: shortfall,
            ratio: Ratio::near(shortfall, p + p + shortfall),
        }
    }

    #[inline(always)]
    pub fn value(self) -> L {
        let bracket = self.slope.sub_mul(self.p, self.ratio.tail());
        self.ratio.s.mul_add(bracket, self.coarse)
    }
}

/// e(p, q) for any finite weights, or +∞ for a negative one. `[p, q, p − q]` is what `scaling` made
/// of the `given` weights, which it may have lost if they were tiny.
#[inline(always)]
pub fn any_term<L: Lanes>(mut bin: [L; 3], given: [L; 2], scaling: Matched<L::Scalar>) -> Term<L> {
    let ([p, q, _], zero) = (bin, L::of(0.0));
    let least = L::power_of_two::<-125, -1021>();
    // p is brought to q, and their difference there must not be flushed to zero.
    let small = p.below(least).or(q.below(tiny())).rarely();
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

/// Sums e(p, q), q − p and p on these sides, for a q from [`tiny`] to 2⁶⁰ and a p
/// from 0 to that.
#[derive(Clone, Copy)]
pub struct Ordinary<S>(pub S);

impl<T: Float, S: Sides<T>> Pass<T, 3> for Ordinary<S> {
    const UNROLL: usize = if S::ROUNDS { 1 } else { 2 };
    const UNROLL_VECTORS: usize = 2;
    const IN_STEP: bool = true;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let [p, q, difference] = self.0.apply(p, q);
        if !L::NATIVE && p.is_zero().any() {
            return [q, q, p];
        }
        match S::ROUNDS {
            true => [
                Term::new(p, q, Some(difference)).value(),
                L::of(-0.0) - difference,
                p,
            ],
            false => [Term::new(p, q, None).value(), q - p, p],
        }
    }
}

/// Sums e(p, q) and p − q on the scaled sides, which must be finite.
#[derive(Clone, Copy)]
pub struct Scaled<T>(pub Matched<T>);

impl<T: Float> Pass<T, 2> for Scaled<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let bin = self.0.apply(p, q);
        [any_term(bin, [p, q], self.0).value(), bin[2]]
    }
}

/// Ratios from 1/8 to 8, on the dispatched lanes, against `f64`.
#[test]
fn a_term_is_within_its_roundings() {
    let (mut rng, mut worst) = (fastrand::Rng::with_seed(1), 0.0_f64);
    for _ in 0..300_000 {
        let p = 1.0 + rng.f32();
        let q = p * libm::exp2f(6.0 * rng.f32() - 3.0);
        let [sum, ..] = crate::math::sum(Ordinary(crate::math::Unity), &[p; 8], &[q; 8]);
        let t = (f64::from(q) - f64::from(p)) / f64::from(p);
        let exact = f64::from(p) * (t - libm::log1p(t));
        worst = worst.max((f64::from(sum) / 8.0 / exact - 1.0).abs() * f64::from(1 << 24));
    }
    assert!(worst <= TERM_ROUNDINGS, "{worst}");
}
