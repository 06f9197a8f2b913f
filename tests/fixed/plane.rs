//! Triangles in the two planes.

use std::array::from_fn;
use std::f64::consts::FRAC_PI_2;

use bregman::geometry::*;
use bregman::*;
use fastrand::Rng;

use crate::model::{Plane, Real, partner, point, problems};

fn angles<T: Real>(plane: Plane, g: &impl Generator<Theta<T, 2>>) {
    let random = &mut Rng::with_seed(5);
    for spread in [1.0, 8.0, 16.0, 24.0, 30.0]
        .into_iter()
        .cycle()
        .take(5 * problems())
    {
        let first: [T; 2] = point(random, spread);
        let corners = [
            first,
            partner(random, first, spread),
            partner(random, first, spread),
        ];
        let corners = corners.map(|x| plane.place(x.map(|x| x.min(T::of(30.0)).max(T::of(-30.0)))));
        let dual: [bool; 3] = if random.bool() {
            [false; 3]
        } else {
            from_fn(|_| random.bool())
        };
        let triangle = Triangle {
            vertices: corners.map(Theta::new),
            edges: dual.map(|dual| {
                if dual {
                    Connection::Dual
                } else {
                    Connection::Primal
                }
            }),
        };
        if (0..3).any(|i| corners[i] == corners[(i + 1) % 3]) {
            assert_eq!(triangle.angles(g), Err(Error::CoincidentPoints));
            continue;
        }
        let found = triangle
            .angles(g)
            .unwrap_or_else(|error| panic!("{triangle:?}: {error}"));
        for (i, found) in found.into_iter().enumerate() {
            let (next, last) = ((i + 1) % 3, (i + 2) % 3);
            let exact = plane.angle(
                corners[i],
                [(corners[next], dual[i]), (corners[last], dual[last])],
            );
            let usage = (found.into() - exact).abs() / T::TOLERANCE.into();
            oracle::report(usage);
            assert!(usage <= 1.0, "{triangle:?}: {found:?}, not {exact}");
        }
    }
}

/// Every answer has its angles, and every refusal its cause. Gives the share that is solved of the
/// problems that have a solution.
fn apexes<T: Real>(plane: Plane, g: &impl Generator<Theta<T, 2>>, spread: f64) -> f64 {
    let (random, tolerance) = (&mut Rng::with_seed(6), T::PRECISION.pick(1e-4, 1e-9));
    let (mut solved, mut soluble) = (0, 0);
    for _ in 0..2 * problems() {
        let [p, q] = from_fn(|_| plane.place(point::<T, 2>(random, spread)));
        let outcome = two_right_angles(g, &Theta::new(p), &Theta::new(q));
        let exact = plane.apex(p, q);
        let far = |x: f64| {
            x.is_nan() || x.abs() > 1e4 * p.iter().chain(&q).map(|&x| x.into().abs()).sum::<f64>()
        };
        let outside = |i: usize| exact[i] <= 1e-5 * p[i].min(q[i]).into();
        match outcome {
            Ok(r) => {
                assert_eq!(g.check_theta(&r), Ok(()));
                assert!(
                    exact.iter().all(|x| x.abs() < 1e40),
                    "{p:?} {q:?} are parallel"
                );
                for (vertex, other) in [(p, q), (q, p)] {
                    let angle = plane.angle(vertex, [(other, false), (r.to_array(), false)]);
                    assert!(
                        (angle - FRAC_PI_2).abs() <= tolerance,
                        "{p:?} {q:?} {r:?}: {angle}"
                    );
                }
                (solved, soluble) = (solved + 1, soluble + 1);
            }
            Err(Error::CoincidentPoints) => assert_eq!(p, q),
            Err(Error::ParallelFlats) => {
                assert!(exact.into_iter().any(far), "{p:?} {q:?}: {exact:?}")
            }
            Err(Error::NoSolution) => assert!(
                matches!(plane, Plane::ItakuraSaito) && (outside(0) || outside(1)),
                "{p:?} {q:?}: {exact:?}"
            ),
            Err(error) => {
                assert_eq!(error, Error::Unrepresentable);
                soluble += 1;
            }
        }
    }
    let share = f64::from(solved) / f64::from(soluble);
    println!("{plane:?}, {:?}, within {spread}: {share:.4}", T::PRECISION);
    share
}

#[test]
fn the_angles_of_all_eight_types() {
    angles::<f32>(Plane::Trinoulli, &Trinoulli);
    angles::<f64>(Plane::Trinoulli, &Trinoulli);
    angles::<f32>(Plane::ItakuraSaito, &ItakuraSaito);
    angles::<f64>(Plane::ItakuraSaito, &ItakuraSaito);
}

#[test]
fn two_right_angles_are_right_or_refused_for_cause() {
    for (spread, least) in [(3.0, 1.0), (10.0, 0.99), (30.0, 0.7)] {
        let shares = [
            apexes::<f32>(Plane::Trinoulli, &Trinoulli, spread),
            apexes::<f64>(Plane::Trinoulli, &Trinoulli, spread),
            apexes::<f32>(Plane::ItakuraSaito, &ItakuraSaito, spread),
            apexes::<f64>(Plane::ItakuraSaito, &ItakuraSaito, spread),
        ];
        assert!(
            shares.iter().all(|&share| share >= least),
            "within {spread}: {shares:?}"
        );
    }
}

/// Where two classes keep their odds, the metric turns the base the same way at both ends.
#[test]
fn flats_that_are_parallel_by_symmetry() {
    let random = &mut Rng::with_seed(7);
    for _ in 0..10 * problems() {
        let p: [f32; 2] = from_fn(|_| f32::from(random.i16(-5120..5120)) / 256.0);
        let step = f32::from(random.i16(1..2000)) / [128.0, 65536.0][random.usize(..2)];
        for [x, y] in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let q = Theta::new([p[0] + x * step, p[1] + y * step]);
            assert_eq!(
                two_right_angles(&Trinoulli, &p.into(), &q),
                Err(Error::ParallelFlats),
                "{p:?} {q:?}"
            );
        }
    }
}

/// The careful path has the units of the quick one.
#[test]
fn spectra_in_any_unit() {
    let corners = [[0.7_f32, 2.9], [1.9, 0.8], [3.3, 2.4]];
    let solve = |unit: [f32; 2]| {
        let [p, q, r] = corners.map(|x| Theta::new([x[0] * unit[0], x[1] * unit[1]]));
        let apex = two_right_angles(&ItakuraSaito, &p, &q).unwrap();
        let [a, b, c] = Triangle::new(p, q, r).angles(&ItakuraSaito).unwrap();
        [apex[0] / unit[0], apex[1] / unit[1], a, b, c]
    };
    let units = [-90, -60, -31, -20, 0, 20, 31, 60, 90].map(|exponent| 2_f32.powi(exponent));
    for unit in units
        .into_iter()
        .flat_map(|first| units.map(|second| [first, second]))
    {
        approx::assert_relative_eq!(solve(unit)[..], solve([1.0; 2])[..], max_relative = 1e-5);
    }
}
