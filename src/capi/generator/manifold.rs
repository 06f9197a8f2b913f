//! The built-in generators, chosen at run time.

use crate::generator::{Storage, forward_convex};
use crate::{
    Convex, Coordinates, Error, Eta, ExtendedKl, Float, Generator, ItakuraSaito, Multinoulli,
    Result, Theta,
};

/// A convex generator F, with the coordinates theta and eta = grad F(theta): a
/// `BREGMAN_MANIFOLD_*` constant. Points and vectors have `dimension` elements.
pub type bregman_manifold = u32;

/// The distributions on `dimension` + 1 classes: Bernoulli for dimension 1, trinoulli for 2.
/// F = ln(1 + sum exp(theta)). theta holds the log-odds of each class against the last, and eta
/// all the probabilities but the last. Probabilities are NOT theta: see
/// `bregman_probabilities_to_theta_f32`.
pub const BREGMAN_MANIFOLD_MULTINOULLI: bregman_manifold = 0;
/// Power spectra. F = -sum ln(theta) on theta > 0, and eta = -1/theta.
pub const BREGMAN_MANIFOLD_ITAKURA_SAITO: bregman_manifold = 1;
/// Positive measures. F = sum theta ln(theta) - theta on theta > 0, and eta = ln(theta).
pub const BREGMAN_MANIFOLD_EXTENDED_KL: bregman_manifold = 2;

/// The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the Bernoulli manifold.
pub const BREGMAN_BERNOULLI_DIMENSION: usize = 1;
/// The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the trinoulli manifold.
pub const BREGMAN_TRINOULLI_DIMENSION: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::capi) enum Manifold {
    Multinoulli,
    ItakuraSaito,
    ExtendedKl,
}

impl Manifold {
    #[inline(always)]
    pub fn new(manifold: bregman_manifold) -> Result<Self> {
        match manifold {
            BREGMAN_MANIFOLD_MULTINOULLI => Ok(Self::Multinoulli),
            BREGMAN_MANIFOLD_ITAKURA_SAITO => Ok(Self::ItakuraSaito),
            BREGMAN_MANIFOLD_EXTENDED_KL => Ok(Self::ExtendedKl),
            _ => Err(Error::UnknownConstant),
        }
    }
}

macro_rules! chosen {
    ($self:ident, $method:ident $arguments:tt) => {
        match $self {
            Manifold::Multinoulli => Multinoulli::<D>.$method $arguments,
            Manifold::ItakuraSaito => ItakuraSaito::<D>.$method $arguments,
            Manifold::ExtendedKl => ExtendedKl::<D>.$method $arguments,
        }
    };
}

impl<T: Float, const D: usize, S: Storage<T>> Convex<Theta<T, D, S>> for Manifold {
    forward_convex!(#[inline(never)] Theta<T, D, S>, chosen);
}

impl<T: Float, const D: usize, S: Storage<T>> Convex<Eta<T, D, S>> for Manifold {
    forward_convex!(#[inline(never)] Eta<T, D, S>, chosen);
}

impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for Manifold {}
