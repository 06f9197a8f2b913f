//! The weights nearest a prior that meet linear constraints.

use duplicate::duplicate_item;

use super::workspace::Workspace;
use crate::Error;
use crate::capi::pointer::status;
use crate::capi::status::bregman_status;
use crate::histogram::fit::{FIELDS, VECTORS, most_uniform, nearest, split, write_multipliers};
use crate::histogram::weights_workspace_length;
use crate::math::copy;

// The macro in macros.h.
const _: () = assert!(weights_workspace_length(1000, 1) == 5 + 17 * 1001);

/// The `n` weights x with the least extended KL(x : prior), among those with features * x = moments.
/// `features` is `count` rows of `n`. The total is free unless a row fixes it: for probabilities,
/// add a row of ones with a moment of 1. Constraints may be redundant, and zeros are ordinary in the
/// prior, the moments and the answer.
///
/// BREGMAN_ERROR_INFEASIBLE is a proof that no weights on the prior's bins meet the constraints.
/// Size the workspace with BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH. `out` may overlap the inputs.
#[duplicate_item(name Real; [bregman_closest_weights_f32] [f32]; [bregman_closest_weights_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    prior: *const Real,
    features: *const Real,
    moments: *const Real,
    count: usize,
    n: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Workspace::new(
            workspace,
            workspace_length,
            weights_workspace_length(count, n),
        )?;
        let (prior, features) = (space.input(prior, 1, n)?, space.input(features, count, n)?);
        let (moments, out) = (space.input(moments, 1, count)?, space.buffer(out, 1, n)?);
        let (rows, room) = split(space.cleared(), count, n)?;
        let x = nearest(prior, features, [moments, moments], rows, room)?;
        copy(x, out.write());
        Ok(())
    })
}

/// `bregman_closest_weights_f32` among the weights with lower <= features * x <= upper. Equal
/// bounds make an equation, and -INFINITY or INFINITY leaves a side open.
///
/// With the `count` `multipliers`, x = prior * exp(sum of multiplier * feature) wherever x is not 0.
/// One is positive if its lower bound binds, negative if its upper does, and otherwise 0. The
/// outputs may overlap the inputs.
#[duplicate_item(name Real; [bregman_closest_weights_within_f32] [f32]; [bregman_closest_weights_within_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    prior: *const Real,
    features: *const Real,
    lower: *const Real,
    upper: *const Real,
    count: usize,
    n: usize,
    out: *mut Real,
    multipliers: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Workspace::new(
            workspace,
            workspace_length,
            weights_workspace_length(count, n),
        )?;
        let (prior, features) = (space.input(prior, 1, n)?, space.input(features, count, n)?);
        let bounds = [space.input(lower, 1, count)?, space.input(upper, 1, count)?];
        let (out, multipliers) = (
            space.buffer(out, 1, n)?,
            space.buffer(multipliers, 1, count)?,
        );
        out.apart_from(&multipliers)?;
        let (rows, room) = split(space.cleared(), count, n)?;
        let x = nearest(prior, features, bounds, rows, room)?;
        write_multipliers(rows, multipliers.write())?;
        copy(x, out.write());
        Ok(())
    })
}

/// Up to this many moments, `bregman_maximum_entropy_f32` keeps its constraints on the stack: the
/// workspace of a projection is too short for them when there are few classes.
const FEW_MOMENTS: usize = 16;

/// The `dimension` + 1 probabilities of greatest entropy, among those that give each of `count`
/// features its mean in `moments`: the closest weights to a uniform prior, with a total of 1.
/// `features` is `count` rows of `dimension` + 1. The output may overlap the inputs.
///
/// Size the workspace with BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(count, dimension + 1). For up to
/// 16 moments, BREGMAN_WORKSPACE_LENGTH(dimension, count) is enough too.
#[duplicate_item(name Real; [bregman_maximum_entropy_f32] [f32]; [bregman_maximum_entropy_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    features: *const Real,
    moments: *const Real,
    count: usize,
    dimension: usize,
    probabilities: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        if dimension == 0 {
            return Err(Error::Empty);
        }
        let n = dimension.saturating_add(1);
        let needed = match count {
            ..=FEW_MOMENTS => n.saturating_mul(VECTORS + 1),
            _ => weights_workspace_length(count, n),
        };
        let space = Workspace::new(workspace, workspace_length, needed)?;
        let (features, moments) = (
            space.input(features, count, n)?,
            space.input(moments, 1, count)?,
        );
        let (out, mut few) = (
            space.buffer(probabilities, 1, n)?,
            [[0.0; FIELDS]; FEW_MOMENTS + 1],
        );
        let (rows, room) = match count {
            ..=FEW_MOMENTS => (&mut few[..], space.cleared()),
            _ => split(space.cleared(), count, n)?,
        };
        let x = most_uniform(features, moments, n, rows, room)?;
        copy(x, out.write());
        Ok(())
    })
}
