//! F, on θ.

use super::separation::{mean_difference, separation};
use super::{Gaussian, dual_of, features, halves, is_natural, normal};
use crate::generator::coordinates::Storage;
use crate::generator::kernels::{MagnitudeGaps, total};
use crate::generator::positive::first_zero;
use crate::generator::{Convex, Coordinates, Eta, Theta};
use crate::math::{Float, Sum, ln_ratio};

impl<T: Float, const D: usize, S: Storage<T>> Convex<Theta<T, D, S>> for Gaussian<D> {
    fn contains(&self, x: &Theta<T, D, S>) -> bool {
        const { assert!(D.is_multiple_of(2), "Gaussian<D> has D/2 features") };
        // It never stops early, so that the compiler vectorises it.
        let paired = x.values().len().is_multiple_of(2);
        features(x.values()).fold(paired, |all, theta| all & is_natural(theta))
    }

    fn value(&self, x: &Theta<T, D, S>) -> T {
        Sum::of(features(x.values()).map(|theta| {
            let [mean, variance] = normal(theta);
            T::of(0.5) * (mean * theta[0] + ln_ratio(variance, T::ONE))
        }))
    }

    fn gradient(&self, x: &Theta<T, D, S>) -> Eta<T, D, S> {
        let moments = |[mean, variance]: [T; 2]| [mean, mean * mean + variance];
        dual_of(x, features(x.values()).map(normal).map(moments))
    }

    fn curvature(&self, x: &Theta<T, D, S>, _: &Eta<T, D, S>, v: &Theta<T, D, S>) -> Eta<T, D, S> {
        let pairs = features(x.values()).zip(features(v.values()));
        dual_of(x, pairs.map(|(theta, v)| covariance_times(theta, v)))
    }

    fn normal(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Eta<T, D, S> {
        let pairs = features(from.values()).zip(features(to.values()));
        dual_of(
            from,
            pairs.map(|(a, b)| covariance_times(a, [b[0] - a[0], b[1] - a[1]])),
        )
    }

    /// Half the Itakura–Saito divergence of the precisions, plus Σ (μ_a − μ_b)²/2σ_a².
    fn gap(&self, a: &Theta<T, D, S>, b: &Theta<T, D, S>) -> T {
        let (a, b) = (a.values(), b.values());
        let spread = total(MagnitudeGaps, halves(a).1, halves(b).1).max(T::ZERO);
        T::of(0.5) * spread + separation(a, b)
    }

    fn reach(&self, x: &Theta<T, D, S>, v: &Theta<T, D, S>) -> T {
        let pairs = features(x.values()).zip(features(v.values()));
        first_zero(pairs.map(|(x, v)| (x[1], v[1])))
    }

    fn gradient_change(
        &self,
        from: &Theta<T, D, S>,
        _: &Eta<T, D, S>,
        to: &Theta<T, D, S>,
    ) -> Eta<T, D, S> {
        let change = |(a, b): ([T; 2], [T; 2])| {
            let ([mean_a, variance_a], [mean_b, variance_b]) = (normal(a), normal(b));
            let shift = mean_difference(b, a);
            let widening = (b[1] - a[1]) * variance_a.min(variance_b) * T::of(2.0);
            let widening = widening * variance_a.max(variance_b);
            [shift, shift * (mean_a + mean_b) + widening]
        };
        let pairs = features(from.values()).zip(features(to.values()));
        dual_of(from, pairs.map(change))
    }
}

/// The covariance of (x, x²) at one feature's θ, in its triangular factors, times a vector.
#[inline(always)]
fn covariance_times<T: Float>(theta: [T; 2], [a, b]: [T; 2]) -> [T; 2] {
    let [mean, variance] = normal(theta);
    let first = variance * (a + (mean + mean) * b);
    let half = mean * first + variance * b * variance;
    [first, half + half]
}
