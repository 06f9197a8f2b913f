//! Known fits, and raking.

use bregman::histogram::{
    closest_weights, maximum_entropy, rake, rake_margins, rake_workspace_length,
    weights_workspace_length,
};
use bregman::{Error, Result};
use fastrand::Rng;

use crate::problems::{Problem, assert_close, dot, integers, spread_out, tolerance, widen};
use crate::{Real, in_both, narrow, rounds};

in_both!(
    a_table_with_an_empty_column,
    a_mean_at_the_edge_empties_classes_in_any_order,
    a_die_with_any_numbers_on_it,
    offsets_beside_margins_and_rounded_copies,
    moments_of_a_bell,
    raking_agrees_with_dense_constraints,
    large_tables_banded_triangular_and_full,
    bad_input_is_named,
);

fn most_uniform<T: Real>(features: &[f64], moments: &[f64]) -> Result<Vec<f64>> {
    let mut out = vec![T::NAN; features.len() / moments.len()];
    let workspace = &mut vec![T::NAN; weights_workspace_length(moments.len(), out.len())];
    maximum_entropy(&narrow(features), &narrow(moments), &mut out, workspace).map(|()| widen(&out))
}

fn raked<T: Real>(
    seed: &[f64],
    shape: &[usize],
    margins: &[u32],
    sums: &[f64],
) -> Result<Vec<f64>> {
    let mut out = vec![T::NAN; seed.len()];
    let workspace = &mut vec![T::NAN; rake_workspace_length(sums.len(), seed.len())];
    let outcome = rake_margins(
        &narrow(seed),
        shape,
        margins,
        &narrow(sums),
        &mut out,
        workspace,
    );
    assert!(out.iter().all(|x| x.is_nan() == outcome.is_err()));
    outcome.map(|()| widen(&out))
}

/// The features of a table's margins.
fn indicators(shape: &[usize], margins: &[u32]) -> Vec<Vec<f64>> {
    let cells: usize = shape.iter().product();
    let of_margin = |&kept: &u32| {
        let axes = || (0..shape.len()).filter(move |axis| kept >> axis & 1 == 1);
        let place = move |cell: usize| {
            let index =
                |axis: usize| cell / shape[axis + 1..].iter().product::<usize>() % shape[axis];
            axes().fold(0, |place, axis| place * shape[axis] + index(axis))
        };
        let row = |sum| Vec::from_iter((0..cells).map(|cell| f64::from(place(cell) == sum)));
        Vec::from_iter((0..=place(cells - 1)).map(row))
    };
    margins.iter().flat_map(of_margin).collect()
}

fn a_table_with_an_empty_column<T: Real>() {
    let (seed, sums) = (
        [4.0, 2.0, 1.0, 3.0, 5.0, 2.0],
        [30.0, 70.0, 45.0, 55.0, 0.0],
    );
    // The odds ratio stays 10/3, so 7x² − 825x + 13500 = 0.
    let x = (825.0 - 302_625_f64.sqrt()) / 14.0;
    let want = [x, 30.0 - x, 0.0, 45.0 - x, 25.0 + x, 0.0];
    let (seed, sums, mut out) = (narrow::<T>(&seed), narrow::<T>(&sums), [[T::NAN; 6]; 2]);
    let (features, workspace) = (
        narrow(&indicators(&[2, 3], &[1, 2]).concat()),
        &mut [T::NAN; 140],
    );
    rake(&seed, &sums[..2], &sums[2..], &mut out[0], workspace).unwrap();
    closest_weights(&seed, &features, &sums, &mut out[1], workspace).unwrap();
    for out in out {
        assert_close(&widen(&out), &want, 0.1 * T::PRECISION.tolerance(), "");
        assert_eq!([out[2], out[5]], [T::ZERO; 2]);
    }
}

fn a_mean_at_the_edge_empties_classes_in_any_order<T: Real>() {
    for (edge, other) in [(0.0, 1.0), (1.0, 0.0), (1e6, 1e6 + 1.0), (-0.1, -7.0)] {
        for odd in 0..3 {
            let feature = [0, 1, 2].map(|class| if class == odd { other } else { edge });
            let found = most_uniform::<T>(&feature, &[edge]).unwrap();
            let want = [0, 1, 2].map(|class| if class == odd { 0.0 } else { 0.5 });
            assert_close(&found, &want, T::EPSILON.into() * 4.0, feature);
            assert_eq!(found[odd], 0.0);
        }
    }
    // Neither moment is at an edge, but together they leave only the first two classes.
    let features = [0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0];
    assert_eq!(most_uniform::<T>(&features, &[0.5, 0.5]).unwrap()[2], 0.0);
}

