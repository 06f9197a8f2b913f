//! The point where both dual Pythagorean theorems hold.

use super::Tangent;
use super::basis::Basis;
use super::geodesic::check_distinct;
use super::polish::polish;
use super::root::{Walk, walk};
use super::two_right_angles::Corner;
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

/// A point r ≠ q with both B_F(p : r) = B_F(p : q) + B_F(q : r) and
/// B_F(r : p) = B_F(r : q) + B_F(q : p).
///
/// So (θ_p − θ_q)·(η_r − η_q) = 0 and (η_p − η_q)·(θ_r − θ_q) = 0: an η-flat meets a θ-flat. In
/// dimension 2 they meet at most once more than at q. Above it they meet in a surface through q,
/// and r is a point of it no farther from q, roughly, than p is.
///
/// # Errors
///
/// - [`Error::NoSolution`]: the flats meet only at q.
/// - [`Error::Unrepresentable`]: no point of this precision meets both equations.
/// - A point is outside the domain, or p = q.
pub fn both_pythagoras<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    check_distinct(g, p, q)?;
    if q.values().len() == 1 {
        return Err(Error::NoSolution);
    }
    let corner = Corner::new(g, q, p)?;
    let dual = Tangent::dual_edge(g, q, &corner.eta, p);
    let (length, dual_length) = (corner.edge.length()?, dual.length()?);
    let first = |r: &P| corner.cosine_with(&Tangent::dual_edge(g, q, &corner.eta, r));
    let second = |r: &P| dual.cosine(dual_length, &Tangent::primal_edge(g, q, &corner.eta, r));
    let settle = |r: P| polish(g, r, |r| [first(r), second(r)]);

    // Within the θ-flat, the first cosine grows fastest along `across`.
    let mut basis = Basis::<P, _, 2>::new(g, q, &corner.eta);
    basis
        .push(dual.eta.clone(), P::Real::ZERO)
        .ok_or(Error::Unrepresentable)?;
    let (across, gap) = basis.along(corner.edge.eta.clone());
    let sine = gap / length;
    let seek = |from: P, value: P::Real, sign: P::Real, step: P::Real| {
        let flip = if value < P::Real::ZERO {
            P::Real::ONE
        } else {
            -P::Real::ONE
        };
        match walk(
            g,
            (from, flip * value),
            &across.clone().map(|x| x * sign),
            step,
            |r| flip * first(r),
        ) {
            Walk::Crossed((r, _)) => settle(r),
            Walk::Ended(_) => Err(Error::NoSolution),
        }
    };
    let reach = length.min(dual_length);
    let tangent = sine <= P::Real::EPSILON * Float::of(8.0);
    if q.values().len() == 2 && !tangent {
        let from_q = |sign| seek(q.clone(), sign * sine, sign, reach);
        return from_q(P::Real::ONE).or_else(|error| match error {
            Error::NoSolution => from_q(-P::Real::ONE),
            _ => Err(error),
        });
    }

    // Step along both flats, then back across to the curved one.
    if !tangent {
        basis
            .push(corner.edge.eta.clone(), P::Real::ZERO)
            .ok_or(Error::Unrepresentable)?;
    }
    let direction = basis.direction().ok_or(Error::Unrepresentable)?;
    drop(basis);
    let mut step = reach.min(g.reach(q, &direction) * Float::of(0.5));
    for _ in 0..12 {
        let r = q.stepped(step, &direction);
        let value = first(&r);
        let sign = if value < P::Real::ZERO {
            P::Real::ONE
        } else {
            -P::Real::ONE
        };
        let found = match tangent || value.abs() <= super::goal() {
            true => settle(r),
            false => seek(r, value, sign, step * value.abs() / sine),
        };
        if found.is_ok() || tangent {
            return found.map_err(|_| Error::NoSolution);
        }
        step *= Float::of(0.25);
    }
    Err(Error::Unrepresentable)
}
