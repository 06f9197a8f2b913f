//! Whether a result will fit its type, found with no room to compute it in.

use super::geodesic::check_distinct;
use crate::math::{Lanes, Pass, all, greatest, greatest_magnitude, sum};
use crate::{Coordinates, Error, Float, Generator, Result, Theta};

/// The least and greatest values. A conversion that goes coordinate by coordinate is monotone, so
/// it overflows only if it does at one of these.
pub fn extremes<T: Float>(values: &[T]) -> [T; 2] {
    [
        values.iter().fold(T::MAX, |least, &x| least.min(x)),
        greatest(values),
    ]
}

/// Refuses every pair of the multinoulli whose normal would vanish or overflow.
pub fn multinoulli_normal<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<()> {
    let range = Ordinary(Float::of(-20.0), Float::of(20.0));
    normal(g, range, p, q, multinoulli_fits)
}

/// The same for a generator on positive coordinates that is `single` on each.
pub fn positive_normal<P: Coordinates>(
    g: &impl Generator<P>,
    single: &impl Generator<Theta<P::Real, 1>>,
    p: &P,
    q: &P,
) -> Result<()> {
    let range = Ordinary(Float::of(1e-9), Float::of(1e9));
    normal(g, range, p, q, |p, q| {
        fits_by_blocks(single, p.iter().zip(q).map(|(&p, &q)| ([p], [q])))
    })
}

fn normal<P: Coordinates>(
    g: &impl Generator<P>,
    range: Ordinary<P::Real>,
    p: &P,
    q: &P,
    fits: impl Fn(&[P::Real], &[P::Real]) -> bool,
) -> Result<()> {
    let [outside, moved] = sum(range, p.values(), q.values());
    let least = P::Real::of(1e-4) * Float::from_count(p.values().len());
    if outside == P::Real::ZERO && moved > least {
        return Ok(());
    }
    check_distinct(g, p, q)?;
    fits(p.values(), q.values())
        .then_some(())
        .ok_or(Error::Unrepresentable)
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

/// Computes the normal `B` coordinates at a time, for a generator that is `block` on each such set.
pub fn fits_by_blocks<T: Float, const B: usize>(
    block: &impl Generator<Theta<T, B>>,
    pairs: impl Iterator<Item = ([T; B], [T; B])>,
) -> bool {
    let (room, mut visible) = (T::from_count(2 * B * pairs.size_hint().0), false);
    for (p, q) in pairs {
        let normal = block.normal(&Theta::new(q), &Theta::new(p));
        for (&entry, q) in normal.values().iter().zip(q) {
            if !(entry * q * room).is_finite() {
                return false;
            }
            visible |= entry.abs() >= T::MIN_POSITIVE;
        }
    }
    visible
}

/// Whether a positive definite matrix of `n` rows with this `trace` surely leaves finite a vector of
/// this `magnitude`, as each of its Cholesky factors then does.
pub fn linear<T: Float>(trace: T, n: usize, magnitude: T) -> Result<()> {
    let bound = magnitude * (T::ONE + trace) * T::from_count(2 * n);
    bound
        .is_finite()
        .then_some(())
        .ok_or(Error::Unrepresentable)
}

/// Whether Q(p − q) and its product with q surely fit, from the traces of Q and of its inverse.
pub fn linear_normal<T: Float>([trace, inverse]: [T; 2], p: &[T], q: &[T]) -> Result<()> {
    let n = T::from_count(q.len());
    let span = p
        .iter()
        .zip(q)
        .fold(T::ZERO, |most, (&p, &q)| most.max((p - q).abs()));
    linear(trace, q.len(), span * n * (T::ONE + greatest_magnitude(q)))?;
    (span / (inverse * (n + n)) >= T::MIN_POSITIVE)
        .then_some(())
        .ok_or(Error::Unrepresentable)
}
