//! The Fisher–Rao distance between Gaussians.

use super::FisherRao;
use crate::generator::Storage;
use crate::generator::gaussian::{features, mean_difference};
use crate::math::{Sum, ln_1p, ln_ratio};
use crate::{Coordinates, Error, Float, Gaussian, Generator, Result, Theta};

/// Each feature is a hyperbolic plane, so the distance is √(8 Σ asinh² u), with
/// u² = ((μ_a − μ_b)²/2 + (σ_a − σ_b)²)/4σ_aσ_b.
impl<T: Float, const D: usize, S: Storage<T>> FisherRao<Theta<T, D, S>> for Gaussian<D> {
    fn fisher_rao(&self, a: &Theta<T, D, S>, b: &Theta<T, D, S>) -> Result<T> {
        self.check_theta(a)?;
        self.check_theta(b)?;
        let pairs = features(a.values()).zip(features(b.values()));
        let squares = Sum::of(pairs.map(|(a, b)| {
            let length = half_length(a, b);
            length * length
        }));
        let distance = (T::of(8.0) * squares).sqrt();
        distance
            .is_finite()
            .then_some(distance)
            .ok_or(Error::Unrepresentable)
    }
}

/// asinh u for one feature. With k = −θ₂ and g⁴ = k_a k_b, 2u is the hypotenuse of (μ_a − μ_b)g and
/// (√k_a − √k_b)/g.
fn half_length<T: Float>(a: [T; 2], b: [T; 2]) -> T {
    let (root_a, root_b) = ((-a[1]).sqrt(), (-b[1]).sqrt());
    let g = (root_a * root_b).sqrt();
    let shift = mean_difference(a, b).abs();
    let widening = ((a[1] - b[1]) / (root_a + root_b) / g).abs();
    let (long, short) = ((shift * g).max(widening), (shift * g).min(widening));
    // From here asinh u is ln 2u to an ulp, and u² may overflow.
    if long > T::of(1e8) {
        let slant = T::of(0.5) * ln_1p((short / long) * (short / long));
        return match long > widening {
            true => slant + ln_ratio(shift, T::ONE / g),
            false => slant + ln_ratio(widening, T::ONE),
        };
    }
    let square = T::of(0.25) * (long * long + short * short);
    ln_1p(square.sqrt() + square / (T::ONE + (T::ONE + square).sqrt()))
}
