//! The Itakura–Saito divergence.

use super::bins::Bins;
use super::powers::{on_powers, ordinary};
use super::ratio_product;
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, Unity, choose, huge, tiny};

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
    if let Some(score) = super::soft::itakura_saito(p, q) {
        return Ok(score);
    }
    match ratio_product::itakura_saito(&bins, Unity) {
        Some(score) => Ok(score),
        None => term_by_term(&bins),
    }
}

#[cfg_attr(bregman_small, inline(always))]
#[cfg_attr(not(bregman_small), inline(never))]
fn term_by_term<T: Float>(&bins: &Bins<T>) -> Result<T> {
    bins.checked(bins.sum(Terms)[0])
}

/// t − ln(1 + t), given 1 + t as a ratio. Where k = 0 the logarithm is s(2 + tail), and
/// t − 2s = st, so nothing cancels.
#[inline(always)]
pub fn term<L: Lanes>(t: L, ratio: Ratio<L>) -> L {
    choose!(
        ratio.octaves.eq(L::of(0.0)),
        ratio.s * (t - ratio.tail()),
        t - ratio.ln()
    )
}

/// [`term`], if t is a scalar so small that the ratio needs no reduction.
#[inline(always)]
pub(super) fn small_term<L: Lanes>(t: L) -> Option<L> {
    if L::WIDTH > 1 || cfg!(bregman_small) || t.abs().outside(L::of(0.0), L::of(0.25)).any() {
        return None;
    }
    let ratio = Ratio::near(t, t + L::of(2.0));
    Some(ratio.s * (t - ratio.tail()))
}

/// Sums the terms, each to its own relative accuracy.
#[derive(Clone, Copy)]
pub struct Terms;

impl<T: Float> Pass<T, 1> for Terms {
    const UNROLL_VECTORS: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        if let Some(([p, q], _)) = ordinary(p, q, [tiny(), huge()]) {
            let t = (p - q) / q;
            return [match small_term(t) {
                Some(term) => term,
                None => term(t, Ratio::new(p, q)),
            }];
        }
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