fn a_die_with_any_numbers_on_it<T: Real>() {
    // From mpmath: each face is this much likelier than the one before.
    let ratio = 1.449_253_995_360_700_6_f64;
    let want = [0, 1, 2, 3, 4, 5].map(|k| ratio.powi(k) * (ratio - 1.0) / (ratio.powi(6) - 1.0));
    for (shift, scale) in [
        (0.0, 1.0),
        (1e6, 1.0),
        (-4e6, 2_f64.powi(90)),
        (-4.5, 0.5_f64.powi(99)),
    ] {
        let number = |face: f64| (face + shift) * scale;
        let faces = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(number);
        let found = most_uniform::<T>(&faces, &[number(4.5)]).unwrap();
        assert_close(
            &found,
            &want,
            0.1 * T::PRECISION.tolerance(),
            (shift, scale),
        );
        assert_eq!(
            most_uniform::<T>(&faces, &[number(7.0)]),
            Err(Error::Infeasible)
        );
    }
}

fn offsets_beside_margins_and_rounded_copies<T: Real>() {
    // No one row fixes the total.
    let (feature, point) = (
        [0.0, 3.0, 1.0, 2.0, 0.0, 5.0],
        [1.0, 2.0, 1.0, 3.0, 0.0, 1.0],
    );
    let [plain, shifted] = [0.0, 1e6].map(|shift| {
        let mut rows = indicators(&[2, 3], &[1]);
        rows.push(feature.map(|x| x + shift).to_vec());
        Problem::through(vec![1.0; 6], rows, &point)
            .solve::<T>()
            .unwrap()
            .x
    });
    assert_close(&shifted, &plain, T::PRECISION.tolerance(), "");

    // The shifted copy of a mean has lost its last digits, so the other decides.
    let (faces, shift) = ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], T::PRECISION.pick(1e5, 1e13));
    let features = [faces.map(|x| x + shift), faces].concat();
    let found = most_uniform::<T>(&features, &[4.52 + shift, 4.52]).unwrap();
    assert!(
        (dot(&found, &faces) - 4.52).abs() <= tolerance::<T>(),
        "{found:?}"
    );
}

/// Powers of one number are nearly parallel, and the tails are far below the tolerance.
fn moments_of_a_bell<T: Real>() {
    for (n, degree, width) in [(41, 2, 2.0), (101, 2, 5.0), (61, 4, 9.0), (1001, 3, 200.0)] {
        let bell = (0..n).map(|k| (-0.5 * ((k - n / 3) as f64 / width).powi(2)).exp());
        let want = Vec::from_iter(bell);
        let power = |d| Vec::from_iter((0..n).map(|k| T::PRECISION.round((k as f64).powi(d))));
        let problem = Problem::through(
            vec![1.0; want.len()],
            (0..=degree).map(power).collect(),
            &want,
        );
        let found = problem.optimum::<T>();
        assert_close(&found, &want, tolerance::<T>(), (n, degree));
        assert!(
            found
                .iter()
                .zip(&want)
                .all(|(&x, &want)| x > 0.0 || want < 1e-30)
        );
    }
}

fn raking_agrees_with_dense_constraints<T: Real>() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..rounds(300) {
        let mut shape = Vec::from_iter((0..rng.usize(1..5)).map(|_| rng.usize(1..5)));
        let mut margins = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u32(..1 << shape.len())));
        if round % 10 == 0 {
            // 24 sums of rank 20.
            (shape, margins) = (vec![4, 3, 3], vec![0b011, 0b101]);
        }
        let n = shape.iter().product();
        let (seed, counts) = (integers(rng, n, 0..7), integers(rng, n, -3..6));
        let unit = [1.0, 0.1, 1e-30, 1e30][rng.usize(..4)];
        let point = Vec::from_iter(
            seed.iter()
                .zip(counts)
                .map(|(s, c)| unit * s.min(1.0) * c.max(0.0)),
        );
        let problem = Problem::through(seed, indicators(&shape, &margins), &point);
        let mut sums = Vec::from_iter(problem.bounds.iter().map(|bounds| bounds[0]));
        let context = (T::PRECISION, &problem.prior, &shape, &margins, sums.clone());
        let found = raked::<T>(&problem.prior, &shape, &margins, &sums);
        assert!(found.is_ok(), "{found:?} for {context:?}");
        assert_close(
            &found.unwrap(),
            &problem.optimum::<T>(),
            tolerance::<T>(),
            &context,
        );

        if margins.len() > 1 {
            sums[0] += unit;
            let found = raked::<T>(&problem.prior, &shape, &margins, &sums);
            assert_eq!(found, Err(Error::Infeasible), "{context:?}");
        }
    }
}

