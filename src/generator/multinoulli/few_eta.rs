//! G on a few classes, in straight-line code, for ordinary points.

use crate::divergence::Term;
use crate::generator::coordinates::complement;
use crate::generator::few::{
    FEW, add_up, are_ordinary_magnitudes, in_step, pack, tabulate, total, total_without, unpack,
};
use crate::generator::{Coordinates, Entries};
use crate::math::soft::Soft;
use crate::math::{Float, Lanes, Mask, Ratio, Single, two_difference};

/// Whether no class is rarer than 2⁻³¹.
#[inline(always)]
pub fn is_ordinary<P: Coordinates>(x: &P) -> bool {
    are_ordinary_magnitudes(x.values(), 1.0) & are_ordinary_magnitudes(&[x.implied()], 1.0)
}

/// ln(p/q), given their true difference.
#[inline(always)]
fn ln_ratio<L: Lanes>(p: L, q: L, difference: Option<L>) -> L {
    if L::TABULATED {
        let tabulated = match (p + p).lt(q).any() {
            true => (p / q).tabulated(Soft::ln),
            false => (difference.unwrap_or_else(|| p - q) / q).tabulated(Soft::ln_1p),
        };
        return tabulated.unwrap_or(p);
    }
    Ratio::with_gap(p, q, difference).ln()
}

/// Σ η ln η. A probability near 1 is known best as 1 less the others.
#[inline(always)]
pub fn value<P: Coordinates>(x: &P) -> P::Real {
    let (classes, eta, zero) = (P::DIMENSION + 1, unpack(x), Single::<P::Real>::of(-0.0));
    let gap = tabulate!(i < classes, zero - total_without(classes, eta, i));
    total(
        classes,
        in_step!(classes, |eta, gap| eta
            * ln_ratio(eta, Lanes::of(1.0), Some(gap))),
    )
    .total()
}

/// ln(η/η₀).
#[inline(always)]
pub fn gradient<P: Coordinates>(x: &P) -> P::Dual {
    let eta = unpack(x);
    let last = [eta[P::DIMENSION]; FEW + 1];
    let mut theta = pack(
        in_step!(P::DIMENSION, |eta, last| ln_ratio(eta, last, None)),
        x.blank_dual(),
    );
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
    let first = total(last, in_step!(last, |p, q| Term::new(p, q, None).value()));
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
