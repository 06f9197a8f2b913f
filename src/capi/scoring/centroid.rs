//! Running centroids.

use duplicate::duplicate_item;

use super::measure::uses::{ADD, MEAN};
use super::measure::{bregman_measure, known};
use crate::Result;
use crate::capi::buffers::{Buffer, object};
use crate::capi::pointer::{answer, status};
use crate::capi::status::bregman_status;
use crate::scoring::centroid::Average;
use crate::scoring::measure::Rules;

/// The reference of least mean divergence from the frames added so far: their arithmetic mean, or
/// under a reverse measure their geometric mean (harmonic, for Itakura-Saito), which stays 0 in any
/// bin that was ever empty. Gain-invariant Itakura-Saito takes the mean of the frames, each at a
/// geometric mean of 1. Only the library writes the fields.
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

/// A centroid's checked fields.
struct Parts<T: 'static> {
    measure: &'static dyn Rules<T>,
    average: Average<T>,
    storage: Buffer<T>,
}

#[duplicate_item(Centroid Real; [bregman_running_centroid_f32] [f32]; [bregman_running_centroid_f64] [f64])]
impl Centroid {
    #[inline(always)]
    unsafe fn parts<const USES: u8>(self) -> Result<Parts<Real>> {
        Ok(Parts {
            storage: Buffer::matrix(self.storage, 2, self.n)?,
            // SAFETY: the module's rule.
            measure: unsafe { known::<Real, USES>(self.measure) }?,
            average: Average::new(self.forgetting, self.frames)?,
        })
    }

    /// The parts, and a vector of the caller's that is apart from the storage.
    #[inline(always)]
    unsafe fn open<const USES: u8>(
        centroid: *const Self,
        vector: *const Real,
    ) -> Result<(Parts<Real>, Buffer<Real>)> {
        // SAFETY: the module's rule.
        unsafe {
            let centroid = object(centroid, |centroid| centroid.n != 0)?;
            let (parts, vector) = (
                centroid.parts::<USES>()?,
                Buffer::vector(vector, centroid.n)?,
            );
            vector.apart_from(&parts.storage)?;
            Ok((parts, vector))
        }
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
            empty.parts::<0>()?;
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
        let (
            Parts {
                measure,
                mut average,
                storage,
            },
            frame,
        ) = Centroid::open::<ADD>(centroid, frame)?;
        average.add(measure, storage.write(), frame.read())?;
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
        let (
            Parts {
                measure,
                average,
                storage,
            },
            mean,
        ) = Centroid::open::<MEAN>(centroid, mean)?;
        average.mean(measure, storage.read(), mean.write())
    })
}
