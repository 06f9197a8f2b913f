//! Running centroids.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use duplicate::duplicate_item;

use super::arrays::{array, check};
use super::measure::uses::{ADD, MEAN};
use super::measure::{bregman_measure, known};
use crate::capi::buffers::object;
use crate::capi::pointer::{self, answer, disjoint, status};
use crate::capi::status::bregman_status;
use crate::scoring::centroid::Average;
use crate::{Error, Result};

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

#[duplicate_item(Centroid Real; [bregman_running_centroid_f32] [f32]; [bregman_running_centroid_f64] [f64])]
impl Centroid {
    /// The centroid, once a vector of the caller's is known to be apart from its storage.
    #[inline(always)]
    unsafe fn open(centroid: *const Self, vector: *const Real) -> Result<(Self, Average<Real>)> {
        // SAFETY: the module's rule.
        let centroid = unsafe { object(centroid, |centroid| centroid.n != 0) }?;
        let Self {
            storage,
            n,
            forgetting,
            frames,
            ..
        } = centroid;
        pointer::check(vector, 1)?;
        disjoint(storage, 2 * n, vector, n).map(|()| (centroid, Average { forgetting, frames }))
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
    // SAFETY: the module's rule.
    unsafe {
        answer(centroid, || {
            check(&[array(centroid, 1, 1), array(storage, 2, n)], 1)?;
            known::<Real, 0>(measure)?;
            let Average { forgetting, frames } = Average::new(forgetting)?;
            let empty = Centroid {
                storage,
                n,
                forgetting,
                measure,
                frames,
            };
            (2 * n <= storage_length)
                .then_some(empty)
                .ok_or(Error::BufferTooSmall)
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
            Centroid {
                storage,
                n,
                measure,
                ..
            },
            mut average,
        ) = Centroid::open(centroid, frame)?;
        average.add(
            known::<Real, ADD>(measure)?,
            from_raw_parts_mut(storage, 2 * n),
            from_raw_parts(frame, n),
        )?;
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
            Centroid {
                storage,
                n,
                measure,
                ..
            },
            average,
        ) = Centroid::open(centroid, mean)?;
        average.mean(
            known::<Real, MEAN>(measure)?,
            from_raw_parts(storage, n),
            from_raw_parts_mut(mean, n),
        )
    })
}
