//! The Bregman projection on an intersection of flats.

use super::equations::{Rows, residual};
use super::newton::Newton;
use super::paired::{convert, inside};
use super::system::{Care, System, with_flats, with_rows};
#[cfg(feature = "capi")]
use super::{Connection, equations::check_row, equations::worst};
use super::{Flat, Paired, tolerance};
use crate::generator::Entries;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The point x of the flats' intersection with the least B_F(x : y).
///
/// On [`Dual`](crate::Dual) it is the point of η-flats with the least B_F(y : x). Flats may be
/// redundant.
///
/// # Errors
///
/// - [`Error::ParallelFlats`]: a combination of the equations has no normal left, and an offset that
///   rounding cannot explain.
/// - [`Error::Infeasible`]: a combination of them is met by no point of the domain, rounding allowed
///   for.
/// - [`Error::Unrepresentable`]: the projection underflows to the boundary.
/// - [`Error::NoConvergence`]: neither a solution nor one of those proofs was found.
/// - `y` is outside the domain, or there are more than 256 flats.
#[inline]
pub fn project<P: Coordinates>(g: &impl Generator<P>, y: &P, flats: &[Flat<P>]) -> Result<P> {
    with_flats(flats, |system| inside(g, solve(g, y, system)?.0))
}

/// The projection of y on at most `K` flats of either kind, from θ to θ.
#[cfg(feature = "capi")]
#[inline(always)]
pub fn project_rows<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    connection: Connection,
    y: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<P> {
    rows.clone().try_for_each(check_row)?;
    match connection {
        Connection::Primal => {
            with_rows::<_, _, K>(rows, |system| inside(g, solve(g, y, system)?.0))
        }
        Connection::Dual => with_rows::<P::Dual, _, K>(rows, |system| {
            let (eta, theta) = solve::<P::Dual>(g, &convert(g, y)?, system)?;
            // θ is the variable of that search, unless η has gone where it cannot follow.
            confirmed(g, theta, system)
                .or_else(|_| confirmed(g, g.gradient(&inside(g, eta)?), system))
        }),
    }
}

/// The θ of a solution that was found in η, unless the conversion has moved it off the η-flats.
#[cfg(feature = "capi")]
#[inline(never)]
pub fn confirmed<P: Coordinates>(
    g: &impl Paired<P>,
    theta: P,
    system: &System<P::Dual>,
) -> Result<P> {
    let theta = inside(g, theta)?;
    (worst(system.rows, &g.gradient(&theta)) <= tolerance())
        .then_some(theta)
        .ok_or(Error::Unrepresentable)
}

/// [`solve`] for at most `K` rows.
#[inline(always)]
pub fn projection<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    y: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, P::Dual)> {
    with_rows::<_, _, K>(rows, |system| solve(g, y, system))
}

/// The projection in both coordinates, either of which may have underflowed to the boundary.
#[inline(never)]
pub fn solve<P: Coordinates>(
    g: &impl Paired<P>,
    y: &P,
    system: &mut System<P>,
) -> Result<(P, P::Dual)> {
    let start = &convert(g, y)?;
    let (x, eta) = (y.clone(), start.clone());
    let mut newton = Newton {
        g,
        y,
        start,
        x,
        eta,
    };
    system.rank = system.rows.len();
    let (mut care, mut urgent, mut misfit) = (Care::Plain, 0, P::Real::ZERO);
    // A misfit of 1 is 2ε of the offsets that were combined.
    let gross = tolerance::<P::Real>() / (P::Real::EPSILON * Float::of(4.0));
    let failure = loop {
        match newton.run(system, care) {
            Ok(()) => {
                let unmet = |&row: &_| !residual(row, &newton.x).is_small();
                let Some(unmet) = system.rows.iter().position(unmet) else {
                    return Ok((newton.x, newton.eta.standard()));
                };
                // A small row that follows from large ones inherits their errors. In use, it leaves
                // them to a larger one.
                if misfit > gross || urgent >= system.rank.min(system.rows.len()) {
                    break Error::Unrepresentable;
                }
                system.rows.swap(urgent, unmet);
                urgent += 1;
            }
            Err(Error::NoConvergence) if care == Care::Plain => care = Care::Reduced,
            Err(Error::NoConvergence) if care == Care::Reduced => {
                (care, newton.x, newton.eta) = (Care::Lenient, y.clone(), start.clone());
            }
            Err(error) => break error,
        }
        misfit = system.select(y, urgent);
    };
    Err(match failure {
        Error::Unrepresentable if misfit > Float::of(16.0) => Error::ParallelFlats,
        _ if misfit > gross => Error::ParallelFlats,
        _ => failure,
    })
}
