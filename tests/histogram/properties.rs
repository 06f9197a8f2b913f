//! Seeded properties of the closest weights.

use bregman::Error;
use fastrand::Rng;

use crate::problems::{Problem, assert_close, dot, integers, spread_out, tolerance};
use crate::{Real, in_both, rounds};

in_both!(
    a_planted_optimum_is_found,
    small_integers_with_zeros,
    order_shift_scale_and_redundancy_change_nothing,
    inequalities_around_a_planted_point,
    planted_contradictions_are_proved,
    priors_and_answers_far_apart,
);

/// Rows of signed reals, of small integers, or of zeros and ones; and half the time the total.
fn rows(rng: &mut Rng, count: usize, n: usize, reals: bool) -> Vec<Vec<f64>> {
    let kind = rng.u8(u8::from(!reals)..4);
    let mut rows = Vec::from_iter((0..count).map(|_| {
        match kind {
            0 => integers(rng, n, -1024..1025)
                .iter()
                .map(|x| x / 512.0)
                .collect(),
            1 => integers(rng, n, -2..3),
            2 => integers(rng, n, 0..4),
            _ => integers(rng, n, 0..2),
        }
    }));
    if rng.bool() {
        rows.insert(rng.usize(..=count), vec![1.0; n]);
    }
    rows
}

/// A problem that a point of small integers meets, many of which are 0.
///
/// Real rows are now and then so nearly dependent that a residual within rounding leaves the weights
/// uncertain, so the tests that compare weights do without them.
fn integer_problem(rng: &mut Rng, reals: bool) -> (Problem, Vec<f64>) {
    let (count, n) = (rng.usize(1..7), rng.usize(1..10));
    let prior = integers(rng, n, 0..6);
    let point = Vec::from_iter(
        prior
            .iter()
            .map(|&p| p.min(1.0) * f64::from(rng.i8(-2..5).max(0))),
    );
    (
        Problem::through(prior, rows(rng, count, n, reals), &point),
        point,
    )
}

fn a_planted_optimum_is_found<T: Real>() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..rounds(300) {
        let most = if round % 10 == 0 { 60 } else { 8 };
        let (count, n) = (rng.usize(1..most), rng.usize(2..3 * most));
        let (prior, rows) = (spread_out(rng, n, 2.0), rows(rng, count, n, true));
        let mut point = prior.clone();
        for row in &rows {
            let multiplier = (2.0 * rng.f64() - 1.0) / (count as f64).sqrt();
            point
                .iter_mut()
                .zip(row)
                .for_each(|(x, a)| *x *= (multiplier * a).exp());
        }
        let problem = Problem::through(prior, rows, &point);
        assert_close(
            &problem.optimum::<T>(),
            &point,
            3.0 * tolerance::<T>(),
            &problem,
        );
    }
}

/// No point that meets the constraints is nearer, and Pythagoras's theorem says by how much.
fn small_integers_with_zeros<T: Real>() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..rounds(2000) {
        let (problem, point) = integer_problem(rng, false);
        let x = problem.optimum::<T>();
        let kl = |p: &[f64], q: &[f64]| bregman::extended_kl(p, q).unwrap();
        let (whole, legs) = (
            kl(&point, &problem.prior),
            kl(&point, &x) + kl(&x, &problem.prior),
        );
        let allowed = 30.0 * tolerance::<T>() * (1.0 + whole);
        assert!((whole - legs).abs() <= allowed, "{x:?} for {problem:?}");
    }
}

