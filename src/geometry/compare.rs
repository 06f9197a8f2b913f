//! The `approx` traits for the geometry's values.

use super::{Ball, Connection, Flat, Geodesic, Tangent, Triangle};
use crate::generator::{Numbers, compare_by_numbers};
use crate::{Coordinates, Float};

/// Compares a type by the numbers that `$numbers` lists.
macro_rules! compare {
    ($($type:ident: |$value:ident| $numbers:expr;)*) => {$(
        impl<P: Coordinates> Numbers<P::Real> for $type<P> {
            fn numbers(&self) -> impl Iterator<Item = P::Real> {
                let $value = self;
                $numbers
            }
        }

        compare_by_numbers!([P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] $type<P>);
    )*};
}

compare! {
    Ball: |ball| ball.centre().numbers().chain([ball.radius()]);
    Flat: |flat| flat.normal().numbers().chain([flat.offset()]);
    Geodesic: |line| line.from.numbers().chain(line.to.numbers());
    Tangent: |vector| vector.theta.numbers().chain(vector.eta.numbers());
}

impl<P: Coordinates> Numbers<P::Real> for Triangle<P> {
    fn numbers(&self) -> impl Iterator<Item = P::Real> {
        self.vertices.iter().flat_map(Numbers::numbers)
    }

    fn exact_part(&self) -> usize {
        self.edges.iter().fold(0, |kinds, &edge| {
            2 * kinds + usize::from(edge == Connection::Dual)
        })
    }
}

compare_by_numbers!([P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Triangle<P>);
