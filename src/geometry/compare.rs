//! The `approx` traits for the geometry's values.

use super::{Ball, Flat, Geodesic, Tangent, Triangle};
use crate::Coordinates;
use crate::generator::{compare_by_numbers, numbers};

compare_by_numbers! {
    [P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Ball<P>:
        |ball| numbers(ball.centre()).chain([ball.radius()]);
    [P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Flat<P>:
        |flat| numbers(flat.normal()).chain([flat.offset()]);
    [P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Geodesic<P>:
        |line| numbers(&line.from).chain(numbers(&line.to));
    [P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Tangent<P>:
        |vector| numbers(vector.point()).chain(numbers(&vector.vector.theta)).chain(numbers(&vector.vector.eta));
    [P: Coordinates<Real = T, Dual: PartialEq> + PartialEq] Triangle<P>:
        |triangle| triangle.vertices.iter().flat_map(numbers), triangle.edges;
}