fn order_shift_scale_and_redundancy_change_nothing<T: Real>() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..rounds(500) {
        let (mut problem, point) = integer_problem(rng, false);
        let (n, total) = (point.len(), point.iter().sum::<f64>());
        problem.push(vec![1.0; n], [total; 2]);
        let want = problem.optimum::<T>();
        let check = |changed: Problem, want: &[f64]| match changed.solve::<T>() {
            Ok(answer) => assert_close(&answer.x, want, tolerance::<T>(), &changed),
            Err(error) => panic!("{error:?} in {:?} for {changed:?}", T::PRECISION),
        };

        let mut order = Vec::from_iter(0..n);
        rng.shuffle(&mut order);
        let permuted = |values: &[f64]| Vec::from_iter(order.iter().map(|&bin| values[bin]));
        let mut rows = Vec::from_iter(problem.rows.iter().map(|row| permuted(row)));
        rng.shuffle(&mut rows);
        check(
            Problem::through(permuted(&problem.prior), rows, &permuted(&point)),
            &permuted(&want),
        );

        // Every number stays exact in f32.
        let mut rows = problem.rows.clone();
        for row in rows.iter_mut().rev().skip(1) {
            let (shift, scale) = (rng.i32(-400_000..400_000), 2_f64.powi(rng.i32(-80..80)));
            let scale = if rng.bool() { scale } else { -scale };
            row.iter_mut()
                .for_each(|a| *a = (*a + f64::from(shift)) * scale);
        }
        check(Problem::through(problem.prior.clone(), rows, &point), &want);

        let mut rows = problem.rows.clone();
        for _ in 0..rng.usize(1..4) {
            let factors = integers(rng, rows.len(), -2..3);
            let entry = |bin: usize| rows.iter().zip(&factors).map(|(row, f)| row[bin] * f).sum();
            let combination = (0..n).map(entry).collect();
            rows.push(combination);
        }
        check(Problem::through(problem.prior, rows, &point), &want);
    }
}

fn inequalities_around_a_planted_point<T: Real>() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..rounds(1500) {
        let mut problem = integer_problem(rng, true).0;
        if round % 20 == 0 {
            let (count, n) = (rng.usize(10..80), rng.usize(5..60));
            let (prior, point) = (spread_out(rng, n, 2.0), spread_out(rng, n, 2.0));
            problem = Problem::through(prior, rows(rng, count, n, true), &point);
        }
        for [lower, upper] in &mut problem.bounds {
            let mut room = || [0.0, 0.0, 0.5, 2.0, f64::INFINITY][rng.usize(..5)];
            (*lower, *upper) = (*lower - room(), *upper + room());
        }
        problem.optimum::<T>();
    }
}

/// The last row is a combination of the others less something positive, and asked to exceed it.
fn planted_contradictions_are_proved<T: Real>() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..rounds(1000) {
        let (mut problem, point) = integer_problem(rng, true);
        let (n, factors) = (point.len(), integers(rng, problem.rows.len(), -1..2));
        let entry = |bin: usize| {
            problem
                .rows
                .iter()
                .zip(&factors)
                .map(|(row, f)| row[bin] * f)
                .sum()
        };
        let combination = Vec::from_iter((0..n).map(entry));
        let beyond = dot(&combination, &point) + [0.125, 1.0, 30.0][rng.usize(..3)];
        let less = rng.i32(0..2);
        let row = combination
            .iter()
            .map(|a| a - f64::from(rng.i32(0..=less)))
            .collect();
        problem.push(
            row,
            [beyond, if rng.bool() { beyond } else { f64::INFINITY }],
        );
        let outcome = problem.solve::<T>();
        assert_eq!(
            outcome.as_ref().err(),
            Some(&Error::Infeasible),
            "{:?} {outcome:?} {problem:?}",
            T::PRECISION
        );
    }
}

fn priors_and_answers_far_apart<T: Real>() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..rounds(500) {
        let (count, n) = (rng.usize(1..6), rng.usize(2..12));
        let range = [5.0, 15.0, 40.0][rng.usize(..3)];
        let (prior, unit) = (spread_out(rng, n, range), spread_out(rng, 1, 50.0)[0]);
        let point = Vec::from_iter(spread_out(rng, n, 5.0).iter().map(|x| x * unit));
        Problem::through(prior, rows(rng, count, n, true), &point).optimum::<T>();
    }
}
