//! A generator seen from either side.

use crate::generator::{Vector, check_finite};
use crate::{Convex, Coordinates, Error, Result};

/// A convex function on `P` and its conjugate, whichever of the two is F.
///
/// A solver with this bound runs on η as on θ with no [`Dual`](crate::Dual) around its generator. So
/// where one type serves as both coordinates, as in the C interface, it is compiled once.
pub trait Paired<P: Coordinates>: Convex<P> + Convex<P::Dual> {}

impl<P: Coordinates, G: Convex<P> + Convex<P::Dual>> Paired<P> for G {}

/// Checks that `x` is a point of the domain.
#[inline(never)]
pub fn check_point<P: Coordinates>(g: &impl Convex<P>, x: &P) -> Result<()> {
    check_finite(x.values())?;
    g.contains(x).then_some(()).ok_or(Error::OutsideDomain)
}

/// A computed point, unless rounding has taken it out of the domain.
#[inline(never)]
pub fn inside<P: Coordinates>(g: &impl Convex<P>, x: P) -> Result<P> {
    match x.is_finite() && g.contains(&x) {
        true => Ok(x),
        false => Err(Error::Unrepresentable),
    }
}

/// The same point in the other coordinates.
#[inline(never)]
pub fn convert<P: Coordinates>(g: &impl Paired<P>, x: &P) -> Result<P::Dual> {
    check_point(g, x)?;
    inside(g, g.gradient(x))
}
