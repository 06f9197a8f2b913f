//! Choices between lanes.

use super::{Lanes, keep_shape};

/// One truth value a lane.
pub trait Mask: Copy {
    /// Both.
    fn and(self, other: Self) -> Self;
    /// Either.
    fn or(self, other: Self) -> Self;
    /// The opposite.
    fn not(self) -> Self;
    /// Whether it holds in some lane.
    fn any(self) -> bool;

    /// Whether to compute what the lanes that hold need: if [`any`](Self::any) does, and always where
    /// asking costs more than it saves.
    #[inline(always)]
    fn may_hold(self) -> bool {
        self.any()
    }

    /// The value, if there is only one lane.
    #[inline(always)]
    fn decided(self) -> Option<bool> {
        None
    }

    /// The same mask, marked as seldom holding, so that a scalar's branch is laid out for that.
    #[inline(always)]
    fn rarely(self) -> Self {
        if self.decided() == Some(true) {
            cold();
            keep_shape();
        }
        self
    }
}

impl Mask for bool {
    inlined! {
        fn decided(self) -> Option<bool> { Some(self) }
        fn and(self, other: Self) -> Self { self && other }
        fn or(self, other: Self) -> Self { self || other }
        fn not(self) -> Self { !self }
        fn any(self) -> bool { self }
    }
}

/// `yes` where the mask holds and `no` elsewhere, for lanes or arrays of them. Vectors compute both
/// sides; a scalar computes only the one that it needs.
macro_rules! choose {
    ($mask:expr, $yes:expr, $no:expr $(,)?) => {{
        let mask = $mask;
        let single = $crate::math::Mask::decided(mask);
        let yes = if single == Some(false) {
            None
        } else {
            Some($yes)
        };
        match (yes, single) {
            (Some(yes), Some(true)) => yes,
            _ => $crate::math::Blend::or_where($no, mask, yes),
        }
    }};
}
pub(crate) use choose;

/// What [`choose!`] can choose between.
pub trait Blend<M>: Sized {
    /// `other`, if there is one, where the mask holds, and `self` elsewhere.
    fn or_where(self, mask: M, other: Option<Self>) -> Self;
}

impl<L: Lanes> Blend<L::Mask> for L {
    #[inline(always)]
    fn or_where(self, mask: L::Mask, other: Option<L>) -> L {
        match other {
            Some(other) => L::select(mask, other, self),
            None => self,
        }
    }
}

impl<L: Lanes, const N: usize> Blend<L::Mask> for [L; N] {
    #[inline(always)]
    fn or_where(mut self, mask: L::Mask, other: Option<Self>) -> Self {
        if let Some(other) = other {
            for i in 0..N {
                self[i] = L::select(mask, other[i], self[i]);
            }
        }
        self
    }
}

/// Marks the path that calls it as unlikely.
#[cold]
#[inline]
pub fn cold() {}
