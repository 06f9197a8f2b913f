//! The proof that flats miss the domain.

use super::Paired;
use super::equation::Equation;
use crate::generator::{Entries, Vector};
use crate::{Coordinates, Float};

/// Whether no point of the domain meets v·x = β, which is a combination of the flats' equations,
/// even if β is off by its doubt. This is Farkas's lemma. `y` and `eta` are any one point.
///
/// As η moves along v, v·x rises to its least upper bound over the domain. So the proof is that η
/// can go to the end of the type that way, and that x has then come to a wall, with v·x below β. A
/// positive `sign` tries v, and a negative one −v.
#[cold]
#[inline(never)]
pub fn is_infeasible<P: Coordinates>(
    g: &impl Paired<P>,
    (y, eta): (&P, &P::Dual),
    equation: &Equation<P::Dual>,
    sign: P::Real,
) -> bool {
    let v = &equation.normal;
    let length = v.magnitude().max(v.implied().abs());
    let t = (P::Real::MAX * Float::of(0.0625) / length).min(P::Real::MAX);
    let far = eta.stepped(t * sign, v);
    if !(length > P::Real::ZERO && far.is_finite() && g.contains(&far)) {
        return false;
    }
    let x = g.gradient(&far);
    drop(far);
    let bound = x.pair(v) * sign;
    let rounding = equation.doubt + bound.abs() * P::Real::EPSILON * Float::of(4.0);
    let margin = equation.offset * sign - (bound + rounding);
    margin >= P::Real::ZERO && margin.is_finite() && g.reach(y, &x.minus(y)).is_finite()
}
