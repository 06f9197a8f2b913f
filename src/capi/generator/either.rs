//! One type for both coordinate systems, so that a solver that runs on either exists once.

use core::ptr;

use super::manifold::Manifold;
use super::{Eta, Real, Theta};
use crate::generator::Entries;
use crate::{Convex, Coordinates, Generator};

/// A [`Theta`] or an [`Eta`], which is its own `Dual`.
#[derive(Clone)]
pub struct Either<'s, T: Real> {
    entries: Theta<'s, T>,
    is_eta: bool,
}

impl<'s, T: Real> From<Theta<'s, T>> for Either<'s, T> {
    #[inline(always)]
    fn from(entries: Theta<'s, T>) -> Self {
        Self {
            entries,
            is_eta: false,
        }
    }
}

impl<'s, T: Real> From<Eta<'s, T>> for Either<'s, T> {
    #[inline(always)]
    fn from(Eta { values, implied }: Eta<'s, T>) -> Self {
        Self {
            entries: Theta { values, implied },
            is_eta: true,
        }
    }
}

impl<'s, T: Real> Either<'s, T> {
    #[inline(always)]
    fn theta(&self) -> &Theta<'s, T> {
        &self.entries
    }

    #[inline(always)]
    fn eta(&self) -> &Eta<'s, T> {
        // SAFETY: the two types are `repr(C)`, with the same fields.
        unsafe { &*ptr::from_ref(&self.entries).cast() }
    }

    #[inline(always)]
    fn into_eta(self) -> Eta<'s, T> {
        let Theta { values, implied } = self.entries;
        Eta { values, implied }
    }
}

impl<T: Real> Entries<T> for Either<'_, T> {
    const SHARED: bool = true;

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [T] {
        self.entries.values_mut()
    }

    #[inline(always)]
    fn implied(&self) -> T {
        self.entries.implied
    }

    #[inline(always)]
    fn set_implied(&mut self, implied: T) {
        self.entries.implied = implied;
    }

    #[inline(always)]
    fn blank(&self) -> Self {
        Self {
            entries: self.entries.blank(),
            is_eta: self.is_eta,
        }
    }

    #[inline(never)]
    fn standard(self) -> Self {
        match self.is_eta {
            true => self,
            false => self.entries.standard().into(),
        }
    }

    #[inline(never)]
    fn vector(self) -> Self {
        match self.is_eta {
            true => self.into_eta().vector().into(),
            false => self.entries.vector().into(),
        }
    }
}

impl<T: Real> Coordinates for Either<'_, T> {
    type Real = T;
    type Dual = Self;

    #[inline(always)]
    fn values(&self) -> &[T] {
        self.entries.values()
    }

    #[inline(always)]
    fn blank_dual(&self) -> Self {
        Self {
            entries: self.entries.blank(),
            is_eta: !self.is_eta,
        }
    }
}

/// Implements methods of [`Convex`] by a call on the side of their first argument. In the call,
/// `$same` and `$other` view an argument as of that side, or of the other.
macro_rules! by_side {
    ($(
        $method:ident($first:ident $(, $name:ident: $type:ty)*) -> $output:ty
            = |$g:ident, $same:ident, $other:pat_param| $call:expr;
    )*) => {$(
        #[inline(never)]
        #[allow(clippy::useless_conversion, reason = "one body serves every output")]
        fn $method(&self, $first: &Either<'s, T> $(, $name: $type)*) -> $output {
            let $g = self;
            if $first.is_eta {
                let ($same, $other) = (Either::eta, Either::<T>::theta);
                $call.into()
            } else {
                let ($same, $other) = (Either::theta, Either::<T>::eta);
                $call.into()
            }
        }
    )*};
}

impl<'s, T: Real> Convex<Either<'s, T>> for Manifold<T> {
    by_side! {
        contains(x) -> bool = |g, same, _| g.contains(same(x));
        value(x) -> T = |g, same, _| g.value(same(x));
        gradient(x) -> Either<'s, T> = |g, same, _| g.gradient(same(x));
        curvature(x, gradient: &Either<'s, T>, v: &Either<'s, T>) -> Either<'s, T> =
            |g, same, other| g.curvature(same(x), other(gradient), same(v));
        reach(x, v: &Either<'s, T>) -> T = |g, same, _| g.reach(same(x), same(v));
        gradient_change(from, gradient: &Either<'s, T>, to: &Either<'s, T>) -> Either<'s, T> =
            |g, same, other| g.gradient_change(same(from), other(gradient), same(to));
        admits_three_right_angles(x) -> bool = |g, same, _| g.admits_three_right_angles(same(x));
        chord(from, to: &Either<'s, T>) -> Either<'s, T> =
            |g, same, _| g.chord(same(from), same(to));
        raised(x, anchor: &Either<'s, T>, share: T) -> Option<Either<'s, T>> =
            |g, same, _| g.raised(same(x), same(anchor), share).map(Either::from);
    }

    /// B_G(η₁ : η₂) is B_F(θ₂ : θ₁), which spares the program a second kernel.
    #[inline(never)]
    fn gap(&self, a: &Either<'s, T>, b: &Either<'s, T>) -> T {
        match a.is_eta {
            true => self.gap(&self.gradient(b.eta()), &self.gradient(a.eta())),
            false => self.gap(a.theta(), b.theta()),
        }
    }

    #[inline(never)]
    fn align(&self, x: &Either<'s, T>, v: Either<'s, T>) -> Either<'s, T> {
        match x.is_eta {
            true => self.align(x.eta(), v.into_eta()).into(),
            false => self.align(x.theta(), v.entries).into(),
        }
    }
}

impl<T: Real> Generator<Either<'_, T>> for Manifold<T> {}
