//! The multinoulli's F, on θ.

use super::far_gap::far_gap;
use super::kernels::{Growth, Shift};
use super::{Multinoulli, Top, few_theta};
use crate::divergence::{Softmax, with_last};
use crate::generator::coordinates::Storage;
use crate::generator::few::{FEW, is_few, unpack};
use crate::generator::vector::each;
use crate::generator::{Convex, Coordinates, Entries, Eta, Frame, Theta, Vector};
use crate::math::{Float, Map, map, remainder, sum};

impl<T: Float, const D: usize, S: Storage<T>> Convex<Theta<T, D, S>> for Multinoulli<D> {
    #[inline]
    fn contains(&self, _: &Theta<T, D, S>) -> bool {
        true
    }

    #[inline(always)]
    fn value(&self, x: &Theta<T, D, S>) -> T {
        if const { is_few(D) } && few_theta::is_ordinary(x) {
            return few_theta::value(x);
        }
        with_last::logsumexp(x.values(), x.implied).unwrap_or(T::NAN)
    }

    #[inline(always)]
    fn gradient(&self, x: &Theta<T, D, S>) -> Eta<T, D, S> {
        if const { is_few(D) } {
            return few_theta::gradient(x);
        }
        let softmax = Softmax {
            top: Top::greatest(x),
        };
        let (mut eta, last) = (x.blank_dual(), softmax.weight(x.implied));
        if x.values().len() > FEW {
            eta = eta.load(x.values().iter().copied());
            eta.implied = softmax.normalise_with(eta.values_mut(), last);
            return eta;
        }
        eta = eta.load(x.values().iter().map(|&x| softmax.weight(x)));
        eta.implied = last;
        let share = T::ONE
            / eta
                .values()
                .iter()
                .fold(last, |total, &weight| total + weight);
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
        if const { is_few(D) } {
            let ordinary = few_theta::is_ordinary(a) & few_theta::is_ordinary(b);
            if ordinary && let Some(gap) = few_theta::gap(a, b) {
                return gap;
            }
            return far_gap(&mut unpack(a)[..D + 1], &mut unpack(b)[..D + 1]);
        }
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
        if const { is_few(D) } {
            return few_theta::gradient_change(from, eta, to);
        }
        let v = self.chord(from, to);
        if Top::greatest(&v) > T::of(32.0) {
            let change = self.gradient(to).zip(eta, |to, from| to - from);
            return balanced(Top::of(from), change);
        }
        let mut growth = v;
        map(Growth, growth.values_mut());
        growth.implied = Growth.at(growth.implied);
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
        let shift = Shift::new(Top::of(from), from, to);
        from.blank()
            .fill(from, to, |from, to| shift.difference(from, to))
    }

    #[inline(always)]
    fn align(&self, x: &Theta<T, D, S>, v: Theta<T, D, S>) -> Theta<T, D, S> {
        shifted(Top::of(x), v)
    }

    /// As `curvature`, in one buffer: the weights and the chord are computed twice instead.
    #[inline(always)]
    fn normal(&self, from: &Theta<T, D, S>, to: &Theta<T, D, S>) -> Eta<T, D, S> {
        if const { is_few(D) } {
            return few_theta::normal(from, to);
        }
        let top = Top::of(from);
        let (softmax, shift) = (
            Softmax {
                top: top.entry(from),
            },
            Shift::new(top, from, to),
        );
        let (last_weight, last) = (
            softmax.weight(from.implied),
            shift.difference(from.implied, to.implied),
        );
        let [total, moment] = sum((softmax, shift), from.values(), to.values());
        let share = T::ONE / (total + last_weight);
        let mean = (moment + last_weight * last) * share;

        let mut normal = from.blank_dual().load(from.values().iter().copied());
        map(softmax, normal.values_mut());
        let entries = normal
            .values_mut()
            .iter_mut()
            .zip(from.values())
            .zip(to.values());
        each(entries, |((w, &a), &b)| {
            *w *= share * (shift.difference(a, b) - mean)
        });
        normal.implied = last_weight * share * (last - mean);
        normal
    }

    #[inline(always)]
    fn is_ordinary(&self, x: &Theta<T, D, S>) -> bool {
        is_few(D) && few_theta::is_ordinary(x)
    }

    #[inline(always)]
    fn frame(&self, x: &Theta<T, D, S>, ordinary: bool) -> Option<Frame<T>> {
        if const { D == 2 } {
            Some(few_theta::frame(x, ordinary))
        } else {
            None
        }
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
