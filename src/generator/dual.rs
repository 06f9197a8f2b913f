//! Duality as a type.

use super::convex::forward_convex;
use super::{Convex, Coordinates, Generator};

/// A generator with F and G, and so θ and η, exchanged.
///
/// Its points are the [`Eta`](super::Eta) of `G`. Each η construction is the θ one on this type:
/// its geodesics are the dual geodesics, its flats the η-flats, and its divergence B_G.
///
/// ```
/// use bregman::{Dual, Eta, Generator, Trinoulli, kl};
///
/// let (p, q) = (Eta::new([0.7, 0.2]), Eta::new([0.1, 0.3]));
/// let forward: f64 = Dual(Trinoulli).divergence(&p, &q)?;
/// assert!((forward - kl(&[0.7, 0.2, 0.1], &[0.1, 0.3, 0.6])?).abs() < 1e-14);
/// # Ok::<(), bregman::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dual<G>(pub G);

macro_rules! inner {
    ($self:ident, $method:ident $arguments:tt) => {
        $self.0.$method $arguments
    };
}

impl<P: Coordinates, G: Convex<P>> Convex<P> for Dual<G> {
    forward_convex!(
        #[inline]
        P,
        inner
    );
}

impl<P: Coordinates, G: Generator<P::Dual>> Generator<P> for Dual<G> {}
