//! The generators that are sums of a function of one coordinate.

use super::coordinates::Storage;
use super::kernels::{
    Entropies, ExponentialGaps, Exponentials, LogarithmOver, Logarithms, MagnitudeGaps,
    MinusReciprocal, total,
};
use super::positive::{first_zero, raised};
use super::{Convex, Coordinates, Eta, Generator, Theta, Vector};
use crate::math::{Exp, Float, Map, all, ln_ratio};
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
                x.blank_dual().image(x, $gradient)
            }

            #[inline]
            fn curvature(&self, x: &$P<T, D, S>, y: &$Dual<T, D, S>, v: &$P<T, D, S>) -> $Dual<T, D, S> {
                let entries = x.values().iter().zip(y.values()).zip(v.values());
                x.blank_dual().load(entries.map(|((&x, &y), &v)| $curvature(x, y, v)))
            }

            #[inline]
            fn gap(&self, a: &$P<T, D, S>, b: &$P<T, D, S>) -> T {
                $gap(a.values(), b.values())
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
                from.blank_dual().load(entries.map(|(&a, &b)| $curvature(a, $gradient.at(a), b - a)))
            }

            $($more)*
        }
    };
}

// Multiplying twice by 1/x keeps its square, which could overflow, out of the curvature.
separable! {
    ItakuraSaito on Theta to Eta, side: 1.0,
    value: |x| -total::<T>(Logarithms, x, x),
    gradient: MinusReciprocal,
    curvature: |_, y: T, v: T| v * y * y,
    change: reciprocal_change,
    gap: |a, b| itakura_saito(a, b).unwrap_or(T::NAN),
}
separable! {
    ItakuraSaito on Eta to Theta, side: -1.0,
    value: |x: &[T]| -total(Logarithms, x, x) - T::from_count(x.len()),
    gradient: MinusReciprocal,
    curvature: |_, y: T, v: T| v * y * y,
    change: reciprocal_change,
    gap: |a, b| total::<T>(MagnitudeGaps, a, b).max(T::ZERO),
}
separable! {
    ExtendedKl on Theta to Eta, side: 1.0,
    value: |x| total(Entropies, x, x),
    gradient: LogarithmOver(T::ONE),
    curvature: |x: T, _, v: T| v / x,
    change: |a, b| ln_ratio(b, a),
    gap: |a, b| extended_kl(a, b).unwrap_or(T::NAN),
    fn raised(&self, x: &Theta<T, D, S>, anchor: &Theta<T, D, S>, share: T) -> Option<Theta<T, D, S>> {
        raised(x, anchor, share)
    }
}

separable! {
    ExtendedKl on Eta to Theta, side: 0.0,
    value: |x| total(Exponentials, x, x),
    gradient: Exp,
    curvature: |_, y: T, v: T| v * y,
    change: exponential_change,
    gap: |a, b| total(ExponentialGaps, a, b),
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
