//! The distances on weights against their definitions.

use bregman::histogram::{bhattacharyya, chernoff, fisher_rao, hellinger};
use bregman::{Error, Result};
use fastrand::Rng;
use oracle::{Case, Exact, Kind, Score};

use crate::{Real, assert_contract, definitions, in_both, narrow};

in_both!(
    known_values,
    hard_inputs,
    small_counts,
    faint_overlaps,
    many_bins,
    every_gap_around_the_limits_of_a_rounded_gain,
    bad_input_is_named
);

type Distance<T> = fn(&[T], &[T]) -> Result<T>;
type Definition = fn(&[f64], &[f64]) -> Exact;

fn distances<T: Real>() -> [(&'static str, Distance<T>, Definition); 4] {
    [
        ("hellinger", hellinger, definitions::hellinger),
        ("fisher_rao", fisher_rao, definitions::fisher_rao),
        ("bhattacharyya", bhattacharyya, definitions::bhattacharyya),
        ("chernoff", chernoff, definitions::chernoff),
    ]
}

/// Checks the first `count` distances, both ways round, on `copies` of the bins.
fn check<T: Real>(count: usize, p: &[f64], q: &[f64], copies: usize) {
    let [a, b] = [p, q].map(|side| narrow::<T>(side).repeat(copies));
    for (name, distance, definition) in distances::<T>().into_iter().take(count) {
        let want = definition(p, q);
        for got in [distance(&a, &b), distance(&b, &a)] {
            assert_contract(got.unwrap(), want, true, (name, p, q));
        }
        assert_eq!(distance(&a, &a).map(|x| x.into().to_bits()), Ok(0));
    }
}

fn known_values<T: Real>() {
    let (p, q) = (
        narrow::<T>(&[6.0, 3.0, 1.0, 0.0]),
        narrow(&[2.0, 5.0, 2.0, 1.0]),
    );
    let got = [bhattacharyya, chernoff, fisher_rao].map(|f| f(&p, &q).unwrap().into());
    for (got, want) in got.into_iter().zip([0.133383, 0.140599, 1.010184]) {
        assert!((got - want).abs() < 1e-6, "{got} for {want}");
    }
    let (certain, even) = ([T::ONE, T::ZERO], [T::of(0.5); 2]);
    assert_contract(
        chernoff(&certain, &even).unwrap(),
        Exact::TWO.ln(),
        true,
        "",
    );
    let disjoint = distances::<T>().map(|(_, f, _)| f(&certain, &[T::ZERO, T::ONE]).unwrap());
    let half_turn = T::of(std::f64::consts::PI);
    assert_eq!(disjoint, [T::ONE, half_turn, T::INFINITY, T::INFINITY]);
}

fn hard_inputs<T: Real>() {
    let rng = &mut Rng::with_seed(1);
    for n in (1..=40)
        .chain([2, 3].repeat(crate::rounds(10)))
        .chain([65, 257])
    {
        for kind in Kind::ALL {
            let Case { p, q } = Case::new(Score::Kl, kind, n, T::PRECISION, rng);
            // The oracle's search for α is slow.
            check::<T>(if n < 6 || n == 19 { 4 } else { 3 }, &p, &q, 1);
        }
    }
}

fn small_counts<T: Real>() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..crate::rounds(100) {
        let n = rng.usize(2..6);
        let [p, q] = [(); 2].map(|()| Vec::from_iter((0..n).map(|_| f64::from(rng.u8(..4)))));
        if p.iter().sum::<f64>() * q.iter().sum::<f64>() > 0.0 {
            check::<T>(4, &p, &q, rng.usize(1..9));
        }
    }
}

fn faint_overlaps<T: Real>() {
    let (least, most) = (T::PRECISION.pick(1.5e-45, 5e-324), T::PRECISION.max());
    for small in [least, 1e-30, 1e-9, 1e-3].map(|x| T::PRECISION.round(x)) {
        for large in [small * 4096.0, 1.0, most] {
            check::<T>(4, &[large, small], &[small, large], 1);
            check::<T>(4, &[large, small, 0.0], &[0.0, small, large], 3);
            check::<T>(4, &[large, small, large], &[large, large, 0.0], 5);
        }
    }
}

fn many_bins<T: Real>() {
    let nudged = T::PRECISION.round(3.0 + 4.0 * T::EPSILON.into());
    for q in [[5.0, 1.0, 1.0], [nudged, 21.0, 0.0], [1.0, 0.0, 99.0]] {
        check::<T>(4, &[1.0, 7.0, 0.0], &q, 100_001);
    }
}

/// A rounded gain serves down to a gap of about 0.05 on a microcontroller, and 0.003 elsewhere in `f32`.
fn every_gap_around_the_limits_of_a_rounded_gain<T: Real>() {
    let rng = &mut Rng::with_seed(3);
    for step in 0..crate::rounds(60) {
        let (gap, gain) = (
            0.7_f64.powi(step as i32 % 60),
            [1.0, 2.9, 1e-3][rng.usize(..3)],
        );
        let p = Vec::from_iter((0..rng.usize(2..7)).map(|_| T::PRECISION.round(1.0 + rng.f64())));
        let nudged = |p: &f64| T::PRECISION.round(gain * p * (1.0 + gap * rng.f64()));
        let q = Vec::from_iter(p.iter().map(nudged));
        check::<T>(4, &p, &q, rng.usize(1..40));
    }
}

fn bad_input_is_named<T: Real>() {
    let faults = [
        (f64::NAN, Error::NotANumber),
        (-1e-40, Error::Negative),
        (f64::INFINITY, Error::Infinite),
    ];
    let g_test: Distance<T> = |a, b| Ok(bregman::histogram::g_test(a, b)?.statistic);
    for f in distances::<T>()
        .map(|entry| entry.1)
        .into_iter()
        .chain([g_test])
    {
        assert_eq!(f(&[], &[]), Err(Error::Empty));
        assert_eq!(f(&[T::ONE], &[T::ONE; 2]), Err(Error::LengthMismatch));
        assert_eq!(f(&[T::ONE; 9], &[T::ZERO; 9]), Err(Error::AllZero));
        for (n, i) in [(2, 1), (9, 0), (37, 36), (37, 20)] {
            for (value, error) in faults {
                let (mut bad, mut other) = (vec![T::ONE; n], vec![T::ONE; n]);
                bad[i] = T::of(value);
                for facing in [T::ONE, T::ZERO, bad[i]] {
                    other[i] = facing;
                    assert_eq!([f(&bad, &other), f(&other, &bad)], [Err(error); 2]);
                }
            }
        }
    }
}
