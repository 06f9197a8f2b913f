//! The multinoulli's G, on η.

use super::log_partition::{balanced, shifted};
use super::{Multinoulli, Top, few_eta};
use crate::divergence::with_last;
use crate::extended_kl;
use crate::generator::coordinates::Storage;
use crate::generator::few::is_few;
use crate::generator::kernels::LogarithmOver;
use crate::generator::positive::{first_zero, raised};
use crate::generator::vector::all_of;
use crate::generator::{Convex, Coordinates, Eta, Theta, Vector};
use crate::math::{Float, Sum, exp_remainder, keep_shape, ln_ratio, remainder};

impl<T: Float, const D: usize, S: Storage<T>> Convex<Eta<T, D, S>> for Multinoulli<D> {
    #[inline(always)]
    fn contains(&self, x: &Eta<T, D, S>) -> bool {
        x.implied > T::ZERO && all_of(x, |p| p > T::ZERO)
    }

    #[inline(always)]
    fn value(&self, x: &Eta<T, D, S>) -> T {
        if const { is_few(D) } && few_eta::is_ordinary(x) {
            return few_eta::value(x);
        }
        -with_last::entropy(x.values(), x.implied).unwrap_or(T::NAN)
    }

    #[inline(always)]
    fn gradient(&self, x: &Eta<T, D, S>) -> Theta<T, D, S> {
        if const { is_few(D) } && few_eta::is_ordinary(x) {
            return few_eta::gradient(x);
        }
        x.blank_dual().image(x, LogarithmOver(x.implied))
    }

    /// vᵢ/ηᵢ + Σv/η₀, where the second term is minus the implied class's first.
    #[inline(always)]
    fn curvature(&self, x: &Eta<T, D, S>, _: &Theta<T, D, S>, v: &Eta<T, D, S>) -> Theta<T, D, S> {
        shifted(
            Top::of(x),
            x.blank_dual().fill(v, x, |v, p| v * (T::ONE / p)),
        )
    }

    #[inline(always)]
    fn gap(&self, a: &Eta<T, D, S>, b: &Eta<T, D, S>) -> T {
        if const { is_few(D) }
            && few_eta::is_ordinary(a) & few_eta::is_ordinary(b)
            && let Some(gap) = few_eta::gap(a, b)
        {
            return gap;
        }
        let kl = with_last::kl(a.values(), a.implied, b.values(), b.implied).unwrap_or(T::NAN);
        // The rounding of a computed η₀ costs a relative ε/√KL.
        let computed = |x: &Eta<T, D, S>| x.implied == remainder(T::ONE, x.values());
        match kl < T::of(1e-2) && computed(a) && computed(b) {
            true => kl_of_exact_complements(a, b).unwrap_or(kl),
            false => kl,
        }
    }

    fn reach(&self, x: &Eta<T, D, S>, v: &Eta<T, D, S>) -> T {
        first_zero(x.entries().zip(v.entries()))
    }

    fn gradient_change(
        &self,
        from: &Eta<T, D, S>,
        _: &Theta<T, D, S>,
        to: &Eta<T, D, S>,
    ) -> Theta<T, D, S> {
        let top = Top::of(from);
        let mut change = from.blank_dual().fill(to, from, ln_ratio);
        let growth = top.entry(&self.chord(from, to)) / top.entry(from);
        if growth.abs() < T::of(0.5) {
            top.set(&mut change, growth.ln_1p());
        }
        shifted(top, change)
    }

    // G is a sum over the D + 1 classes with a monotone second derivative, as for Itakura–Saito.
    fn admits_three_right_angles(&self, _: &Eta<T, D, S>) -> bool {
        false
    }

    #[inline(always)]
    fn chord(&self, from: &Eta<T, D, S>, to: &Eta<T, D, S>) -> Eta<T, D, S> {
        balanced(Top::of(from), to.minus(from))
    }

    fn raised(&self, x: &Eta<T, D, S>, anchor: &Eta<T, D, S>, share: T) -> Option<Eta<T, D, S>> {
        raised(x, anchor, share)
    }

    #[inline(always)]
    fn is_ordinary(&self, x: &Eta<T, D, S>) -> bool {
        is_few(D) && few_eta::is_ordinary(x)
    }
}

/// KL(a : b) where each η₀ is exactly 1 − Σ η.
fn kl_of_exact_complements<P: Coordinates>(a: &P, b: &P) -> Option<P::Real> {
    let mut difference = Sum::default();
    for (&a, &b) in a.values().iter().zip(b.values()) {
        difference.add(a);
        difference.add(-b);
        keep_shape();
    }
    // a₀ ln(a₀/b₀) − a₀ + b₀ = a₀(eᵗ − 1 − t), with t = ln(b₀/a₀).
    let growth = difference.total() / a.implied();
    let last = (growth.abs() < Float::of(0.5)).then(|| a.implied() * exp_remainder(growth.ln_1p()));
    let last = last.or_else(|| extended_kl(&[a.implied()], &[b.implied()]).ok())?;
    Some(extended_kl(a.values(), b.values()).ok()? + last)
}
