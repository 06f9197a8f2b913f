//! Identities that hold for each generator, precision and dimension.

use std::array::from_fn;
use std::f64::consts::FRAC_PI_2;

use approx::assert_relative_eq;
use bregman::geometry::*;
use bregman::*;

use crate::erased::Erased;

#[track_caller]
fn close<T: Float + Into<f64>>(a: T, b: T) {
    let tolerance = T::by_precision(3e-4, 3e-9).into();
    assert_relative_eq!(
        a.into(),
        b.into(),
        epsilon = tolerance * 0.1,
        max_relative = tolerance
    );
}

fn identities<T: Float + Into<f64>, P: Coordinates<Real = T, Dual: Copy> + Copy>(
    g: &(impl Generator<P> + Copy),
    [p, q, s]: [P; 3],
) {
    let divergence = |a: &P, b: &P| g.divergence(a, b).unwrap();
    let (edge, other) = (
        Geodesic::new(g, q, p).unwrap(),
        Geodesic::new(g, q, s).unwrap(),
    );

    // Transport preserves the dual pairing.
    let [u, v] = [edge, other].map(|edge| edge.tangent(g, T::ZERO).unwrap());
    let moved = v
        .dual()
        .transport(&Dual(*g), &g.theta_to_eta(&s).unwrap())
        .unwrap()
        .dual();
    close(
        u.transport(g, &s).unwrap().inner_product(&moved).unwrap(),
        u.inner_product(&v).unwrap(),
    );

    // Pythagoras holds at a projection, for any other point of the flat, such as q.
    let flat = right_angle_flat(g, &p, &q).unwrap();
    let foot = project(g, &s, &[flat]).unwrap();
    assert!(flat.contains(&foot));
    close(
        divergence(&q, &foot) + divergence(&foot, &s),
        divergence(&q, &s),
    );

    // The bisector is equidistant.
    let even = project(g, &s, &[bisector(g, &p, &q).unwrap()]).unwrap();
    close(divergence(&even, &p), divergence(&even, &q));

    // The Chernoff point is equidistant, and the skew Jensen divergence is greatest there.
    let (middle, alpha) = chernoff_point(g, &p, &q).unwrap();
    let information = chernoff_information(g, &p, &q).unwrap();
    close(divergence(&p, &middle), information);
    close(divergence(&q, &middle), information);
    close(skew_jensen(g, &p, &q, alpha).unwrap(), information);

    // The mean divergence to any point exceeds that to the centroid by the centroid's own.
    let centre = centroid(g, &[p, q], &[T::ONE, T::of(3.0)]).unwrap();
    let mean = |c: &P| (divergence(&p, c) + T::of(3.0) * divergence(&q, c)) / T::of(4.0);
    close(mean(&centre) + divergence(&centre, &s), mean(&s));

    // A ball through p is left at p.
    let ball = Ball::new(g, q, divergence(&p, &q)).unwrap();
    assert_eq!(ball.contains(g, &middle), Ok(true));
    let exit = ball.boundary(g, &middle).unwrap().unwrap();
    exit.values()
        .iter()
        .zip(p.values())
        .for_each(|(&exit, &p)| close(exit, p));

    match two_right_angles(g, &p, &q) {
        Ok(r) => Triangle::new(p, q, r).angles(g).unwrap()[..2]
            .iter()
            .for_each(|&angle| close(angle, T::of(FRAC_PI_2))),
        Err(error) => assert!(
            matches!(error, Error::NoSolution | Error::ParallelFlats),
            "{error}"
        ),
    }
    match both_pythagoras(g, &p, &q) {
        Ok(r) => {
            close(divergence(&p, &q) + divergence(&q, &r), divergence(&p, &r));
            close(divergence(&r, &q) + divergence(&q, &p), divergence(&r, &p));
        }
        Err(error) => assert!(p.values().len() < 3, "{error}"),
    }
}

/// Under Q = diag(4), the geometry is Euclid's in 2θ.
fn euclid<T: Float + Into<f64>, const D: usize>(points @ [p, q, r]: [Theta<T, D>; 3]) {
    let g = Mahalanobis::new(from_fn(|i| {
        from_fn(|j| T::of(if i == j { 4.0 } else { 0.0 }))
    }))
    .unwrap();
    let g = Erased::new(&g);
    let [a, b] = [p, r].map(|x| from_fn::<T, D, _>(|i| x.to_array()[i] - q.to_array()[i]));
    let dot = |a: [T; D], b: [T; D]| (0..D).fold(T::ZERO, |sum, i| sum + a[i] * b[i]);
    close(g.divergence(&p, &q).unwrap(), T::of(2.0) * dot(a, a));
    let triangle = Triangle {
        vertices: points,
        edges: [Connection::Dual, Connection::Primal, Connection::Dual],
    };
    close(
        T::of(triangle.angles(&g).unwrap()[1].into().cos()),
        dot(a, b) / (dot(a, a) * dot(b, b)).sqrt(),
    );
    close(triangle.angle_excess(&g).unwrap(), T::ZERO);
    assert_eq!(two_right_angles(&g, &p, &q), Err(Error::ParallelFlats));
}

fn each_generator<T: Float + Into<f64>, const D: usize>() {
    let mut random = fastrand::Rng::with_seed(11);
    let matrix = from_fn(|i| from_fn(|j| T::of(0.5f64.powi(i.abs_diff(j) as i32))));
    for _ in 0..40 {
        let free: [Theta<T, D>; 3] = from_fn(|k| {
            Theta::new(from_fn(|i| {
                T::of(((k + i) % 3) as f64 - 1.5 + 0.9 * random.f64())
            }))
        });
        let positive = free.map(|theta| Theta::new(theta.to_array().map(T::exp)));
        identities(&Erased::new(&Multinoulli), free);
        identities(&Erased::new(&ItakuraSaito), positive);
        identities(&Erased::new(&ExtendedKl), positive);
        identities(&Erased::new(&Mahalanobis::new(matrix).unwrap()), free);
        euclid(free);
    }
}

#[test]
fn the_dual_of_the_multinoulli() {
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..40 {
        let mut point = |k| {
            Multinoulli::<3>
                .probabilities_to_eta::<f32, 4>(&from_fn(|i| {
                    f32::from(i == k) + 0.2 + random.f32()
                }))
                .unwrap()
        };
        identities(&Dual(Multinoulli), [0, 1, 3].map(&mut point));
    }
}

macro_rules! tests {
    ($($name:ident: $T:ty, $D:literal;)*) => {$(
        #[test]
        fn $name() {
            each_generator::<$T, $D>();
        }
    )*};
}

tests! {
    single_1: f32, 1;
    single_2: f32, 2;
    single_3: f32, 3;
    single_16: f32, 16;
    double_1: f64, 1;
    double_2: f64, 2;
    double_3: f64, 3;
    double_16: f64, 16;
}
