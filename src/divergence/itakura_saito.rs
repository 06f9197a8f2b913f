//! The Itakura–Saito divergence.

use super::bins::Bins;
use super::ratio_product;
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, cold, huge, tiny};

/// The Itakura–Saito divergence Σ p/q − ln(p/q) − 1 between two power spectra.
///
/// `p` is the observation and `q` the reference. A bin that is 0 on both sides adds 0, and one that
/// is 0 on one side adds +∞: see [`apply_noise_floor`](crate::apply_noise_floor). It meets
/// [the contract](crate::contract).
///
/// # Errors
///
/// The slices are empty, too long or of different lengths, or a power is NaN, negative or infinite.
#[inline]
pub fn itakura_saito<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    match ratio_product::itakura_saito(bins) {
        Some(score) => Ok(score),
        None => term_by_term(bins),
    }
}

#[inline]
fn term_by_term<T: Float>(bins: Bins<T>) -> Result<T> {
    bins.settle(bins.sum(Terms)[0])
}

/// t − ln(1 + t), given 1 + t as a ratio. Where k = 0 the logarithm is s(2 + tail), and
/// t − 2s = st, so nothing cancels.
#[inline(always)]
pub(super) fn term<L: Lanes>(t: L, ratio: Ratio<L>) -> L {
    choose!(
        ratio.octaves.eq(L::of(0.0)),
        ratio.s * (t - ratio.tail()),
        t - ratio.ln()
    )
}

/// A term that is 0 for a bin that is empty on both sides, `positive` for one that is positive and
/// finite on both, and otherwise +∞.
macro_rules! on_powers {
    ($p:expr, $q:expr, $positive:expr) => {{
        let zero = L::of(0.0);
        let positive = $p.is_positive().and($q.is_positive());
        let empty = $p.eq(zero).and($q.eq(zero));
        choose!(
            positive,
            $positive,
            L::select(empty, zero, L::splat(T::INFINITY))
        )
    }};
}
pub(super) use on_powers;

/// Sums the terms, each to its own relative accuracy.
#[derive(Clone, Copy)]
pub struct Terms;

impl<T: Float> Pass<T, 1> for Terms {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        let extreme = p.outside(tiny(), huge()).or(q.outside(tiny(), huge()));
        if !extreme.any() {
            return [term((p - q) / q, Ratio::new(p, q))];
        }
        cold();
        [on_powers!(p, q, {
            let ratio = Ratio::of_any(p, q);
            let near = ratio.octaves.eq(L::of(0.0));
            term(
                choose!(near, ratio.gap / ratio.aligned, p / q - L::of(1.0)),
                ratio,
            )
        })]
    }
}
