//! The bins of two power spectra: ordinary, empty on both sides, or extreme.

use crate::math::{Lanes, Mask, choose, cold};

/// If every lane is empty on both sides or has both within the bounds: the bin, with 1 and 1 for the
/// empty lanes, and which those are, if any.
#[inline(always)]
pub fn ordinary<L: Lanes>(p: L, q: L, [low, high]: [L; 2]) -> Option<([L; 2], Option<L::Mask>)> {
    let outside = p.outside(low, high).or(q.outside(low, high)).rarely();
    if !outside.any() {
        return Some(([p, q], None));
    }
    cold();
    if outside.and(is_empty(p, q).not()).any() {
        return None;
    }
    Some((choose!(outside, [L::of(1.0); 2], [p, q]), Some(outside)))
}

/// Whether the bin is 0 on both sides.
#[inline(always)]
pub fn is_empty<L: Lanes>(p: L, q: L) -> L::Mask {
    p.eq(L::of(0.0)).and(q.eq(L::of(0.0)))
}

/// A term that is 0 for a bin that is empty on both sides, `positive` for one that is positive and
/// finite on both, and otherwise +∞.
macro_rules! on_powers {
    ($p:expr, $q:expr, $positive:expr) => {
        choose!(
            $p.is_positive().and($q.is_positive()),
            $positive,
            L::select(
                super::powers::is_empty($p, $q),
                L::of(0.0),
                L::splat(T::INFINITY)
            )
        )
    };
}
pub(super) use on_powers;
