//! The measure of a manifold.

use core::ffi::c_void;
use core::slice;

use duplicate::duplicate_item;

use super::measure::{bregman_measure, bregman_measure_table};
use crate::capi::buffers::Buffer;
use crate::capi::connection::{BREGMAN_CONNECTION_PRIMAL, bregman_connection, connection};
use crate::capi::generator::{
    Eta, Space, Theta, bregman_eta_to_theta_f32, bregman_eta_to_theta_f64, bregman_manifold,
    bregman_theta_to_eta_f32, bregman_theta_to_eta_f64,
};
use crate::capi::pointer::answer;
use crate::capi::status::{BREGMAN_OK, bregman_status};
use crate::scoring::measure::generator::{Generated, Surface};
use crate::{Convex, Error, Generator, Result};

/// What the measure of a manifold is kept in. Only the library writes the fields.
#[duplicate_item(name Real; [bregman_manifold_measure_f32] [f32]; [bregman_manifold_measure_f64] [f64])]
#[repr(C)]
pub struct name {
    /// The measure's functions.
    table: [*const c_void; 4],
    /// The generator.
    manifold: bregman_manifold,
    /// The elements of a point.
    dimension: usize,
    /// The caller's storage.
    storage: *mut Real,
    /// The coordinates.
    connection: bregman_connection,
}

const _: () = assert!(size_of::<bregman_measure_table>() == size_of::<[*const c_void; 4]>());

/// Makes `measure` the divergence of a manifold, which may be one of yours. With the primal
/// connection it is B_F(query : reference), on vectors of theta. With the dual it is
/// B_G(query : reference), on vectors of eta, which is the reverse. A centroid is their mean.
///
/// `holder`, `manifold` and `storage`, which has at least `dimension` elements, must stay where they
/// are while the measure is in use. Searches only read them; a call that prepares references, k-means
/// included, writes `storage`, so only one may run at a time. Nothing may overlap.
#[duplicate_item(
    name Holder Real own other;
    [bregman_manifold_measure_init_f32] [bregman_manifold_measure_f32] [f32] [single] [double];
    [bregman_manifold_measure_init_f64] [bregman_manifold_measure_f64] [f64] [double] [single]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    holder: *mut Holder,
    manifold: bregman_manifold,
    connection: bregman_connection,
    dimension: usize,
    storage: *mut Real,
    storage_length: usize,
    measure: *mut bregman_measure,
) -> bregman_status {
    // SAFETY: the module's rule. A holder is laid out as a table and then a `Side`.
    unsafe {
        answer(measure, || {
            Space::<Real>::for_gaps(manifold, dimension)?;
            self::connection(connection)?;
            Buffer::within(storage, storage_length, dimension)?
                .apart_from(&Buffer::vector(holder, 1)?)?;
            let side = Side {
                manifold,
                dimension,
                storage,
                connection,
            };
            let place = (&raw mut (*holder).manifold).cast::<Generated<Side<Real>>>();
            place.write(Generated(side));
            let table = holder.cast::<bregman_measure_table>();
            table.write(bregman_measure_table {
                own: Some(&*place),
                other: None,
            });
            Ok(table.cast_const())
        })
    }
}

/// The fields of a holder after its table.
#[repr(C)]
struct Side<T> {
    manifold: bregman_manifold,
    dimension: usize,
    storage: *mut T,
    connection: bregman_connection,
}

#[duplicate_item(
    Real to_eta to_theta;
    [f32] [bregman_theta_to_eta_f32] [bregman_eta_to_theta_f32];
    [f64] [bregman_theta_to_eta_f64] [bregman_eta_to_theta_f64]
)]
impl Surface<Real> for Side<Real> {
    fn check(&self, x: &[Real]) -> Result<()> {
        if x.len() != self.dimension {
            return Err(Error::LengthMismatch);
        }
        // SAFETY: the module's rule holds for the manifold, and `x` has its dimension.
        unsafe {
            let space = Space::for_gaps(self.manifold, self.dimension)?;
            match self.connection {
                BREGMAN_CONNECTION_PRIMAL => space.manifold.check_theta(&space.theta(x.as_ptr())?),
                _ => Generator::<Theta<_>>::check_eta(&space.manifold, &space.eta(x.as_ptr())?),
            }
        }
    }

    fn gap(&self, a: &[Real], b: &[Real]) -> Real {
        // SAFETY: likewise, since both were checked.
        let gap = || unsafe {
            let (space, a, b) = (
                Space::for_gaps(self.manifold, self.dimension)?,
                a.as_ptr(),
                b.as_ptr(),
            );
            Ok::<_, Error>(match self.connection {
                BREGMAN_CONNECTION_PRIMAL => space.manifold.gap(&space.theta(a)?, &space.theta(b)?),
                _ => Convex::<Eta<_>>::gap(&space.manifold, &space.eta(a)?, &space.eta(b)?),
            })
        };
        gap().unwrap_or(Real::INFINITY)
    }

    fn tangent(&self, x: &[Real], take: impl FnOnce(Real, &[Real])) {
        let Self {
            manifold,
            dimension,
            storage,
            ..
        } = *self;
        // SAFETY: likewise. The storage has the dimension too, and is read only once it is written.
        let tangent = || unsafe {
            let (space, x) = (Space::for_gaps(manifold, dimension).ok()?, x.as_ptr());
            let (value, status) = match self.connection {
                BREGMAN_CONNECTION_PRIMAL => (
                    space.manifold.value(&space.theta(x).ok()?),
                    to_eta(manifold, x, dimension, storage),
                ),
                _ => (
                    space.manifold.value(&space.eta(x).ok()?),
                    to_theta(manifold, x, dimension, storage),
                ),
            };
            (status == BREGMAN_OK).then(|| take(value, slice::from_raw_parts(storage, dimension)))
        };
        tangent();
    }
}
