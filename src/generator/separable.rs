//! The generators that are sums of a function of one coordinate.

use super::coordinates::Storage;
use super::few::{are_ordinary_logarithms, are_ordinary_magnitudes, is_few, unpack};
use super::kernels::{
    Entropies, ExponentialGaps, Exponentials, LogarithmOver, MinusReciprocal, total,
};
use super::magnitudes::{logarithms, magnitude_gaps, magnitude_normal};
use super::positive::{first_zero, raised};
use super::vector::all_of;
use super::{Convex, Coordinates, Eta, Frame, Generator, Theta, Vector};
use crate::math::{Exp, Float, Lanes, Map, Single, ln_ratio};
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
        $(few normal: $normal:expr,)? change: $change:expr, gap: $gap:expr, $($more:item)*
    ) => {
        impl<T: Float, const D: usize, S: Storage<T>> Convex<$P<T, D, S>> for $generator<D> {
            #[inline]
            fn contains(&self, x: &$P<T, D, S>) -> bool {
                $side == 0.0 || all_of(x, |x| if $side < 0.0 { x < T::ZERO } else { x > T::ZERO })
            }

            #[inline(always)]
            fn is_ordinary(&self, x: &$P<T, D, S>) -> bool {
                is_few(D) && match $side == 0.0 {
                    true => are_ordinary_logarithms(x.values()),
                    false => are_ordinary_magnitudes(x.values(), $side),
                }
            }

            #[inline(always)]
            fn value(&self, x: &$P<T, D, S>) -> T {
                $value(x, self.is_ordinary(x))
            }

            #[inline(always)]
            fn gradient(&self, x: &$P<T, D, S>) -> $Dual<T, D, S> {
                x.blank_dual().image(x, $gradient)
            }

            #[inline]
            fn curvature(&self, x: &$P<T, D, S>, y: &$Dual<T, D, S>, v: &$P<T, D, S>) -> $Dual<T, D, S> {
                let entries = x.values().iter().zip(y.values()).zip(v.values());
                x.blank_dual().load(entries.map(|((&x, &y), &v)| $curvature(x, y, v)))
            }

            #[inline(always)]
            fn gap(&self, a: &$P<T, D, S>, b: &$P<T, D, S>) -> T {
                $gap(a, b, self.is_ordinary(a) & self.is_ordinary(b))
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

            #[inline(always)]
            fn normal(&self, from: &$P<T, D, S>, to: &$P<T, D, S>) -> $Dual<T, D, S> {
                $(if const { is_few(D) } {
                    return $normal(from, to, self.is_ordinary(from));
                })?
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
    value: |x: &Theta<T, D, S>, ordinary| -logarithms(x, ordinary),
    gradient: MinusReciprocal,
    curvature: |_, y: T, v: T| v * y * y,
    few normal: magnitude_normal,
    change: reciprocal_change,
    gap: power_gaps,
    /// (1/θ₁, 1/θ₂), which at an ordinary point is multiplied by θ₁θ₂ to save the divisions.
    #[inline(always)]
    fn frame(&self, x: &Theta<T, D, S>, ordinary: bool) -> Option<Frame<T>> {
        if const { D != 2 } {
            return None;
        }
        let ([first, second, ..], one) = (unpack(x), Single::<T>::of(1.0));
        Some(match ordinary {
            true => Frame::straight(second, first),
            false => Frame::straight(one / first, one / second),
        })
    }
}
separable! {
    ItakuraSaito on Eta to Theta, side: -1.0,
    value: |x: &Eta<T, D, S>, ordinary| -logarithms(x, ordinary) - T::from_count(x.values().len()),
    gradient: MinusReciprocal,
    curvature: |_, y: T, v: T| v * y * y,
    few normal: magnitude_normal,
    change: reciprocal_change,
    gap: magnitude_gaps,
}
separable! {
    ExtendedKl on Theta to Eta, side: 1.0,
    value: |x: &Theta<T, D, S>, _| total(Entropies, x.values(), x.values()),
    gradient: LogarithmOver(T::ONE),
    curvature: |x: T, _, v: T| v / x,
    change: |a, b| ln_ratio(b, a),
    gap: |a: &Theta<T, D, S>, b: &Theta<T, D, S>, _| extended_kl(a.values(), b.values()).unwrap_or(T::NAN),
    fn raised(&self, x: &Theta<T, D, S>, anchor: &Theta<T, D, S>, share: T) -> Option<Theta<T, D, S>> {
        raised(x, anchor, share)
    }
}

separable! {
    ExtendedKl on Eta to Theta, side: 0.0,
    value: |x: &Eta<T, D, S>, _| total(Exponentials, x.values(), x.values()),
    gradient: Exp,
    curvature: |_, y: T, v: T| v * y,
    change: exponential_change,
    gap: |a: &Eta<T, D, S>, b: &Eta<T, D, S>, _| total(ExponentialGaps, a.values(), b.values()),
}

/// B_F of Itakura–Saito. Many bins have a quicker kernel in θ, which is positive.
#[inline(always)]
fn power_gaps<P: Coordinates>(a: &P, b: &P, ordinary: bool) -> P::Real {
    match const { is_few(P::DIMENSION) } {
        true => magnitude_gaps(a, b, ordinary),
        false => itakura_saito(a.values(), b.values()).unwrap_or(Float::NAN),
    }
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
