//! The multinoulli's F, on θ.

use super::{FEW, Multinoulli, Top};
use crate::divergence::with_last;
use crate::generator::coordinates::{Storage, remainder};
use crate::generator::{Convex, Coordinates, Entries, Eta, Theta, Vector};
use crate::math::{
    Float, Lanes, Map, Pass, Single, Sum, exp_or_zero, map, sum, two_difference, two_sum,
};

impl<T: Float, const D: usize, S: Storage<T>> Convex<Theta<T, D, S>> for Multinoulli<D> {
    #[inline]
    fn contains(&self, _: &Theta<T, D, S>) -> bool {
        true
    }

    #[inline]
    fn value(&self, x: &Theta<T, D, S>) -> T {
        with_last::logsumexp(x.values(), x.implied).unwrap_or(T::NAN)
    }

    /// One exponential a class, since the weights can wait in the result for their total.
    #[inline(always)]
    fn gradient(&self, x: &Theta<T, D, S>) -> Eta<T, D, S> {
        let weight = Weight(Top::greatest(x));
        let one = |x: T| {
            if x == weight.0 {
                T::ONE
            } else {
                weight.apply(Single::<T>::splat(x)).total()
            }
        };
        let mut eta = x.blank_dual();
        eta.implied = one(x.implied);
        let total = if x.values().len() <= FEW {
            eta = eta.load(x.values().iter().map(|&x| one(x)));
            eta.values()
                .iter()
                .fold(eta.implied, |total, &weight| total + weight)
        } else {
            eta = eta.load(x.values().iter().copied());
            map(weight, eta.values_mut());
            sum(weight, eta.values(), eta.values())[0] + eta.implied
        };
        let share = T::ONE / total;
        eta.map(|weight| weight * share)
    }

    /// (diag η − ηηᵀ)v = η(v − v̄). The top entry of v is 0, so its deviation is the mean itself.
    #[inline(always)]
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

    #[inline(always)]
    fn chord(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Theta<T, D, S> {
        from.blank().fill(from, to, shifted_difference(from, to))
    }

    #[inline(always)]
    fn align(&self, x: &Theta<T, D, S>, v: Theta<T, D, S>) -> Theta<T, D, S> {
        shifted(Top::of(x), v)
    }

    /// As `curvature`, in one buffer: the chord is computed twice and never stored.
    #[inline]
    fn normal(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Eta<T, D, S> {
        let v = shifted_difference(from, to);
        let mut eta = self.gradient(from);
        let last = v(from.implied, to.implied);
        let ends = from.values().iter().zip(to.values());
        let mut mean = Sum::default();
        mean.add(eta.implied * last);
        let mut rest = (eta.values(), from.values(), to.values());
        while let (p @ [_, ..], a, b) = rest {
            let terms = p.iter().take(BLOCK).zip(a).zip(b);
            mean.add(terms.fold(T::ZERO, |sum, ((&p, &a), &b)| sum + p * v(a, b)));
            rest = [p, a, b].map(|x| x.get(BLOCK..).unwrap_or_default()).into();
        }
        let mean = mean.total();
        eta.values_mut()
            .iter_mut()
            .zip(ends)
            .for_each(|(p, (&a, &b))| *p *= v(a, b) - mean);
        eta.implied *= last - mean;
        eta
    }
}

/// The terms of a plain sum, before it joins a compensated one.
const BLOCK: usize = 32;

/// As a map, e^(x − top), with the rounding of the difference restored. As a pass, a plain total.
#[derive(Clone, Copy)]
struct Weight<T>(T);

impl<T: Float> Map<T> for Weight<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let (below, lost) = two_difference(x, L::splat(self.0));
        exp_or_zero(below, Some(lost))
    }
}

impl<T: Float> Pass<T, 1> for Weight<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, weight: L, _: L) -> [L; 1] {
        [weight]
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
    let entry = remainder(-v.implied(), v.values());
    top.set(&mut v, entry);
    v
}