/// Scaling in turn is slow on the first, and never ends on the second.
fn large_tables_banded_triangular_and_full<T: Real>() {
    let (rng, n) = (&mut Rng::with_seed(2), 40);
    let rows = indicators(&[n, n], &[1, 2]);
    let table =
        |cell: &dyn Fn(usize, usize) -> f64| Vec::from_iter((0..n * n).map(|k| cell(k / n, k % n)));

    let (a, b) = (spread_out(rng, n, 2.0), spread_out(rng, n, 2.0));
    let band = table(&|i, j| f64::from(i.abs_diff(j) <= 1));
    let scaled = table(&|i, j| band[i * n + j] * a[i] * b[j]);
    // Only the diagonal of a triangle has all its sums 1.
    let (triangle, diagonal) = (
        table(&|i, j| f64::from(i <= j)),
        table(&|i, j| f64::from(i == j)),
    );
    let full = table(&|i, j| (1 + i * j % 7) as f64);
    let thinned = table(&|i, j| f64::from(i != 3 && j != 5) * full[i * n + j] * a[i] * b[j]);
    for (seed, want) in [(band, scaled), (triangle, diagonal), (full, thinned)] {
        let sums = Vec::from_iter(rows.iter().map(|row| dot(row, &want)));
        let found = raked::<T>(&seed, &[n, n], &[1, 2], &sums).unwrap();
        assert_close(&found, &want, 0.1 * tolerance::<T>(), "");

        let (seed, sums, mut out) = (narrow::<T>(&seed), narrow::<T>(&sums), vec![T::NAN; n * n]);
        let workspace = &mut vec![T::NAN; rake_workspace_length(2 * n, n * n)];
        rake(&seed, &sums[..n], &sums[n..], &mut out, workspace).unwrap();
        assert_close(&widen(&out), &want, 0.1 * tolerance::<T>(), "");
    }
}

fn bad_input_is_named<T: Real>() {
    let error = |prior: f64, feature: f64, bounds| {
        let mut problem = Problem::through(vec![prior, 1.0], vec![], &[]);
        problem.push(vec![feature, 1.0], bounds);
        problem.solve::<T>().unwrap_err()
    };
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    assert_eq!(error(-1.0, 1.0, [1.0; 2]), Error::Negative);
    assert_eq!(error(1.0, nan, [1.0; 2]), Error::NotANumber);
    assert_eq!(error(1.0, 1.0, [0.0, nan]), Error::NotANumber);
    assert_eq!(error(1.0, 1.0, [infinity; 2]), Error::Infinite);
    assert_eq!(error(1.0, 1.0, [2.0, 1.0]), Error::Infeasible);
    assert_eq!(error(0.0, -1.0, [-1.0; 2]), Error::Infeasible);

    let (two, out, workspace) = ([T::ONE; 2], &mut [T::ZERO; 2], &mut [T::ZERO; 99]);
    let mut fit = |features, moments, room| {
        closest_weights(&two, features, moments, out, &mut workspace[..room])
    };
    assert_eq!(fit(&two, &two, 99), Err(Error::LengthMismatch));
    assert_eq!(fit(&[], &[], 99), Err(Error::Empty));
    assert_eq!(fit(&two, &two[..1], 43), Err(Error::BufferTooSmall));

    let error = |shape, margins, sums| raked::<T>(&[1.0; 2], shape, margins, sums).unwrap_err();
    assert_eq!(error(&[2], &[1], &[1.0, -1.0]), Error::Negative);
    assert_eq!(error(&[2], &[2], &[1.0]), Error::IndexOutOfRange);
    assert_eq!(error(&[3], &[0], &[1.0]), Error::LengthMismatch);
    assert_eq!(error(&[2], &[1], &[1.0]), Error::LengthMismatch);
    assert_eq!(error(&[2, 0], &[1], &[1.0]), Error::Empty);
}
