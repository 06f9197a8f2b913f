//! What the generators share whose coordinates keep one sign.

use super::{Coordinates, Vector};
use crate::math::Float;

/// The least t > 0 at which some x + tv is 0.
pub fn first_zero<T: Float>(entries: impl Iterator<Item = (T, T)>) -> T {
    let approaching = entries.filter(|&(x, v)| v != T::ZERO && (x > T::ZERO) != (v > T::ZERO));
    approaching.fold(T::INFINITY, |least, (x, v)| least.min(-x / v))
}

/// See [`Convex::raised`](super::Convex::raised).
pub fn raised<P: Coordinates>(x: &P, anchor: &P, share: P::Real) -> Option<P> {
    let mut entries = x.values().iter().zip(anchor.values());
    let low = x.implied() < share * anchor.implied() || entries.any(|(&x, &a)| x < share * a);
    low.then(|| x.blank().fill(x, anchor, |x, a| x.max(share * a)))
}
