//! Duality as a type.

use super::{Convex, Coordinates, Frame, Generator};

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

/// Implements every method of [`Convex`] for a wrapper, by calling it on `$inner`.
macro_rules! forward {
    ($wrapper:ty, |$self:ident| $inner:expr) => {
        impl<P: Coordinates, G: Convex<P>> Convex<P> for $wrapper {
            forward! { @each $self $inner;
                contains(x: &P) -> bool;
                value(x: &P) -> P::Real;
                gradient(x: &P) -> P::Dual;
                curvature(x: &P, gradient: &P::Dual, v: &P) -> P::Dual;
                gap(a: &P, b: &P) -> P::Real;
                reach(x: &P, v: &P) -> P::Real;
                gradient_change(from: &P, gradient: &P::Dual, to: &P) -> P::Dual;
                admits_three_right_angles(x: &P) -> bool;
                chord(from: &P, to: &P) -> P;
                align(x: &P, v: P) -> P;
                normal(from: &P, to: &P) -> P::Dual;
                raised(x: &P, anchor: &P, share: P::Real) -> Option<P>;
                is_ordinary(x: &P) -> bool;
                frame(x: &P, ordinary: bool) -> Option<Frame<P::Real>>;
            }
        }
    };
    (@each $self:ident $inner:expr; $($method:ident($($name:ident: $type:ty),*) -> $output:ty;)*) => {
        $(#[inline(always)]
        fn $method(&$self, $($name: $type),*) -> $output {
            G::$method($inner, $($name),*)
        })*
    };
}

forward!(Dual<G>, |self| &self.0);
impl<P: Coordinates, G: Generator<P::Dual>> Generator<P> for Dual<G> {}

// A generator that is not `Copy` can be lent: `Dual(&g)`.
forward!(&G, |self| self);
impl<P: Coordinates, G: Generator<P>> Generator<P> for &G {}
