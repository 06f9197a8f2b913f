//! The generators that are sums of a function of one coordinate.

use super::coordinates::Storage;
use super::logarithms::sum_of_logarithms;
use super::positive::{first_zero, raised};
use super::{Convex, Coordinates, Eta, Generator, Theta, Vector};
use crate::divergence::ItakuraSaitoTerms;
use crate::math::{Float, Lanes, Pass, Sum, all, exp_remainder, ln_ratio, sum};
use crate::{extended_kl, itakura_saito};

/// F(θ) = −Σ ln θᵢ on θ > 0, whose B_F is [`itakura_saito`]: θ is a power spectrum.
///
/// η = −1/θ, and G(η) = −Σ ln(−ηᵢ) − D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ItakuraSaito<const D: usize>;

/// F(θ) = Σ θᵢ ln θᵢ − θᵢ on θ > 0, whose B_F is [`extended_kl`].
///
/// η = ln θ, and G(η) = Σ e^ηᵢ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ExtendedKl<const D: usize>;

impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for ItakuraSaito<D> {}
impl<T: Float, const D: usize, S: Storage<T>> Generator<Theta<T, D, S>> for ExtendedKl<D> {}

/// Implements [`Convex`] from the function of one coordinate. `side` is the sign of the domain, or
/// 0 for the whole line.
macro_rules! separable {
    (
        $generator:ident on $P:ident to $Dual:ident, side: $side:literal,
        value: $value:expr, gradient: $gradient:expr, curvature: $curvature:expr,
        change: $change:expr, gap: $gap:expr, $($more:item)*
    ) => {
        impl<T: Float, const D: usize, S: Storage<T>> Convex<$P<T, D, S>> for $generator<D> {
            #[inline]
            fn contains(&self, x: &$P<T, D, S>) -> bool {
                $side == 0.0 || all(x.values(), |x| x * T::of($side) > T::ZERO)
            }

            fn value(&self, x: &$P<T, D, S>) -> T {
                $value(x.values())
            }

            #[inline]
            fn gradient(&self, x: &$P<T, D, S>) -> $Dual<T, D, S> {
                x.blank_dual().load(x.values().iter().copied().map($gradient))
            }

            #[inline]
            fn curvature(&self, x: &$P<T, D, S>, y: &$Dual<T, D, S>, v: &$P<T, D, S>) -> $Dual<T, D, S> {
                let entries = x.values().iter().zip(y.values()).zip(v.values());
                x.blank_dual().load(entries.map(|((&x, &y), &v)| $curvature(x, y, v)))
            }

            #[inline]
            fn gap(&self, a: &$P<T, D, S>, b: &$P<T, D, S>) -> T {
                $gap(a.values(), b.values()).unwrap_or(T::NAN)
            }

            fn reach(&self, x: &$P<T, D, S>, v: &$P<T, D, S>) -> T {
                match $side == 0.0 {
                    true => T::INFINITY,
                    false => first_zero(x.values().iter().copied().zip(v.values().iter().copied())),
                }
            }

            fn gradient_change(&self, from: &$P<T, D, S>, _: &$Dual<T, D, S>, to: &$P<T, D, S>) -> $Dual<T, D, S> {
                let entries = from.values().iter().zip(to.values());
                from.blank_dual().load(entries.map(|(&a, &b)| $change(a, b)))
            }

            // The second derivative is monotone, so Schur's inequality applies.
            fn admits_three_right_angles(&self, _: &$P<T, D, S>) -> bool {
                false
            }

            #[inline]
            fn normal(&self, from: &$P<T, D, S>, to: &$P<T, D, S>) -> $Dual<T, D, S> {
                let entries = from.values().iter().zip(to.values());
                from.blank_dual().load(entries.map(|(&a, &b)| $curvature(a, $gradient(a), b - a)))
            }

            $($more)*
        }
    };
}

// Multiplying twice by 1/x keeps its square, which could overflow, out of the curvature.
separable! {
    ItakuraSaito on Theta to Eta, side: 1.0,
    value: |x| -sum_of_logarithms::<T>(x), gradient: |x: T| -T::ONE / x, curvature: |_, y: T, v: T| v * y * y,
    change: reciprocal_change, gap: itakura_saito,
}

separable! {
    ItakuraSaito on Eta to Theta, side: -1.0,
    value: |x: &[T]| -sum_of_logarithms(x) - T::from_count(x.len()), gradient: |x: T| -T::ONE / x,
    curvature: |_, y: T, v: T| v * y * y, change: reciprocal_change, gap: itakura_saito_of_negatives,
}

separable! {
    ExtendedKl on Theta to Eta, side: 1.0,
    value: |x: &[T]| Sum::of(x.iter().map(|&x| x * (x.ln() - T::ONE))), gradient: T::ln, curvature: |x: T, _, v: T| v / x,
    change: |a, b| ln_ratio(b, a), gap: extended_kl,

    fn raised(&self, x: &Theta<T, D, S>, anchor: &Theta<T, D, S>, share: T) -> Option<Theta<T, D, S>> {
        raised(x, anchor, share)
    }
}

separable! {
    ExtendedKl on Eta to Theta, side: 0.0,
    value: |x: &[T]| Sum::of(x.iter().map(|x| x.exp())), gradient: T::exp, curvature: |_, y: T, v: T| v * y,
    change: exponential_change, gap: exponential_gap,
}

/// 1/a − 1/b, dividing first by the greater so that nothing overflows before the result does.
fn reciprocal_change<T: Float>(a: T, b: T) -> T {
    match a.abs() > b.abs() {
        true => (b - a) / a / b,
        false => (b - a) / b / a,
    }
}

/// eᵇ − eᵃ.
fn exponential_change<T: Float>(a: T, b: T) -> T {
    match a > b {
        true => a.exp() * (b - a).exp_m1(),
        false => -b.exp() * (a - b).exp_m1(),
    }
}

fn itakura_saito_of_negatives<T: Float>(a: &[T], b: &[T]) -> crate::Result<T> {
    #[derive(Clone, Copy)]
    struct Negated;

    impl<T: Float> Pass<T, 1> for Negated {
        #[inline(always)]
        fn terms<L: Lanes<Scalar = T>>(self, a: L, b: L) -> [L; 1] {
            ItakuraSaitoTerms.terms(a.abs(), b.abs())
        }
    }
    Ok(T::INFINITY.min(sum(Negated, a, b)[0]).max(T::ZERO))
}

/// Σ eᵃ − eᵇ − (a − b)eᵇ. The greater exponential is a factor, taken in halves, since it may
/// overflow where the term does not.
fn exponential_gap<T: Float>(a: &[T], b: &[T]) -> crate::Result<T> {
    let terms = a.iter().zip(b).filter(|(a, b)| a != b).map(|(&a, &b)| {
        let t = (a - b).min(T::MAX).max(-T::MAX);
        let (greater, shape) = match t > T::of(2.0) {
            true => (a, T::ONE - (-t).exp() * (T::ONE + t)),
            false => (b, exp_remainder(t)),
        };
        let half = (greater * T::of(0.5)).exp();
        half * shape * half
    });
    Ok(Sum::of(terms))
}
