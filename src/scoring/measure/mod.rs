//! The divergences that codebooks search by and that centroids minimise.
//!
//! Each measure's mathematics is one implementation of [`Rules`], in a file of its own.

pub(crate) mod extended_kl;
mod features;
pub(crate) mod gain_invariant;
pub(crate) mod generator;
pub(crate) mod itakura_saito;
pub(crate) mod kl;
mod means;
mod rules;
mod separation;
mod survey;

pub use generator::{OnEta, OnTheta};
pub(crate) use means::Mean;
pub(crate) use rules::{QueryTerms, Rules, Summary, Transformed};

use crate::Float;

/// A divergence between a query and a reference: D(query : reference), or the reverse.
///
/// For the divergence of a generator, see [`OnTheta`] and [`OnEta`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Measure {
    /// [`kl`](crate::kl)`(query, reference)`.
    Kl,
    /// [`itakura_saito`](crate::itakura_saito)`(query, reference)`.
    ItakuraSaito,
    /// [`extended_kl`](crate::extended_kl)`(query, reference)`.
    ExtendedKl,
    /// [`kl`](crate::kl)`(reference, query)`.
    ReverseKl,
    /// [`itakura_saito`](crate::itakura_saito)`(reference, query)`.
    ReverseItakuraSaito,
    /// [`extended_kl`](crate::extended_kl)`(reference, query)`.
    ReverseExtendedKl,
    /// [`gain_invariant_itakura_saito`](crate::gain_invariant_itakura_saito)`(query, reference)`.
    GainInvariantItakuraSaito,
}

impl Measure {
    #[inline(always)]
    pub(crate) const fn rules<'a, T: Float>(self) -> &'a dyn Rules<T> {
        match self {
            Self::Kl => &kl::Forward,
            Self::ItakuraSaito => &itakura_saito::Forward,
            Self::ExtendedKl => &extended_kl::Forward,
            Self::ReverseKl => &kl::Reverse,
            Self::ReverseItakuraSaito => &itakura_saito::Reverse,
            Self::ReverseExtendedKl => &extended_kl::Reverse,
            Self::GainInvariantItakuraSaito => &gain_invariant::Forward,
        }
    }
}

/// A measure on arrays of `N` numbers: a [`Measure`], or a generator in [`OnTheta`] or [`OnEta`].
///
/// The trait is sealed. To bring a divergence of your own, implement
/// [`Generator`](crate::Generator).
pub trait AsMeasure<T: Float, const N: usize> {
    #[doc(hidden)]
    fn with_rules<R>(&self, call: impl FnOnce(&dyn Rules<T>) -> R) -> R;
}

impl<T: Float, const N: usize> AsMeasure<T, N> for Measure {
    #[inline(always)]
    fn with_rules<R>(&self, call: impl FnOnce(&dyn Rules<T>) -> R) -> R {
        call(self.rules())
    }
}
