//! The multinoulli's F, on θ.

use super::{Multinoulli, Top};
use crate::divergence::with_last;
use crate::generator::coordinates::Storage;
use crate::generator::{Convex, Coordinates, Entries, Eta, Theta, Vector};
use crate::math::{Float, two_sum};

impl<T: Float, const D: usize, S: Storage<T>> Convex<Theta<T, D, S>> for Multinoulli<D> {
    #[inline]
    fn contains(&self, _: &Theta<T, D, S>) -> bool {
        true
    }

    #[inline]
    fn value(&self, x: &Theta<T, D, S>) -> T {
        with_last::logsumexp(x.values(), x.implied).unwrap_or(T::NAN)
    }

    #[inline]
    fn gradient(&self, x: &Theta<T, D, S>) -> Eta<T, D, S> {
        let mut eta = x.blank_dual();
        eta.implied = with_last::softmax(x.values(), x.implied, eta.values_mut()).unwrap_or(T::NAN);
        eta
    }

    /// (diag η − ηηᵀ)v = η(v − v̄). The top entry of v is 0, so its deviation is the mean itself.
    #[inline]
    fn curvature(
        &self,
        x: &Theta<T, D, S>,
        eta: &Eta<T, D, S>,
        v: &Theta<T, D, S>,
    ) -> Eta<T, D, S> {
        let mean = v.pair(eta);
        x.blank_dual().fill(eta, v, |p, v| p * (v - mean))
    }

    #[inline]
    fn gap(&self, a: &Theta<T, D, S>, b: &Theta<T, D, S>) -> T {
        with_last::kl_logits(b.values(), b.implied, a.values(), a.implied).unwrap_or(T::NAN)
    }

    fn reach(&self, _: &Theta<T, D, S>, _: &Theta<T, D, S>) -> T {
        T::INFINITY
    }

    /// Each probability grows by the factor e^(v − s), where s = ln Σ ηe^v.
    fn gradient_change(
        &self,
        from: &Theta<T, D, S>,
        eta: &Eta<T, D, S>,
        to: &Theta<T, D, S>,
    ) -> Eta<T, D, S> {
        let v = self.chord(from, to);
        if v.entries().any(|v| v > T::of(32.0)) {
            return balanced(
                Top::of(from),
                self.gradient(to).zip(eta, |to, from| to - from),
            );
        }
        let growth = v.map(T::exp_m1);
        let mean = growth.pair(eta);
        let share = T::ONE / (T::ONE + mean);
        from.blank_dual()
            .fill(eta, &growth, |p, growth| p * ((growth - mean) * share))
    }

    fn admits_three_right_angles(&self, x: &Theta<T, D, S>) -> bool {
        x.values().len() > 1
    }

    #[inline]
    fn chord(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Theta<T, D, S> {
        from.blank().fill(from, to, shifted_difference(from, to))
    }

    #[inline]
    fn align(&self, x: &Theta<T, D, S>, v: Theta<T, D, S>) -> Theta<T, D, S> {
        shifted(Top::of(x), v)
    }

    /// As `curvature`, in one buffer: the chord is computed twice and never stored.
    #[inline]
    fn normal(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Eta<T, D, S> {
        let v = shifted_difference(from, to);
        let mut eta = self.gradient(from);
        let last = v(from.implied, to.implied);
        let mut mean = crate::math::Sum::default();
        mean.add(eta.implied * last);
        let ends = from.values().iter().zip(to.values());
        eta.values()
            .iter()
            .zip(ends.clone())
            .for_each(|(&p, (&a, &b))| mean.add(p * v(a, b)));
        let mean = mean.total();
        eta.values_mut()
            .iter_mut()
            .zip(ends)
            .for_each(|(p, (&a, &b))| *p *= v(a, b) - mean);
        eta.implied *= last - mean;
        eta
    }
}

/// An entry of `to` − `from`, less the top class's. Both differences are exact, so the small
/// gap between two classes that move together survives.
#[inline(always)]
fn shifted_difference<P: Coordinates>(
    from: &P,
    to: &P,
) -> impl Fn(P::Real, P::Real) -> P::Real + use<P> {
    let top = Top::of(from);
    let (shift, shift_lost) = two_sum(top.entry(to), -top.entry(from));
    move |from, to| {
        let (difference, lost) = two_sum(to, -from);
        (difference - shift) + (lost - shift_lost)
    }
}

/// A vector in θ, shifted to be 0 at the top class.
#[inline(always)]
pub(super) fn shifted<P: Coordinates>(top: Top, v: P) -> P {
    let shift = top.entry(&v);
    v.map(|v| v - shift)
}

/// A vector in η, with the top class's entry made minus the sum of the others.
#[inline(always)]
pub(super) fn balanced<P: Coordinates>(top: Top, mut v: P) -> P {
    top.set(&mut v, P::Real::ZERO);
    let entry = crate::generator::coordinates::remainder(-v.implied(), v.values());
    top.set(&mut v, entry);
    v
}
