//! The `approx` traits for the geometry's values.

use super::{Ball, Flat, Geodesic, Tangent, Triangle};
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
    // The two kinds of edge are as far apart as numbers can be.
    Triangle: |triangle| triangle.vertices.iter().flat_map(Numbers::numbers).chain(
        triangle.edges.map(|edge| if edge == super::Connection::Dual { P::Real::MAX } else { -P::Real::MAX })
    );
}
