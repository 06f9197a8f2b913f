//! Differences of means, from θ.

use super::halves;
use crate::math::{Float, Kernel, Lanes, Single, dispatch, keep_shape, two_difference};

/// 2(μ_a − μ_b), where 2μ = −θ₁/θ₂. Each quotient is taken as one rounded quotient plus what is left
/// of its own dividend, so the leading digits cancel before anything is rounded.
#[inline(always)]
fn twice_the_difference<L: Lanes>(a: [L; 2], b: [L; 2]) -> L {
    // The wider side's quotient could overflow when multiplied by the other's precision.
    let narrower = a[1].lt(b[1]);
    let common = L::select(narrower, a[0], b[0]) / L::select(narrower, a[1], b[1]);
    b[0].minus_product(common, b[1]) / b[1] - a[0].minus_product(common, a[1]) / a[1]
}

/// μ_a − μ_b, from the θ of one feature on each side.
pub fn mean_difference<T: Float>(a: [T; 2], b: [T; 2]) -> T {
    let [a, b] = [a, b].map(|theta| theta.map(Single::<T>::splat));
    T::of(0.5) * twice_the_difference(a, b).total()
}

/// Σ (μ_a − μ_b)²/2σ_a², which is +∞ if it overflows.
#[inline]
pub fn separation<T: Float>(a: &[T], b: &[T]) -> T {
    T::INFINITY.min(dispatch(a.len() / 2, Separation(a, b)))
}

struct Separation<'a, T>(&'a [T], &'a [T]);

impl<T: Float> Kernel<T> for Separation<'_, T> {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> T {
        let (a, b) = (halves(self.0), halves(self.1));
        let (n, zero) = (a.0.len(), L::of(0.0));
        let (mut sum, mut lost) = (zero, zero);
        for start in (0..n).step_by(L::WIDTH) {
            // The last vector may overlap the one before it.
            let at = start.min(n.wrapping_sub(L::WIDTH));
            let a = [L::load_at(a.0, at), L::load_at(a.1, at)];
            let b = [L::load_at(b.0, at), L::load_at(b.1, at)];
            let difference = twice_the_difference(a, b) * L::of(0.5);
            let mut negated = difference * a[1] * difference;
            if L::WIDTH > 1 && at < start {
                negated = L::select(L::first(start - at), zero, negated);
            }
            let step = two_difference(sum, negated);
            (sum, lost) = (step.0, lost + step.1);
            keep_shape();
        }
        (sum + lost).total()
    }
}
