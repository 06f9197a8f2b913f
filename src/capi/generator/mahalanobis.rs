//! The quadratic generator of a caller's matrix.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::slice;

use duplicate::duplicate_item;

use super::families::{Family, MAHALANOBIS};
use super::manifold::bregman_generator;
use super::{Eta, Real, Theta};
use crate::capi::buffers::Buffer;
use crate::capi::pointer::{answer, check};
use crate::capi::status::bregman_status;
use crate::generator::{Cholesky, Vector, by_cholesky};
use crate::geometry::engine::{check_distinct, foresight};
use crate::math::copy;
use crate::{Convex, Coordinates, Error, Generator, Result};

/// Makes `generator` the manifold of F = theta' Q theta / 2, for the functions of this precision and
/// dimension. Its divergence is half the squared Mahalanobis distance, with Q the inverse covariance.
///
/// `q` is symmetric and positive definite. It, `factor` and `workspace` each have `dimension` rows
/// of `dimension`, at most 2^24 elements, and no two buffers overlap. Only `factor` must outlive the
/// generator.
#[duplicate_item(
    name T methods;
    [bregman_mahalanobis_init_f32] [f32] [MAHALANOBIS.0];
    [bregman_mahalanobis_init_f64] [f64] [MAHALANOBIS.1];
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    generator: *mut bregman_generator,
    q: *const T,
    dimension: usize,
    factor: *mut T,
    workspace: *mut T,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule, and a buffer is written only once it is known to stand alone.
    unsafe {
        answer(generator, || {
            let size = dimension.saturating_mul(dimension);
            check(q, size)?;
            let (matrix, kept) = (Buffer::vector(q, size)?, Buffer::vector(factor, size)?);
            let work = Buffer::within(workspace, workspace_length, size)?;
            let object = Buffer::vector(generator, 1)?;
            work.apart_from(&matrix)?
                .apart_from(&kept)?
                .apart_from(&object)?;
            kept.apart_from(&matrix)?.apart_from(&object)?;
            matrix.apart_from(&object)?;
            workspace.write_bytes(0, size);
            Cholesky::factorise(matrix.read(), dimension, work.write())?;
            copy(work.read(), kept.write());
            Ok(bregman_generator::new(methods, factor.cast(), dimension))
        })
    }
}

/// The address of a factor, whose size the points tell.
pub(super) struct Quadratic<T>(*const c_void, PhantomData<T>);

impl<T: Real> Quadratic<T> {
    #[inline(always)]
    fn cholesky(&self, n: usize) -> Cholesky<'_, T> {
        // SAFETY: a point has the generator's dimension, or none.
        Cholesky(unsafe { slice::from_raw_parts(self.0.cast(), n * n) })
    }
}

impl<'s, T: Real> Convex<Theta<'s, T>> for Quadratic<T> {
    by_cholesky!(Theta<'s, T>);
}

impl<'s, T: Real> Convex<Eta<'s, T>> for Quadratic<T> {
    by_cholesky!(Eta<'s, T>);
}

impl<T: Real> Generator<Theta<'_, T>> for Quadratic<T> {}

impl<T: Real> Family<T> for Quadratic<T> {
    unsafe fn new(data: *const c_void) -> Self {
        Self(data, PhantomData)
    }

    fn foresee_eta(&self, theta: &Theta<T>) -> Result<()> {
        let n = theta.values().len();
        foresight::linear(self.cholesky(n).traces(n)[0], n, theta.magnitude())
    }

    fn foresee_theta(&self, eta: &Eta<T>) -> Result<()> {
        let n = eta.values().len();
        foresight::linear(self.cholesky(n).traces(n)[1], n, eta.magnitude())
    }

    fn foresee_normal<'s>(&self, p: &Theta<'s, T>, q: &Theta<'s, T>) -> Result<()> {
        check_distinct(self, p, q)?;
        let n = q.values().len();
        foresight::linear_normal(self.cholesky(n).traces(n), p.values(), q.values())
    }

    /// The metric is constant, so the geodesic is straight.
    fn distance<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        let distance = self.divergence(a, b)?.sqrt() * T::of(core::f64::consts::SQRT_2);
        distance
            .is_finite()
            .then_some(distance)
            .ok_or(Error::Unrepresentable)
    }
}
