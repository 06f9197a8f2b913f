//! G, on η.

use super::{Gaussian, dual_of, features, natural};
use crate::generator::coordinates::Storage;
use crate::generator::{Convex, Coordinates, Eta, Theta};
use crate::math::{Float, Lanes, Single, Sum, exp_remainder, ln_1p, ln_ratio, two_sum};

/// One feature.
#[derive(Clone, Copy)]
struct Feature<T> {
    mean: T,
    /// η₂ − η₁², rounded once.
    variance: T,
    /// What that rounding lost.
    lost: T,
}

impl<T: Float> Feature<T> {
    fn new([mean, second]: [T; 2]) -> Self {
        let square = mean * mean;
        let [lanes, mean_lanes] = [square, mean].map(Single::<T>::splat);
        let (rough, lost) = two_sum(second, -square);
        let lost = lost + lanes.minus_product(mean_lanes, mean_lanes).total();
        let (variance, lost) = two_sum(rough, lost);
        Self {
            mean,
            variance,
            lost,
        }
    }

    /// By how much its variance exceeds the other's.
    fn widening(self, other: Self) -> T {
        (self.variance - other.variance) + (self.lost - other.lost)
    }

    /// KL(self : other) = ½ (r − 1 − ln r) + (μ − μ′)²/2σ′², with r the ratio of the variances.
    fn kl(self, other: Self) -> T {
        let excess = self.widening(other) / other.variance;
        let spread = match excess.abs() < T::of(0.5) {
            true => exp_remainder(ln_1p(excess)),
            false => excess - ln_ratio(self.variance, other.variance),
        };
        let shift = self.mean - other.mean;
        T::of(0.5) * spread + T::of(0.5) * shift / other.variance * shift
    }
}

fn of<T: Float>(x: &impl Coordinates<Real = T>) -> impl Iterator<Item = Feature<T>> {
    features(x.values()).map(Feature::new)
}

impl<T: Float, const D: usize, S: Storage<T>> Convex<Eta<T, D, S>> for Gaussian<D> {
    fn contains(&self, x: &Eta<T, D, S>) -> bool {
        const { assert!(D.is_multiple_of(2), "Gaussian<D> has D/2 features") };
        x.values().len().is_multiple_of(2) && of(x).all(|x| x.variance > T::ZERO)
    }

    fn value(&self, x: &Eta<T, D, S>) -> T {
        T::of(-0.5) * Sum::of(of(x).map(|x| T::ONE + ln_ratio(x.variance, T::ONE)))
    }

    fn gradient(&self, x: &Eta<T, D, S>) -> Theta<T, D, S> {
        dual_of(x, of(x).map(|x| natural([x.mean, x.variance])))
    }

    fn curvature(&self, x: &Eta<T, D, S>, _: &Theta<T, D, S>, v: &Eta<T, D, S>) -> Theta<T, D, S> {
        let product = |(x, [a, b]): (Feature<T>, [T; 2])| {
            let second = (T::of(0.5) * b - x.mean * a) / x.variance / x.variance;
            [a / x.variance - (x.mean + x.mean) * second, second]
        };
        dual_of(x, of(x).zip(features(v.values())).map(product))
    }

    fn gap(&self, a: &Eta<T, D, S>, b: &Eta<T, D, S>) -> T {
        Sum::of(of(a).zip(of(b)).map(|(a, b)| a.kl(b)))
    }

    /// The variance along the ray is σ² + 2ht − a²t², with h = b/2 − μa. Of the two forms of its
    /// positive root, each side of h = 0 takes the one that does not cancel.
    fn reach(&self, x: &Eta<T, D, S>, v: &Eta<T, D, S>) -> T {
        let root = |(x, [a, b]): (Feature<T>, [T; 2])| {
            let (h, side) = (T::of(0.5) * b - x.mean * a, a.abs() * x.variance.sqrt());
            let (long, short) = (h.abs().max(side), h.abs().min(side));
            let sum = h.abs() + long * (T::ONE + (short / long) * (short / long)).sqrt();
            match h > T::ZERO {
                true => sum / a.abs() / a.abs(),
                false => x.variance / sum,
            }
        };
        // A feature that stands still gives NaN, which `min` passes over.
        let roots = of(x).zip(features(v.values())).map(root);
        roots.fold(T::INFINITY, T::min)
    }

    fn gradient_change(
        &self,
        from: &Eta<T, D, S>,
        _: &Theta<T, D, S>,
        to: &Eta<T, D, S>,
    ) -> Theta<T, D, S> {
        let change = |(a, b): (Feature<T>, Feature<T>)| {
            let (wide, narrow) = if a.variance > b.variance {
                (a, b)
            } else {
                (b, a)
            };
            let second = T::of(0.5) * b.widening(a) / wide.variance / narrow.variance;
            let first = (b.mean - a.mean) / wide.variance - (narrow.mean + narrow.mean) * second;
            [first, second]
        };
        dual_of(from, of(from).zip(of(to)).map(change))
    }
}
