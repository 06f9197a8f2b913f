//! Whether a right-angle flat will succeed, found with no room to work in.

use crate::capi::generator::{Manifold, Theta};
use crate::geometry::engine::check_distinct;
use crate::math::{Lanes, Pass, all, greatest, sum};
use crate::{Convex, Coordinates, Error, Float, Result};

/// Refuses every pair whose normal would vanish or overflow.
pub(super) fn check_normal<T: Float>(g: Manifold, p: &Theta<T>, q: &Theta<T>) -> Result<()> {
    let range = match g {
        Manifold::Multinoulli => Ordinary(T::of(-20.0), T::of(20.0)),
        _ => Ordinary(T::of(1e-9), T::of(1e9)),
    };
    let [outside, moved] = sum(range, p.values(), q.values());
    if outside == T::ZERO && moved > T::of(1e-4) * T::from_count(p.values().len()) {
        return Ok(());
    }
    check_distinct(&g, p, q)?;
    let fits = match g {
        Manifold::Multinoulli => multinoulli_fits(p.values(), q.values()),
        _ => separable_fits(g, p.values(), q.values()),
    };
    fits.then_some(()).ok_or(Error::Unrepresentable)
}

/// Counts the coordinates outside a range in which nothing can go wrong, and adds up |p − q|.
#[derive(Clone, Copy)]
struct Ordinary<T>(T, T);

impl<T: Float> Pass<T, 2> for Ordinary<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let (low, high) = (L::splat(self.0), L::splat(self.1));
        let (zero, one) = (L::of(0.0), L::of(1.0));
        let p_outside = L::select(low.le(p), L::select(p.le(high), zero, one), one);
        let outside = L::select(low.le(q), L::select(q.le(high), p_outside, one), one);
        [outside, (p - q).abs()]
    }
}

/// An entry is a probability times how far p − q there is from its mean. Some entry shows if a
/// class that has not underflowed moves against the likeliest.
fn multinoulli_fits<T: Float>(p: &[T], q: &[T]) -> bool {
    let limit = T::MAX.sqrt() * T::of(0.25);
    let mut classes = p
        .iter()
        .copied()
        .zip(q.iter().copied())
        .chain([(T::ZERO, T::ZERO)]);
    let top = greatest(q).max(T::ZERO);
    let shift = classes
        .clone()
        .find(|&(_, q)| q == top)
        .map_or(T::ZERO, |(p, q)| p - q);
    let (n, rounding) = (
        T::from_count(p.len()),
        shift.abs() * T::EPSILON * T::of(2.0),
    );
    let least = T::MIN_POSITIVE * n * n * T::of(8.0);
    let shows =
        |(p, q): (T, T)| (q - top).exp() * ((p - q - shift).abs() - rounding).min(T::ONE) > least;
    all(p, |x| x.abs() < limit) && all(q, |x| x.abs() < limit) && classes.any(shows)
}

/// Computes the normal an entry at a time.
fn separable_fits<T: Float>(g: Manifold, p: &[T], q: &[T]) -> bool {
    let room = T::from_count(2 * p.len());
    let mut entries = p.iter().zip(q).map(|(&p, &q)| {
        let [entry] = g
            .normal(&crate::Theta::new([q]), &crate::Theta::new([p]))
            .to_array();
        (entry, entry * q * room)
    });
    entries.clone().all(|(_, offset)| offset.is_finite())
        && entries.any(|(entry, _)| entry.abs() >= T::MIN_POSITIVE)
}
