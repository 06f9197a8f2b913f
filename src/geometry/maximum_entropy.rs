//! The maximum-entropy distribution on a fixed number of classes.

use crate::histogram::fit::{FIELDS, VECTORS, most_uniform};
use crate::math::copy;
use crate::{Float, Multinoulli, Result};

impl<const D: usize> Multinoulli<D> {
    /// The probabilities of greatest entropy, among those that give each row of `features` the
    /// mean in `moments`: [`maximum_entropy`](crate::histogram::maximum_entropy) with its workspace
    /// on the stack. `N` is D + 1, or the call fails to compile.
    ///
    /// ```
    /// let faces = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    /// let die = bregman::Multinoulli::<5>.maximum_entropy(&[faces], &[4.5_f32])?;
    /// assert!((die[5] - 0.3475).abs() < 1e-4);
    /// # Ok::<(), bregman::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`closest_weights`](crate::histogram::closest_weights).
    pub fn maximum_entropy<T: Float, const N: usize, const K: usize>(
        &self,
        features: &[[T; N]; K],
        moments: &[T; K],
    ) -> Result<[T; N]>
    where
        Self: crate::Classes<N>,
    {
        let mut probabilities = [T::ONE / T::from_count(N); N];
        if K > 0 {
            // Stable Rust cannot write K + 1 as a length.
            let mut rows = [[[T::ZERO; FIELDS]; K]; 2];
            let mut room = [[T::ZERO; N]; VECTORS + 1];
            let (rows, room) = (rows.as_flattened_mut(), room.as_flattened_mut());
            let found = most_uniform(features.as_flattened(), moments, N, rows, room)?;
            copy(found, &mut probabilities);
        }
        Ok(probabilities)
    }
}
