//! The generators that have a table.

use core::ffi::c_void;

use super::callbacks::Callbacks;
use super::mahalanobis::Quadratic;
use super::methods::{Methods, Real};
use super::{Eta, Theta};
use crate::generator::gaussian::features;
use crate::geometry::FisherRao;
use crate::geometry::engine::{check_distinct, foresight, meet};
use crate::{
    Coordinates, Error, ExtendedKl, Gaussian, Generator, ItakuraSaito, Multinoulli, Result,
};

/// What a manifold asks of the dimension.
pub struct Shape {
    /// It has a class beside its coordinates.
    pub implied_class: bool,
    /// Its coordinates come in pairs.
    pub paired: bool,
    /// Its divergence needs vectors to work in.
    pub needs_room: bool,
}

impl Shape {
    pub(super) const PLAIN: Self = Self {
        implied_class: false,
        paired: false,
        needs_room: false,
    };
}

/// A generator at a run-time dimension, with what C needs of it beside [`Generator`].
///
/// A function with no workspace builds a long result in its output, which a failure must leave
/// alone. So it first asks whether the result will fit the type.
pub trait Family<T: Real>: for<'s> Generator<Theta<'s, T>> {
    const SHAPE: Shape = Shape::PLAIN;

    /// # Safety
    ///
    /// `data` is what the generator's `_init` function stored, and is valid while the result lives.
    unsafe fn new(data: *const c_void) -> Self;

    /// Whether the η of this point of the domain will fit.
    fn foresee_eta(&self, _theta: &Theta<T>) -> Result<()> {
        Err(Error::DimensionTooLarge)
    }

    /// The same for θ.
    fn foresee_theta(&self, _eta: &Eta<T>) -> Result<()> {
        Err(Error::DimensionTooLarge)
    }

    /// Whether the right-angle flat of any two points will succeed.
    fn foresee_normal<'s>(&self, _p: &Theta<'s, T>, _q: &Theta<'s, T>) -> Result<()> {
        Err(Error::DimensionTooLarge)
    }

    /// The Fisher–Rao distance.
    fn distance<'s>(&self, _a: &Theta<'s, T>, _b: &Theta<'s, T>) -> Result<T> {
        Err(Error::ParameterOutOfRange)
    }

    /// Two right angles in dimension 2, where the generator has a closed form for them.
    fn plane_apex(&self, _p: [T; 2], _q: [T; 2]) -> Option<[T; 2]> {
        None
    }
}

impl<T: Real> Family<T> for Multinoulli<0> {
    const SHAPE: Shape = Shape {
        implied_class: true,
        ..Shape::PLAIN
    };

    unsafe fn new(_: *const c_void) -> Self {
        Self
    }

    fn foresee_eta(&self, _: &Theta<T>) -> Result<()> {
        Ok(())
    }

    fn foresee_theta(&self, _: &Eta<T>) -> Result<()> {
        Ok(())
    }

    fn foresee_normal<'s>(&self, p: &Theta<'s, T>, q: &Theta<'s, T>) -> Result<()> {
        foresight::multinoulli_normal(self, p, q)
    }

    fn distance<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.fisher_rao(a, b)
    }

    fn plane_apex(&self, p: [T; 2], q: [T; 2]) -> Option<[T; 2]> {
        in_a_plane(&Multinoulli, p, q)
    }
}

fn in_a_plane<T: Real>(
    g: &impl Generator<crate::Theta<T, 2>>,
    p: [T; 2],
    q: [T; 2],
) -> Option<[T; 2]> {
    meet(g, &crate::Theta::new(p), &crate::Theta::new(q)).map(Into::into)
}

/// Implements [`Family`] for a generator that treats each coordinate alone.
macro_rules! separable {
    ($generator:ident, $($more:item)*) => {
        impl<T: Real> Family<T> for $generator<0> {
            unsafe fn new(_: *const c_void) -> Self {
                Self
            }

            fn foresee_eta(&self, theta: &Theta<T>) -> Result<()> {
                let ends = crate::Theta::new(foresight::extremes(theta.values()));
                $generator.theta_to_eta(&ends).map(drop)
            }

            fn foresee_theta(&self, eta: &Eta<T>) -> Result<()> {
                let ends = crate::Eta::new(foresight::extremes(eta.values()));
                $generator.eta_to_theta(&ends).map(drop::<crate::Theta<T, 2>>)
            }

            fn foresee_normal<'s>(&self, p: &Theta<'s, T>, q: &Theta<'s, T>) -> Result<()> {
                foresight::positive_normal(self, &$generator, p, q)
            }

            $($more)*
        }
    };
}

separable!(ExtendedKl,);
separable! {
    ItakuraSaito,
    fn plane_apex(&self, p: [T; 2], q: [T; 2]) -> Option<[T; 2]> {
        in_a_plane(&ItakuraSaito, p, q)
    }
    fn distance<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.fisher_rao(a, b)
    }
}

impl<T: Real> Family<T> for Gaussian<0> {
    const SHAPE: Shape = Shape {
        paired: true,
        ..Shape::PLAIN
    };

    unsafe fn new(_: *const c_void) -> Self {
        Self
    }

    fn foresee_eta(&self, theta: &Theta<T>) -> Result<()> {
        features(theta.values())
            .try_for_each(|one| Gaussian.theta_to_eta(&crate::Theta::new(one)).map(drop))
    }

    fn foresee_theta(&self, eta: &Eta<T>) -> Result<()> {
        features(eta.values()).try_for_each(|one| {
            let theta = Gaussian.eta_to_theta(&crate::Eta::new(one));
            theta.map(drop::<crate::Theta<T, 2>>)
        })
    }

    fn foresee_normal<'s>(&self, p: &Theta<'s, T>, q: &Theta<'s, T>) -> Result<()> {
        check_distinct(self, p, q)?;
        foresight::fits_by_blocks(&Gaussian, features(p.values()).zip(features(q.values())))
            .then_some(())
            .ok_or(Error::Unrepresentable)
    }

    fn distance<'s>(&self, a: &Theta<'s, T>, b: &Theta<'s, T>) -> Result<T> {
        self.fisher_rao(a, b)
    }
}

/// Declares the tables, and `rosters!`, which lists one slot of them all.
macro_rules! tables {
    ($dollar:tt $($name:ident: $methods:expr;)*) => {
        $(/// cbindgen:ignore
        pub const $name: (&Methods<f32>, &Methods<f64>) = {
            static SINGLE: Methods<f32> = $methods;
            static DOUBLE: Methods<f64> = $methods;
            (&SINGLE, &DOUBLE)
        };)*

        macro_rules! rosters {
            ($dollar T:ty, $dollar part:ident.$dollar slot:ident) => {
                if <$dollar T>::INDEX == 0 {
                    crate::capi::roster::roster!($(super::families::$name.0.$dollar part.$dollar slot),*);
                } else {
                    crate::capi::roster::roster!($(super::families::$name.1.$dollar part.$dollar slot),*);
                }
            };
        }
        pub(super) use rosters;
    };
}

tables! { $
    MULTINOULLI: Methods::of::<Multinoulli<0>>();
    ITAKURA_SAITO: Methods::of::<ItakuraSaito<0>>();
    EXTENDED_KL: Methods::of::<ExtendedKl<0>>();
    GAUSSIAN: Methods::of::<Gaussian<0>>();
    MAHALANOBIS: Methods::of::<Quadratic<_>>();
    CALLBACKS: Callbacks::methods();
}
