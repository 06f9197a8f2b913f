//! Finite, symmetric stand-ins for the divergences, by which k-means is seeded.
//!
//! Between two raw points, KL is infinite as soon as one lacks a bin, and Itakura–Saito grows with
//! the one largest ratio. Neither then says which points belong together.

use super::features::ln_of_any;
use super::survey::normaliser;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, WIDE, choose, huge, tiny};
use crate::scoring::compact::rough_sum;

/// The triangular discrimination Σ (p − q)²/(p + q), over 2 so that no sum of bins overflows.
#[inline(always)]
pub fn between_weights<T: Float>(p: &[T], q: &[T]) -> T {
    triangular([[T::ONE, T::of(0.5)]; 2], p, q)
}

/// The same between the shares, not halved. It is from 2.9 to 4 times Jensen–Shannon.
#[inline(never)]
pub fn between_shares<T: Float>(p: &[T], q: &[T]) -> T {
    // One pass for both sides is quicker, and takes more flash.
    let totals = if WIDE {
        rough_sum(Totals, p, q).map(Some)
    } else {
        [None; 2]
    };
    triangular([normaliser(p, totals[0]), normaliser(q, totals[1])], p, q)
}

/// Σ ln²(p/q), and the part of it that the best gain would remove.
#[inline(never)]
pub fn between_levels<T: Float>(p: &[T], q: &[T]) -> (T, T) {
    let [squares, total, count] = rough_sum(LogRatios, p, q);
    (squares, total * total / count.max(T::ONE))
}

#[inline(never)]
fn triangular<T: Float>(factors: [[T; 2]; 2], p: &[T], q: &[T]) -> T {
    T::MAX.min(rough_sum(Triangular(factors), p, q)[0])
}

#[derive(Clone, Copy)]
struct Totals;

impl<T> Pass<T, 2> for Totals {
    const UNROLL_VECTORS: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes>(self, p: L, q: L) -> [L; 2] {
        [p, q]
    }
}

/// The terms, after two factors on each side.
#[derive(Clone, Copy)]
struct Triangular<T>([[T; 2]; 2]);

impl<T: Float> Pass<T, 1> for Triangular<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        let [[a, b], [c, d]] = self.0;
        let (p, q) = (p * L::splat(a) * L::splat(b), q * L::splat(c) * L::splat(d));
        let (zero, gap, sum) = (L::of(0.0), p - q, p + q);
        [choose!(sum.eq(zero), zero, gap * (gap / sum))]
    }
}

/// Sums ln²(p/q) and ln(p/q), to 2%, and counts the bins that both sides have.
#[derive(Clone, Copy)]
struct LogRatios;

impl<T: Float> Pass<T, 3> for LogRatios {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let (zero, low, high) = (L::of(0.0), p.min(q), p.max(q));
        if L::WIDTH > 1 && !low.below(tiny()).or(huge::<L>().below(high)).any() {
            let Ratio { octaves, s, .. } = Ratio::new(p, q);
            return terms_of(octaves + s + s);
        }
        // A bin that one side lacks counts as a ratio of e⁴, or 17 dB.
        let lacking = choose!(high.eq(zero), zero, L::of(16.0));
        choose!(
            low.eq(zero),
            [lacking, zero, zero],
            terms_of(ln_of_any(p, q))
        )
    }
}

#[inline(always)]
fn terms_of<L: Lanes>(ln: L) -> [L; 3] {
    [ln * ln, ln, L::of(1.0)]
}
