//! The bins that a quick pass takes, and the ways to tell them from the rest.

use super::{Float, Lanes, Mask, cold};

/// The bins that a pass can take. NaN and +∞ may always reach it.
#[derive(Clone, Copy)]
pub enum Admits<T> {
    /// All.
    Any,
    /// p ≥ 0.
    Left,
    /// p ≥ 0 and q ≥ 0.
    Both,
    /// p ≥ 0, and q at least this. A bin that is empty on both sides is left out.
    Reference(T),
    /// Both at least this. A bin that is empty on both sides is left out.
    Powers(T),
}

impl<T: Float> Admits<T> {
    /// The least p and q, where they have one.
    #[inline(always)]
    fn bounds<L: Lanes<Scalar = T>>(self) -> [Option<L>; 2] {
        let zero = Some(L::of(0.0));
        match self {
            Self::Any => [None, None],
            Self::Left => [zero, None],
            Self::Both => [zero, zero],
            Self::Powers(least) => [Some(L::splat(least)); 2],
            Self::Reference(least) => [zero, Some(L::splat(least))],
        }
    }

    /// Negative if a lane is in doubt: [`below`](Lanes::below) its bound, as a −0 may be.
    #[inline(always)]
    pub(super) fn doubt<L: Lanes<Scalar = T>>(self, p: L, q: L) -> i32 {
        match self.bounds() {
            [Some(a), Some(b)] => p.sign_if_below(a) | q.sign_if_below(b),
            [Some(a), None] => p.sign_if_below(a),
            _ => 0,
        }
    }

    /// The least of `so_far` and a number that is in doubt, as both sides of a bin, if this bin is.
    #[inline(always)]
    pub(super) fn lowest<L: Lanes<Scalar = T>>(self, p: L, q: L, so_far: L) -> L {
        match self {
            Self::Any => so_far,
            Self::Left => so_far.min_by_bits(p),
            Self::Both | Self::Powers(_) => so_far.min_by_bits(p).min_by_bits(q),
            Self::Reference(least) => so_far.min_by_bits(q).min_by_bits(p.raised(L::splat(least))),
        }
    }

    /// The lanes to leave out: those given, and the empty ones. `None` if another is refused.
    #[inline(always)]
    pub fn screen<L: Lanes<Scalar = T>>(self, p: L, q: L, skipped: L::Mask) -> Option<L::Mask> {
        let (p_low, q_low) = match self.bounds() {
            [Some(a), Some(b)] => (p.below(a), q.below(b)),
            [Some(a), None] => (p.below(a), L::first(0)),
            _ => return Some(skipped),
        };
        if !p_low.or(q_low).any() {
            return Some(skipped);
        }
        cold();
        let [p_negative, q_negative] = [p_low.and(p.is_zero().not()), q_low.and(q.is_zero().not())];
        let (refused, skipped) = match self {
            Self::Reference(_) => (
                p_negative.or(q_low),
                skipped.or(p.is_zero().and(q.is_zero())),
            ),
            Self::Powers(_) => (p_low.or(q_low), skipped.or(p.is_zero().and(q.is_zero()))),
            _ => (p_negative.or(q_negative), skipped),
        };
        (!refused.and(skipped.not()).any()).then_some(skipped)
    }
}
