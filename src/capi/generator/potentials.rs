//! The potentials, divergences and Hessians.

use duplicate::duplicate_item;

use super::{Eta, Space, bregman_manifold};
use crate::capi::pointer::{disjoint, status};
use crate::capi::status::bregman_status;
use crate::generator::hessian_row;
use crate::{Coordinates, Dual, Error, Generator, Result};

/// BREGMAN_OK if `theta` is in the domain, and otherwise the cause.
#[duplicate_item(name Real; [bregman_check_theta_f32] [f32]; [bregman_check_theta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    dimension: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(manifold, dimension)?;
        space.manifold.check_theta(&space.theta(theta)?)
    })
}

/// BREGMAN_OK if `eta` is in the domain, and otherwise the cause.
#[duplicate_item(name Real; [bregman_check_eta_f32] [f32]; [bregman_check_eta_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta: *const Real,
    dimension: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(manifold, dimension)?;
        dual(&space).check_theta(&space.eta(eta)?)
    })
}

/// F(theta). The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_potential_f32] [f32]; [bregman_potential_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    dimension: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(manifold, dimension)?;
        space
            .output(out, 1)?
            .set([space.manifold.potential(&space.theta(theta)?)?])
    })
}

/// The conjugate G(eta). The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_dual_potential_f32] [f32]; [bregman_dual_potential_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta: *const Real,
    dimension: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::bare(manifold, dimension)?;
        space
            .output(out, 1)?
            .set([dual(&space).potential(&space.eta(eta)?)?])
    })
}

/// The Bregman divergence B_F(theta_1 : theta_2). On the multinoulli it is the REVERSE
/// KL(p_2 : p_1). The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_divergence_f32] [f32]; [bregman_divergence_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta_1: *const Real,
    theta_2: *const Real,
    dimension: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::for_gaps(manifold, dimension)?;
        let (a, b) = (space.theta(theta_1)?, space.theta(theta_2)?);
        space
            .output(out, 1)?
            .set([space.manifold.divergence(&a, &b)?])
    })
}

/// B_G(eta_1 : eta_2), which is B_F(theta_2 : theta_1). On the multinoulli it is KL(p_1 : p_2). The
/// output may overlap the inputs.
#[duplicate_item(name Real; [bregman_dual_divergence_f32] [f32]; [bregman_dual_divergence_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta_1: *const Real,
    eta_2: *const Real,
    dimension: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::for_gaps(manifold, dimension)?;
        let (a, b) = (space.eta(eta_1)?, space.eta(eta_2)?);
        space
            .output(out, 1)?
            .set([dual(&space).divergence(&a, &b)?])
    })
}

/// The Hessian of F at `theta` times `v`: the eta components of the vector with the theta
/// components `v`. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_metric_f32] [f32]; [bregman_metric_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    v: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let out = space.output(out, dimension)?;
        out.copy(
            &space
                .manifold
                .metric(&space.theta(theta)?, &space.theta(v)?)?,
        )
    })
}

/// The Hessian of G at `eta` times `v`: the theta components of the vector with the eta components
/// `v`. The output may overlap the inputs.
#[duplicate_item(name Real; [bregman_dual_metric_f32] [f32]; [bregman_dual_metric_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta: *const Real,
    v: *const Real,
    dimension: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        let out = space.output(out, dimension)?;
        out.copy(&dual(&space).metric(&space.eta(eta)?, &space.eta(v)?)?)
    })
}

/// The Hessian of F at `theta`: `dimension` rows of `dimension`, at most 2^24 elements in all. No
/// buffers may overlap.
#[duplicate_item(name Real; [bregman_hessian_f32] [f32]; [bregman_hessian_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    theta: *const Real,
    dimension: usize,
    matrix: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        hessian(&space, &space.manifold, &space.theta(theta)?, matrix)
    })
}

/// The Hessian of G at `eta`, which is the inverse of that of F. As `bregman_hessian_f32`
/// otherwise.
#[duplicate_item(name Real; [bregman_dual_hessian_f32] [f32]; [bregman_dual_hessian_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    manifold: bregman_manifold,
    eta: *const Real,
    dimension: usize,
    matrix: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let space = Space::new(manifold, dimension, 0, workspace, workspace_length)?;
        hessian(&space, &dual(&space), &space.eta(eta)?, matrix)
    })
}

/// Computes every row twice: to know that none overflows, and to write it.
unsafe fn hessian<T: super::Real, P: Coordinates<Real = T>>(
    space: &Space<T>,
    g: &impl Generator<P>,
    x: &P,
    matrix: *mut T,
) -> Result<()> {
    let n = x.values().len();
    let size = n
        .checked_mul(n)
        .filter(|&size| size <= crate::MAX_LENGTH)
        .ok_or(Error::TooLong)?;
    space.output(matrix, size)?;
    disjoint(matrix, size, x.values().as_ptr(), n)?;
    let gradient = g.theta_to_eta(x)?;
    (0..n).try_for_each(|i| hessian_row(g, x, &gradient, i).map(drop))?;
    // SAFETY: each row lies within the matrix.
    (0..n).try_for_each(|i| unsafe {
        space
            .output(matrix.add(i * n), n)?
            .copy(&hessian_row(g, x, &gradient, i)?)
    })
}

/// The manifold's dual, on [`Eta`] alone.
#[inline(always)]
fn dual<'s, T: super::Real>(space: &Space<T>) -> impl Generator<Eta<'s, T>> {
    Dual(space.manifold)
}
