//! Roots of the two Pythagorean equations that only rounding makes, and those that it hides.
//!
//! The equations are (η_p − η_q)·(θ_r − θ_q) = 0 and its dual.

use super::Paired;
use crate::generator::{Entries, Vector};
use crate::math::keep_shape;
use crate::{Coordinates, Float};

/// The sum of the magnitudes of a pairing's terms.
#[inline(never)]
pub fn terms<P: Coordinates>(a: &P, b: &P::Dual) -> P::Real {
    let last = (a.implied() * b.implied()).abs();
    a.values()
        .iter()
        .zip(b.values())
        .fold(last, |sum, (&a, &b)| {
            keep_shape();
            sum + (a * b).abs()
        })
}

/// Whether the rounding of p and q could send the root r to infinity or to the boundary. `change` is
/// η_p − η_q.
#[inline(never)]
pub fn is_spurious<P: Coordinates>(
    g: &impl Paired<P>,
    [p, q, r]: [&P; 3],
    eta_q: &P::Dual,
    change: &P::Dual,
) -> bool {
    let eta_r = g.gradient(r);
    if hangs_on_rounding(g, (r, &eta_r), g.chord(r, q), eta_q, change.clone()) {
        return true;
    }
    let chord = g.gradient_change(q, eta_q, r);
    hangs_on_rounding::<P::Dual>(g, (&eta_r, r), chord, q, g.chord(q, p))
}

/// For the equation normal·chord = 0 at the root `x`, where the normal is a difference from `base`.
#[inline(never)]
fn hangs_on_rounding<P: Coordinates>(
    g: &impl Paired<P>,
    (x, dual): (&P, &P::Dual),
    chord: P,
    base: &P::Dual,
    normal: P::Dual,
) -> bool {
    let size = terms(&chord, &normal);
    let doubt = (terms(&chord, base) + size) * P::Real::EPSILON * Float::of(8.0);
    drop(chord);
    // Moving the flat by its doubt moves the root by doubt/square times this vector.
    let normal = g.align(dual, normal);
    let moved = g.curvature(dual, x, &normal);
    let square = moved.pair(&normal);
    let ahead = g.reach(x, &moved);
    let room = ahead.min(g.reach(x, &moved.times(-P::Real::ONE)));
    !(doubt < size && doubt < room * square)
}

/// Whether a root may have been missed by a walk from q that ended at `r` with
/// (θ_p − θ_q)·(η − η_q) still of this `sign`. `change` is η_p − η_q.
///
/// The walk may have strayed from the θ-flat, whose slope can be beyond the type. Or it ended at the
/// boundary, where η runs off to infinity, with that product heading for 0.
#[inline(never)]
pub fn may_be_hidden<P: Coordinates>(
    g: &impl Paired<P>,
    [p, q, r]: [&P; 3],
    eta_q: &P::Dual,
    change: &P::Dual,
    sign: P::Real,
) -> bool {
    let back = g.chord(r, q);
    let doubt = (terms(&back, eta_q) + terms(q, change)) * P::Real::EPSILON * Float::of(8.0);
    let strayed = back.pair(change).abs() > terms(&back, change) * Float::of(0.25) + doubt;
    let onward = back.times(-P::Real::ONE);
    let (room, slope) = (g.reach(r, &onward), g.curvature(r, &g.gradient(r), &onward));
    strayed || (room.is_finite() && g.chord(q, p).pair(&slope) * sign < P::Real::ZERO)
}
