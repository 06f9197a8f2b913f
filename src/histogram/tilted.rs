//! Sums over the tilted weights m = p^α q^(1−α), for the Chernoff information.
//!
//! Where Σm is near the total, what matters is its deficit Σ (αp + (1 − α)q − m), whose terms are
//! never negative. With t = ln(p/q) and R(x) = eˣ − 1 − x, a term is q(αR(t) − R(αt)). That form
//! serves for |t| < 1. Beyond, a term at α = ½ is over a ninth of what is subtracted.

use super::sides::Sides;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, exp_or_zero, split, tiny};

/// For valid weights. It sums the deficit, its derivative in α, and mt²; or, for sides that are
/// `apart`, m, mt and mt².
#[derive(Clone, Copy)]
pub struct Tilted<'a, T> {
    sides: &'a Sides<T>,
    alpha: T,
    apart: bool,
}

impl<'a, T: Float> Tilted<'a, T> {
    pub fn new(sides: &'a Sides<T>, alpha: T, apart: bool) -> Self {
        Self {
            sides,
            alpha,
            apart,
        }
    }

    /// t from the given weights, for positive ones that the scaling may have lost. With a small α,
    /// even the least p leaves m a good part of q.
    #[inline(always)]
    fn ln_of_tiny<L: Lanes<Scalar = T>>(self, p: L, q: L) -> L {
        let matched = self.sides.matched;
        let (_, undo_p) = L::splat(matched.factors[0]).align(L::of(1.0), 1.0);
        let (_, undo_q) = L::splat(matched.factors[1]).align(L::of(1.0), 1.0);
        let ((p, p_lift), (q, q_lift)) = (split(p), split(q));
        let (q, gain_lift) = (q * L::splat(matched.gain)).align(p, 1.0);
        let octaves = (q_lift + undo_q + gain_lift) - (p_lift + undo_p);
        Ratio::new(p, q).times_two_to(octaves).ln()
    }
}

impl<T: Float> Pass<T, 3> for Tilted<'_, T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, given_p: L, given_q: L) -> [L; 3] {
        let (zero, one, alpha) = (L::of(0.0), L::of(1.0), L::splat(self.alpha));
        let [p, q, difference] = self.sides.apply(given_p, given_q);
        let (small, mut sides) = (p.either_below(q, tiny()), [p, q]);
        let (mut empty, mut lost) = (small, None);
        if small.any() {
            empty = given_p.min(given_q).le(zero);
            if empty.decided() == Some(true) && !self.apart {
                return [alpha.mul_add(p, (one - alpha) * q), difference, zero];
            }
            sides = choose!(small, [one; 2], sides);
            if small.and(empty.not()).rarely().any() {
                lost = Some(self.ln_of_tiny(given_p, given_q));
            }
        }
        let mut t =
            Ratio::with_gap(sides[0], sides[1], Some(L::select(small, zero, difference))).ln();
        if let Some(lost) = lost {
            t = L::select(small.and(empty.not()), lost, t);
        }

        let near = t.abs().below(one).and(empty.not());
        let mut terms = [zero; 3];
        if !self.apart && near.any() {
            let x = alpha * t;
            let [whole, part] = remainders_over_squares([t, x]);
            let part = alpha * part;
            let unit = q * t * t;
            let slope = (whole - alpha) - x * part;
            let growth = x.mul_add(t.mul_add(part, one), one);
            terms = [unit * alpha * (whole - part), unit * slope, unit * growth];
            if !near.not().any() {
                return terms;
            }
        }
        let [greater, exponent] = choose!(t.lt(zero), [q, alpha * t], [p, (alpha - one) * t]);
        let m = choose!(empty, zero, greater * exp_or_zero(exponent, None));
        if self.apart {
            return [m, m * t, m * t * t];
        }
        let deficit = alpha.mul_add(p, (one - alpha) * q) - m;
        choose!(near, terms, [deficit, difference - m * t, m * t * t])
    }
}

/// 1/k! for k from 2 up.
const TAYLOR: [f64; 17] = {
    let (mut terms, mut k) = ([0.5; 17], 1);
    while k < terms.len() {
        terms[k] = terms[k - 1] / (k + 2) as f64;
        k += 1;
    }
    terms
};

/// R(x)/x² of two numbers, the first from −1 to 1 and the second no larger, by Taylor's series. The
/// first term left out is under an ulp: 1/11! or 1/19!, or x⁵/7! for a scalar `f32` within ±0.2.
#[inline(always)]
fn remainders_over_squares<L: Lanes>([x, y]: [L; 2]) -> [L; 2] {
    let term = |k: usize| L::of(TAYLOR[k]);
    let (squares, single) = ([x * x, y * y], size_of::<L::Scalar>() == 4);
    let mut values = [term(4); 2];
    macro_rules! pairs {
        ($($k:literal)*) => {$(
            values = [
                values[0].mul_add(squares[0], term($k + 1).mul_add(x, term($k))),
                values[1].mul_add(squares[1], term($k + 1).mul_add(y, term($k))),
            ];
        )*};
    }
    if !single || L::WIDTH > 1 || squares[0].below(L::of(0.04)).not().any() {
        values = [term(if single { 8 } else { 16 }); 2];
        if !single {
            pairs!(14 12 10 8);
        }
        pairs!(6 4);
    }
    pairs!(2 0);
    values
}
