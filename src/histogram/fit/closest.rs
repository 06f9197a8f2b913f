//! The fits to dense constraints.

use super::constraint::{Constraint, FIELDS, MULTIPLIER};
use super::dense::Dense;
use super::rolled;
use super::solver::Solver;
use super::weights::{VECTORS, Weights};
use crate::divergence::check_weights;
use crate::error::check_lengths;
use crate::generator::check_finite;
use crate::math::{Float, Sum, copy, keep_shape};
use crate::{Error, Result};

/// The elements of workspace that [`closest_weights`], [`closest_weights_within`] and
/// [`maximum_entropy`] need for `count` constraints on `n` bins.
pub const fn weights_workspace_length(count: usize, n: usize) -> usize {
    let rows = count.saturating_add(1).saturating_mul(FIELDS);
    n.saturating_mul(VECTORS + 1).saturating_add(rows)
}

/// Writes to `out` the weights x with the least [`extended_kl`](crate::extended_kl)`(x, prior)`, among
/// those with `features` · x = `moments`.
///
/// `features` has a row for each moment, end to end. The total is free unless a row fixes it: for
/// probabilities, add a row of ones with a moment of 1. Constraints may be redundant, and zeros are
/// ordinary in the prior, the moments and the answer. [The manual](crate::histogram#fitting) says how
/// closely they are met.
///
/// # Errors
///
/// A slice is empty, too long or of the wrong length; a number is not finite, or a weight is
/// negative; the workspace is shorter than [`weights_workspace_length`]; no weights on the prior's
/// bins meet the constraints ([`Error::Infeasible`], which is proved); or the type is too coarse to
/// find them ([`Error::NoConvergence`]) or hold them ([`Error::Unrepresentable`]).
pub fn closest_weights<T: Float>(
    prior: &[T],
    features: &[T],
    moments: &[T],
    out: &mut [T],
    workspace: &mut [T],
) -> Result<()> {
    closest_weights_within(prior, features, moments, moments, out, None, workspace)
}

/// [`closest_weights`] among those with `lower` ≤ `features` · x ≤ `upper`. Equal bounds make an
/// equation, and −∞ or +∞ leaves a side open.
///
/// If asked, it writes the `multipliers` λ, for which x = prior · exp(featuresᵀλ) wherever x is not 0.
/// One is positive if its lower bound binds, negative if its upper does, and otherwise 0. Where the
/// constraints force a weight to 0 the true multipliers are infinite, and these are only large.
///
/// # Errors
///
/// As [`closest_weights`]. A lower bound above its upper is [`Error::Infeasible`].
pub fn closest_weights_within<T: Float>(
    prior: &[T],
    features: &[T],
    lower: &[T],
    upper: &[T],
    out: &mut [T],
    multipliers: Option<&mut [T]>,
    workspace: &mut [T],
) -> Result<()> {
    check_lengths(prior, out)?;
    check_lengths(lower, multipliers.as_deref().unwrap_or(lower))?;
    let (rows, room) = split(workspace, lower.len(), prior.len())?;
    let x = nearest(prior, features, [lower, upper], rows, room)?;
    write_multipliers(rows, multipliers.unwrap_or_default())?;
    copy(x, out);
    Ok(())
}

/// Writes to `out` the probabilities of greatest entropy, among those that give each row of
/// `features` its mean in `moments`: [`closest_weights`] to a uniform prior, with a total of 1.
///
/// # Errors
///
/// As [`closest_weights`].
pub fn maximum_entropy<T: Float>(
    features: &[T],
    moments: &[T],
    out: &mut [T],
    workspace: &mut [T],
) -> Result<()> {
    let (rows, room) = split(workspace, moments.len(), out.len())?;
    copy(most_uniform(features, moments, out.len(), rows, room)?, out);
    Ok(())
}

/// A workspace as one more than `count` constraints, and room for the bins.
pub fn split<T>(
    workspace: &mut [T],
    count: usize,
    n: usize,
) -> Result<(&mut [Constraint<T>], &mut [T])> {
    let workspace = workspace.get_mut(..weights_workspace_length(count, n));
    let parts = workspace.and_then(|all| all.split_at_mut_checked((count + 1) * FIELDS));
    let (rows, room) = parts.ok_or(Error::BufferTooSmall)?;
    Ok((rows.as_chunks_mut().0, room))
}

/// The closest weights, in the `room`. The rows are left with their multipliers.
pub fn nearest<'a, T: Float>(
    prior: &[T],
    features: &[T],
    [lower, upper]: [&[T]; 2],
    rows: &mut [Constraint<T>],
    room: &'a mut [T],
) -> Result<&'a [T]> {
    check_weights(prior)?;
    let n = prior.len();
    let dense = Dense {
        features,
        lower,
        upper,
        n,
        ones: &[],
    };
    Ok(solve(dense, rows, Weights::new(prior, room)?)?)
}

/// Writes the first multipliers, unless one has overflowed.
pub fn write_multipliers<T: Float>(rows: &[Constraint<T>], out: &mut [T]) -> Result<()> {
    let multipliers = rolled(rows.iter())
        .take(out.len())
        .map(|row| row[MULTIPLIER]);
    if !multipliers.clone().all(T::is_finite) {
        return Err(Error::Unrepresentable);
    }
    out.iter_mut()
        .zip(multipliers)
        .for_each(|(out, multiplier)| *out = multiplier);
    Ok(())
}

/// The `n` probabilities of greatest entropy, in the `room`, which holds one vector more than
/// [`VECTORS`]. There is one more row than moments.
pub fn most_uniform<'a, T: Float>(
    features: &[T],
    moments: &[T],
    n: usize,
    rows: &mut [Constraint<T>],
    room: &'a mut [T],
) -> Result<&'a [T]> {
    let (ones, room) = room.split_at_mut_checked(n).ok_or(Error::BufferTooSmall)?;
    ones.fill(T::ONE);
    check_lengths(ones, ones)?;
    let dense = Dense {
        features,
        lower: moments,
        upper: moments,
        n,
        ones,
    };
    let x = solve(dense, rows, Weights::new(ones, room)?)?;
    // The total is met only to the tolerance, which could leave a probability above 1.
    let total = Sum::of(x.iter().copied());
    rolled(x.iter_mut()).for_each(|x| *x /= total);
    Ok(x)
}

#[inline(never)]
fn solve<'a, T: Float>(
    mut dense: Dense<T>,
    rows: &mut [Constraint<T>],
    mut weights: Weights<'_, 'a, T>,
) -> Result<&'a mut [T]> {
    check(dense)?;
    let rows = rows.get_mut(..dense.count()).ok_or(Error::BufferTooSmall)?;
    dense.centre(rows, &mut weights)?;
    let solver = Solver {
        matrix: &mut dense,
        rows,
        weights: &mut weights,
    };
    solver.solve()?;
    Dense::restore_multipliers(rows);
    weights.finish()
}

fn check<T: Float>(dense: Dense<T>) -> Result<()> {
    check_lengths(dense.lower, dense.upper)?;
    if dense.lower.len().checked_mul(dense.n) != Some(dense.features.len()) {
        return Err(Error::LengthMismatch);
    }
    check_finite(dense.features)?;
    let mut outcome = Ok(());
    for (&lower, &upper) in dense.lower.iter().zip(dense.upper) {
        keep_shape();
        match () {
            () if lower.is_nan() || upper.is_nan() => return Err(Error::NotANumber),
            () if lower > T::MAX || upper < -T::MAX => return Err(Error::Infinite),
            () if lower > upper => outcome = Err(Error::Infeasible),
            () => {}
        }
    }
    outcome
}
