//! Which divergence a search or a centroid uses, and in which direction.

use super::rows::Rows;
use crate::divergence::check_weights;
use crate::math::{self, Float, Lanes, Mask, Pass, choose, huge, tiny};
use crate::{Error, Result, extended_kl, itakura_saito, kl};

/// A divergence between a query and a reference: D(query : reference), or the reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Measure {
    /// [`kl`]`(query, reference)`.
    Kl,
    /// [`itakura_saito`]`(query, reference)`.
    ItakuraSaito,
    /// [`extended_kl`]`(query, reference)`.
    ExtendedKl,
    /// [`kl`]`(reference, query)`.
    ReverseKl,
    /// [`itakura_saito`]`(reference, query)`.
    ReverseItakuraSaito,
    /// [`extended_kl`]`(reference, query)`.
    ReverseExtendedKl,
}

impl Measure {
    #[inline]
    pub(super) fn divergence<T: Float>(self, query: &[T], reference: &[T]) -> Result<T> {
        let (p, q) = if self.is_reverse() {
            (reference, query)
        } else {
            (query, reference)
        };
        match self {
            Self::Kl | Self::ReverseKl => kl(p, q),
            Self::ItakuraSaito | Self::ReverseItakuraSaito => itakura_saito(p, q),
            Self::ExtendedKl | Self::ReverseExtendedKl => extended_kl(p, q),
        }
    }

    pub(super) fn is_reverse(self) -> bool {
        matches!(
            self,
            Self::ReverseKl | Self::ReverseItakuraSaito | Self::ReverseExtendedKl
        )
    }

    pub(super) fn normalises(self) -> bool {
        matches!(self, Self::Kl | Self::ReverseKl)
    }

    pub(super) fn is_itakura_saito(self) -> bool {
        matches!(self, Self::ItakuraSaito | Self::ReverseItakuraSaito)
    }

    pub(super) fn check_each<T: Float>(self, rows: Rows<T>) -> Result<()> {
        rows.iter()
            .try_for_each(|row| self.survey(row, rows.width()).map(drop))
    }

    /// Checks that `x` has `n` bins and is valid on either side of this measure.
    #[inline(never)]
    pub(super) fn survey<T: Float>(self, x: &[T], n: usize) -> Result<Survey<T>> {
        if x.len() != n {
            return Err(Error::LengthMismatch);
        }
        let [total, extremes] = math::sum(TotalAndExtremes, x, x);
        let has_extremes = extremes > T::ZERO;
        if has_extremes {
            check_weights(x)?;
        }
        if total == T::ZERO && self.normalises() {
            return Err(Error::AllZero);
        }
        Ok(Survey {
            total,
            has_extremes,
        })
    }
}

/// What one pass finds out about a valid vector.
pub(super) struct Survey<T> {
    /// The sum, which is not finite if it overflowed.
    pub total: T,
    /// Whether a bin that is not empty lies outside [`tiny`] to [`huge`].
    pub has_extremes: bool,
}

#[derive(Clone, Copy)]
struct TotalAndExtremes;

impl<T: Float> Pass<T, 2> for TotalAndExtremes {
    const UNROLL: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 2] {
        let (zero, unusual) = (L::of(0.0), x.outside(tiny(), huge()).rarely());
        [
            x,
            choose!(unusual, L::select(x.eq(zero), zero, L::of(1.0)), zero),
        ]
    }
}
