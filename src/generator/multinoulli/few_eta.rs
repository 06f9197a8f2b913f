//! G on a few classes, in straight-line code, for ordinary points.

use crate::divergence::Term;
use crate::generator::coordinates::complement;
use crate::generator::few::{
    add_up, are_ordinary_magnitudes, pack, tabulate, total_without, unpack,
};
use crate::generator::{Coordinates, Entries};
use crate::math::soft::Soft;
use crate::math::{Float, Lanes, Ratio, Single, two_difference};

/// Whether no class is rarer than 2⁻³².
#[inline(always)]
pub fn is_ordinary<P: Coordinates>(x: &P) -> bool {
    are_ordinary_magnitudes(x.values(), 1.0) & are_ordinary_magnitudes(&[x.implied()], 1.0)
}

/// ln(p/q), given their true difference.
#[inline(always)]
fn ln_ratio<L: Lanes<Mask = bool>>(p: L, q: L, difference: L) -> L {
    let tabulated = match L::TABULATED && (p + p).lt(q) {
        true => (p / q).tabulated(Soft::ln),
        false => (difference / q).tabulated(Soft::ln_1p),
    };
    tabulated.unwrap_or_else(
        #[inline(always)]
        || Ratio::with_gap(p, q, Some(difference)).ln(),
    )
}

/// Σ η ln η. A probability near 1 is known best as 1 less the others.
#[inline(always)]
pub fn value<P: Coordinates>(x: &P) -> P::Real {
    let (eta, one) = (unpack(x), Single::<P::Real>::of(1.0));
    add_up!(i < P::DIMENSION + 1, {
        let gap = Single::<P::Real>::of(-0.0) - total_without(P::DIMENSION + 1, eta, i);
        eta[i] * ln_ratio(eta[i], one, gap)
    })
    .total()
}

/// ln(η/η₀).
#[inline(always)]
pub fn gradient<P: Coordinates>(x: &P) -> P::Dual {
    let eta = unpack(x);
    let theta = tabulate!(i < P::DIMENSION, {
        let (p, last) = (eta[i], eta[P::DIMENSION]);
        match Single::<P::Real>::TABULATED {
            true => ln_ratio(p, last, p - last),
            false => Ratio::new(p, last).ln(),
        }
    });
    let mut theta = pack(theta, x.blank_dual());
    theta.set_implied(Float::ZERO);
    theta
}

/// KL(a : b), as Σ a ln(a/b) − a + b, which has no negative term.
///
/// Where each η₀ is 1 − Σ η, their difference is minus the sum of the others', whatever rounding did
/// to them. Otherwise the totals may differ by δ = 4ε, which adds δ²/2: the result then stands only
/// if that is under a tenth of [`Float::TOLERANCE`] of it.
#[inline(always)]
pub fn gap<P: Coordinates>(a: &P, b: &P) -> Option<P::Real> {
    let (last, p, q) = (P::DIMENSION, unpack(a), unpack(b));
    let first = add_up!(i < last, Term::new(p[i], q[i], None).value());
    let computed = |x: &P| x.implied() == complement(x.values());
    if computed(a) && computed(b) {
        let differences = tabulate!(i < last, q[i] - p[i]);
        let difference = match last {
            // Only a third difference could cancel what the sum of two has rounded.
            3 => {
                let minus_second = Single::<P::Real>::of(-0.0) - differences[1];
                let (sum, lost) = two_difference(differences[0], minus_second);
                (sum + differences[2]) + lost
            }
            _ => add_up!(i < last, differences[i]),
        };
        return Some((first + Term::new(p[last], q[last], Some(difference)).value()).total());
    }
    let least = P::Real::EPSILON * P::Real::EPSILON * P::Real::of(80.0) / P::Real::TOLERANCE;
    Some((first + Term::new(p[last], q[last], None).value()).total()).filter(|&gap| gap > least)
}
