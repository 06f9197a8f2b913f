//! Running centroids.

use duplicate::duplicate_item;

use super::measure::{bregman_measure, known};
use crate::Result;
use crate::capi::buffers::{Buffer, object};
use crate::capi::pointer::{answer, status};
use crate::capi::status::bregman_status;
use crate::scoring::centroid::Average;

/// The reference of least mean divergence from the frames added so far: their arithmetic mean, or
/// under a reverse measure their geometric mean (harmonic, for Itakura-Saito), which stays 0 in any
/// bin that was ever empty. Only the library writes the fields.
#[duplicate_item(name Real; [bregman_running_centroid_f32] [f32]; [bregman_running_centroid_f64] [f64])]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct name {
    /// The caller's storage.
    storage: *mut Real,
    /// The bins in a frame.
    n: usize,
    /// The least weight of a new frame.
    forgetting: Real,
    /// The divergence.
    measure: bregman_measure,
    /// The frames added, up to 2^32 - 1.
    frames: u32,
}

#[duplicate_item(Centroid Real; [bregman_running_centroid_f32] [f32]; [bregman_running_centroid_f64] [f64])]
impl Centroid {
    #[inline(always)]
    fn parts(self) -> Result<(Average<Real>, Buffer<Real>)> {
        let storage = Buffer::matrix(self.storage, 2, self.n)?;
        Ok((
            Average::new(known(self.measure)?, self.forgetting, self.frames)?,
            storage,
        ))
    }

    /// The parts, and a vector of the caller's that is apart from the storage.
    #[inline(always)]
    unsafe fn open(
        centroid: *const Self,
        vector: *const Real,
    ) -> Result<(Average<Real>, Buffer<Real>, Buffer<Real>)> {
        // SAFETY: the module's rule.
        let centroid = unsafe { object(centroid, |centroid| centroid.n != 0) }?;
        let ((average, storage), vector) = (centroid.parts()?, Buffer::vector(vector, centroid.n)?);
        vector.apart_from(&storage)?;
        Ok((average, storage, vector))
    }
}

/// Starts an empty centroid of `n` bins. Frame number t enters with the weight
/// max(1/t, `forgetting`), where `forgetting` is at least 0 and below 1. It keeps a pointer to
/// `storage`, of at least `BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n)` elements. Nothing may overlap.
#[duplicate_item(
    name Centroid Real;
    [bregman_running_centroid_init_f32] [bregman_running_centroid_f32] [f32];
    [bregman_running_centroid_init_f64] [bregman_running_centroid_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    centroid: *mut Centroid,
    measure: bregman_measure,
    forgetting: Real,
    n: usize,
    storage: *mut Real,
    storage_length: usize,
) -> bregman_status {
    let empty = Centroid {
        storage,
        n,
        forgetting,
        measure,
        frames: 0,
    };
    // SAFETY: the module's rule.
    unsafe {
        answer(centroid, || {
            empty.parts()?;
            Buffer::within(storage, storage_length, 2 * n)?
                .apart_from(&Buffer::vector(centroid, 1)?)?;
            Ok(empty)
        })
    }
}

/// Adds a frame of `n` bins, which must not overlap the storage.
#[duplicate_item(
    name Centroid Real;
    [bregman_running_centroid_add_f32] [bregman_running_centroid_f32] [f32];
    [bregman_running_centroid_add_f64] [bregman_running_centroid_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(centroid: *mut Centroid, frame: *const Real) -> bregman_status {
    // SAFETY: the module's rule; the storage is apart.
    status(|| unsafe {
        let (mut average, storage, frame) = Centroid::open(centroid, frame)?;
        average.add(storage.write(), frame.read())?;
        (*centroid).frames = average.frames;
        Ok(())
    })
}

/// Writes the centroid's `n` bins to `mean`, which must not overlap the storage.
#[duplicate_item(
    name Centroid Real;
    [bregman_running_centroid_mean_f32] [bregman_running_centroid_f32] [f32];
    [bregman_running_centroid_mean_f64] [bregman_running_centroid_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(centroid: *const Centroid, mean: *mut Real) -> bregman_status {
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let (average, storage, mean) = Centroid::open(centroid, mean)?;
        average.mean(storage.read(), mean.write())
    })
}
