//! Both connections keep their digits as the points close.

use std::array::from_fn;
use std::f64::consts::FRAC_PI_2;

use approx::assert_relative_eq;
use bregman::geometry::*;
use bregman::*;
use fastrand::Rng;
use oracle::{Exact, Score, to_f64};

use crate::model::{Plane, exact, logits, problems, total};

#[track_caller]
fn close(found: f32, exact: Exact, relative: f64) {
    assert_relative_eq!(
        f64::from(found),
        to_f64(exact),
        epsilon = 0.0,
        max_relative = relative
    );
}

/// Under extended KL the dual Jensen divergence at ½ is (√a − √b)²/2. The Chernoff information is the
/// same to third order in the gap.
#[test]
fn the_dual_divergences_of_nearby_measures() {
    for (a, b) in [
        (1e5_f32, 100_001.0_f32),
        (1e7, 10_000_001.0),
        (3e-20, 3.000_01e-20),
    ] {
        let root = exact(a).sqrt() - exact(b).sqrt();
        let (expected, a, b) = (root * root / Exact::TWO, Theta::new([a]), Theta::new([b]));
        close(
            Connection::Dual
                .skew_jensen(&ExtendedKl, &a, &b, 0.5)
                .unwrap(),
            expected,
            1e-5,
        );
        close(
            Connection::Dual
                .chernoff_information(&ExtendedKl, &a, &b)
                .unwrap(),
            expected,
            1e-5,
        );
        let velocity = Connection::Dual
            .geodesic_tangent(&ExtendedKl, &a, &b, 0.0)
            .unwrap();
        close(
            velocity.theta()[0],
            exact(a[0]) * (exact(b[0]) / exact(a[0])).ln(),
            1e-5,
        );
        let start = Connection::Dual.geodesic_point(&ExtendedKl, &a, &b, 0.0);
        assert_eq!(start, Ok(a));
    }
}

fn dual_constructions(plane: Plane, g: &impl Generator<Theta<f32, 2>>) {
    let random = &mut Rng::with_seed(8);
    for gap in [1.0, 1e-2, 1e-4, 1e-5].into_iter().cycle().take(problems()) {
        let centre: [f32; 2] = from_fn(|_| 6.0 * random.f32() - 3.0);
        let other = centre.map(|x| x + gap * (0.5 + random.f32()) * [1.0, -1.0][random.usize(..2)]);
        let [p, q] = [centre, other].map(|x| plane.place(x));
        let (a, b, [from, to]) = (Theta::new(p), Theta::new(q), [p, q].map(|x| plane.eta(x)));
        let change = [to[0] - from[0], to[1] - from[1]];

        let [xx, xy, yy] = plane.metric(p);
        let raised = [
            yy * change[0] - xy * change[1],
            xx * change[1] - xy * change[0],
        ];
        let raised = raised.map(|x| to_f64(x / (xx * yy - xy * xy)));
        let velocity = Connection::Dual
            .geodesic_tangent(g, &a, &b, 0.0)
            .unwrap()
            .theta();
        for found in [
            velocity,
            *dual_right_angle_flat(g, &b, &a).unwrap().normal(),
        ] {
            let error = (0..2).map(|i| (f64::from(found[i]) - raised[i]).abs());
            assert!(
                error.sum::<f64>() <= 1e-5 * (raised[0].abs() + raised[1].abs()),
                "{p:?} {q:?}"
            );
        }
        let normal = *dual_bisector(g, &a, &b).unwrap().normal();
        assert_eq!(normal.to_array(), [q[0] - p[0], q[1] - p[1]]);

        // G is a sum over the classes or the bins.
        let potential = |eta: [Exact; 2]| match plane {
            Plane::Trinoulli => {
                total([eta[0], eta[1], Exact::ONE - eta[0] - eta[1]].map(|p| p * p.ln()))
            }
            Plane::ItakuraSaito => -(eta[0] * eta[1]).ln(),
        };
        let t = Exact::from(0.25);
        let mixture = potential(from_fn(|i| from[i] + t * change[i]));
        let jensen = (Exact::ONE - t) * potential(from) + t * potential(to) - mixture;
        close(
            Connection::Dual.skew_jensen(g, &a, &b, 0.25).unwrap(),
            jensen,
            1e-5,
        );

        match Connection::Dual.two_right_angles(g, &a, &b) {
            Ok(r) => {
                for (vertex, other) in [(p, q), (q, p)] {
                    let angle = plane.angle(vertex, [(other, true), (r.to_array(), true)]);
                    assert!((angle - FRAC_PI_2).abs() <= 1e-4, "{p:?} {q:?} {r:?}");
                }
            }
            Err(error) => assert!(
                matches!(error, Error::NoSolution | Error::ParallelFlats),
                "{p:?} {q:?}: {error}"
            ),
        }
    }
}

#[test]
fn the_dual_constructions_in_both_planes() {
    dual_constructions(Plane::Trinoulli, &Trinoulli);
    dual_constructions(Plane::ItakuraSaito, &ItakuraSaito);
}

/// An ulp upsets the balance by several tolerances here.
#[test]
fn the_chernoff_point_of_nearby_distributions() {
    let random = &mut Rng::with_seed(9);
    for connection in [Connection::Primal, Connection::Dual] {
        let mut refused = 0;
        for _ in 0..problems() {
            let (a, turn): ([f32; 2], f32) =
                (from_fn(|_| 8.0 * random.f32() - 4.0), 7.0 * random.f32());
            let b = [a[0] + 1e-3 * turn.cos(), a[1] + 1e-3 * turn.sin()];
            let Ok((x, alpha)) = connection.chernoff_point(&Trinoulli, &Theta::new(a), &b.into())
            else {
                refused += 1;
                continue;
            };
            let [from_a, from_b] = [a, b].map(|end| match connection {
                Connection::Primal => Score::KlLogits.exact(&logits(&x[..]), &logits(&end)),
                Connection::Dual => Score::KlLogits.exact(&logits(&end), &logits(&x[..])),
            });
            assert!(
                to_f64(from_a / from_b - Exact::ONE).abs() <= 1e-4,
                "{a:?} {b:?}"
            );
            for i in 0..2 {
                assert!(
                    (x[i] - (a[i] + alpha * (b[i] - a[i]))).abs()
                        <= 1e-4 * (a[0].abs() + a[1].abs())
                );
            }
        }
        println!("{connection:?}: {refused} of {} refused", problems());
        assert!(refused * 50 <= problems());
    }
}
