//! The maximum-entropy distribution, as a projection on the multinoulli's dual.

use super::equations::Rows;
use super::projection::projection;
use crate::generator::{Storage, Vector, check_finite};
use crate::{Coordinates, Dual, Eta, Float, Multinoulli, Result};

impl<const D: usize> Multinoulli<D> {
    /// The probabilities of greatest entropy, among those that give each row of `features` the
    /// mean in `moments`. `N` is D + 1.
    ///
    /// For the least KL from another prior than the uniform one, [`project`](super::project) that
    /// prior on the [`Dual`].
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
    /// A number is not finite, or as [`project`](super::project). A probability may underflow.
    pub fn maximum_entropy<T: Float, const N: usize, const K: usize>(
        &self,
        features: &[[T; N]; K],
        moments: &[T; K],
    ) -> Result<[T; N]>
    where
        Self: crate::Classes<N>,
    {
        let rows = features
            .iter()
            .map(|row| row.as_slice())
            .zip(moments.iter().copied());
        self.eta_to_probabilities(&most_uniform::<_, D, _, K>(Eta::new([T::ZERO; D]), rows)?)
    }
}

/// The projection of the uniform distribution, which is first written to `room`.
pub fn most_uniform<'a, T: Float, const D: usize, S: Storage<T>, const K: usize>(
    room: Eta<T, D, S>,
    rows: impl Rows<'a, T>,
) -> Result<Eta<T, D, S>> {
    rows.clone()
        .try_for_each(|(features, moment)| check_finite(features).and(check_finite(&[moment])))?;
    let share = T::ONE / T::from_count(room.values().len() + 1);
    Ok(projection::<_, K>(&Dual(Multinoulli::<D>), &room.map(|_| share), rows)?.0)
}
