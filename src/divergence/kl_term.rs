//! e(p, q) = p ln(p/q) − p + q, the term of every KL on weights. It is never negative, so sums of it
//! do not cancel.

use core::f64::consts::LN_2;

use super::scale::Matched;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, cold, split, tiny};

/// Sums e(p, q), p − q and p.
#[derive(Clone, Copy)]
pub struct Direct;

impl<T: Float> Pass<T, 3> for Direct {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        [Bin::new(p, q, None).term(), p - q, p]
    }
}

/// Sums e(p, q) and p − q on the scaled sides.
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
        [bin.term(), difference]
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

    /// e(p, q), for p up to a quarter of the greatest number. Not finite for a negative weight.
    #[inline(always)]
    pub fn term(self) -> L {
        let Self { p, q, .. } = self;
        let small = p.below(tiny()).or(q.below(tiny()));
        if !small.any() {
            return self.ordinary();
        }
        cold();
        // Subnormal operands, even in lanes that are thrown away, stall some processors.
        let (p, q) = (tiny::<L>().max(p), tiny::<L>().max(q));
        choose!(small, self.small(small), Self { p, q, ..self }.ordinary())
    }

    /// With q′ = 2ᵏq and 2 atanh s = s(2 + tail), and since 2ps = (p − q′)(1 + s),
    /// e = [pk ln 2 + q − q′] + s·[(p − q′) + p·tail]. Near p = q the first bracket is exactly 0.
    #[inline(always)]
    pub fn ordinary(self) -> L {
        let Self { p, q, .. } = self;
        let ratio = Ratio::with_gap(p, q, self.difference);
        let octaves = p.mul_add(ratio.k * L::of(LN_2), q - ratio.aligned);
        ratio.s.mul_add(p.mul_add(ratio.tail(), ratio.gap), octaves)
    }

    /// The lanes where a weight is tiny, zero or invalid. The defining formula serves: either the
    /// sides are far apart, or both are below the contract's floor.
    #[inline(always)]
    fn small(self, lanes: L::Mask) -> L {
        let ([p, q], zero) = (self.given, L::of(0.0));
        let empty = p.eq(zero).and(q.is_weight());
        if !lanes.and(empty.not()).any() {
            return self.q;
        }
        let valid = zero.lt(p).and(zero.lt(q)).and(p.max(q).is_weight());
        let term = choose!(
            valid,
            {
                let ((p, p_lift), (q, q_lift)) = (split(p), split(q));
                let ratio =
                    Ratio::new(p, self.gain * q).times_two_to(self.shift + (q_lift - p_lift));
                self.p.mul_add(ratio.ln(), self.q - self.p)
            },
            L::splat(L::Scalar::INFINITY)
        );
        choose!(empty, self.q, term)
    }
}
