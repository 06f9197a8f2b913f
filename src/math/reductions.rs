//! One answer from a whole slice.

use super::pairs::{Pairs, load, vector_from};
use super::{
    Element, Float, Kernel, Lanes, Map, Pass, Single, Unity, WIDE, dispatch, keep_shape, sum,
};

/// From this length, a vector kernel repays its set-up even where a plain loop would do.
pub const LONG: usize = 32;

/// Whether every element passes.
#[inline(always)]
pub fn all<T: Float>(values: &[T], test: impl Fn(T) -> bool) -> bool {
    if !WIDE {
        return values.iter().all(|&x| {
            keep_shape();
            test(x)
        });
    }
    match values.len() {
        n @ LONG.. => dispatch(n, All(values, test)),
        _ => All(values, test).run::<Single<T>>(),
    }
}

struct All<'a, T, F>(&'a [T], F);

impl<T: Float, F: Fn(T) -> bool> Kernel<T> for All<'_, T, F> {
    type Output = bool;

    /// It never stops early, so the compiler vectorises it, for the lanes' instruction set.
    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> bool {
        self.0.iter().fold(true, |all, &x| all & self.1(x))
    }
}

/// The index of the first element that equals `wanted`.
#[inline(always)]
pub fn position<T: Float>(values: &[T], wanted: T) -> Option<usize> {
    let lacks = |chunk: &&[T; LONG]| WIDE && All(*chunk, |x| x != wanted).run::<Single<T>>();
    let start = LONG * values.as_chunks().0.iter().take_while(lacks).count();
    let found = values.get(start..)?.iter().position(|&x| {
        keep_shape();
        x == wanted
    });
    Some(start + found?)
}

/// Sums the images of p.
#[derive(Clone, Copy)]
pub struct Total<F>(pub F);

impl<T, F: Map<T>> Pass<T, 1> for Total<F> {
    const UNROLL: usize = 4;
    const UNROLL_HELIUM: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, _: L) -> [L; 1] {
        [self.0.apply(p)]
    }
}

/// Σ aᵢbᵢ. A few terms are not worth a vector loop.
#[inline(always)]
pub fn dot<T: Float>(a: &[T], b: &[T]) -> T {
    match (a, b) {
        (&[a], &[b]) => a * b,
        (&[a, c], &[b, d]) => a * b + c * d,
        (&[a, c, e], &[b, d, f]) => a * b + c * d + e * f,
        _ => sum(Products, a, b)[0],
    }
}

#[derive(Clone, Copy)]
struct Products;

impl<T> Pass<T, 1> for Products {
    const UNROLL: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes>(self, a: L, b: L) -> [L; 1] {
        [a * b]
    }
}

/// The greatest element; any element, or +∞, if one is NaN.
#[inline]
pub fn greatest<E: Element>(x: &[E]) -> E::Real {
    dispatch(x.len(), Greatest(x, Unity))
}

/// [`greatest`], on the caller's lanes.
#[inline(always)]
pub fn greatest_on<L: Lanes, E: Element<Real = L::Scalar>>(x: &[E]) -> E::Real {
    Greatest(x, Unity).run::<L>()
}

/// The greatest magnitude, with NaN as in [`greatest`].
#[inline(always)]
pub fn greatest_magnitude<T: Float>(x: &[T]) -> T {
    if WIDE && x.len() >= LONG {
        return dispatch(x.len(), Greatest(x, Magnitude));
    }
    x.iter().fold(T::ZERO, |most, x| {
        keep_shape();
        most.max(x.abs())
    })
}

#[derive(Clone, Copy)]
struct Magnitude;

impl<T> Map<T> for Magnitude {
    #[inline(always)]
    fn apply<L: Lanes>(self, x: L) -> L {
        x.abs()
    }
}

/// The greatest image of an element.
struct Greatest<'a, E, F>(&'a [E], F);

impl<T: Float, E: Element<Real = T>, F: Map<T>> Kernel<T> for Greatest<'_, E, F> {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> T {
        let (last, ..) = vector_from::<L, E>([self.0; 2], self.0.len().saturating_sub(1));
        let mut top = self.1.apply(last);
        let (fours, singles) = Pairs::new::<L, E>(self.0, self.0).grouped();
        for (x, _) in singles.iter() {
            top = top.max(self.image::<L>(x));
            keep_shape();
        }
        for ([a, b, c, d], _) in fours.iter() {
            let first = self.image::<L>(a).max(self.image::<L>(b));
            let second = self.image::<L>(c).max(self.image::<L>(d));
            top = top.max(first.max(second));
            keep_shape();
        }
        top.reduce(T::max)
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([E::reals(self.0)?; 2])
    }
}

impl<E: Element, F: Map<E::Real>> Greatest<'_, E, F> {
    #[inline(always)]
    fn image<L: Lanes<Scalar = E::Real>>(&self, x: &super::Vector<L, E>) -> L {
        self.1.apply(load::<L, E>(x, x).0)
    }
}

#[test]
fn one_odd_element_is_found_at_each_position() {
    for (n, i) in (1..=100).flat_map(|n| (0..n).map(move |i| (n, i))) {
        let values: [f32; 100] = core::array::from_fn(|k| if k == i { -3.0 } else { 2.0 });
        let values = &values[..n];
        assert_eq!(position(values, -3.0), Some(i));
        assert_eq!(position(values, 3.0), None);
        assert_eq!(greatest_magnitude(values), 3.0);
        assert!(all(values, |x| x < 3.0) && !all(values, |x| x > 0.0));
    }
}
