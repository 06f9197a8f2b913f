//! The bounds, on sums that round the same way at every step.

extern crate std;

use std::vec;

use super::*;
use crate::scoring::Measure;
use crate::scoring::table::Table;

/// The lower bound, exact rank and upper bound under Itakura–Saito, against a reference of ones.
/// The rank is then the query's sum, which `f64` holds exactly.
fn bounds_and_rank(query: &[f32]) -> [f64; 3] {
    let (measure, n) = (Measure::ItakuraSaito.rules(), query.len());
    let (mut weights, mut summaries) = (vec![0.0; n], [[0.0; SUMMARY]]);
    let mut table = Table {
        weights: &mut weights,
        summaries: &mut summaries,
    };
    table
        .replace(measure, &mut vec![0.0; n], 0, &vec![1.0; n])
        .unwrap();
    let panel = Panel {
        first: 0,
        width: 1,
        weights: &weights,
        summaries: &summaries[0],
    };
    let (screen, mut leads) = (Screen::new(measure, query).unwrap(), [Lead::OPEN]);
    Screen::lower_bounds(measure, &[screen], panel, &mut [[0.0; PANEL]], &mut leads);
    let lower = leads[0].first.divergence;
    let rank = query.iter().map(|&x| f64::from(x)).sum();
    [
        lower.into(),
        rank,
        screen.upper_bound(lower, &panel, 0).into(),
    ]
}

#[test]
fn the_worst_roundings_reach_the_bounds_and_do_not_pass_them() {
    // After one large bin, each addition in its run, and then each run, is about half an ulp.
    const LARGE: f32 = (1u64 << 50) as f32;
    for (n, used) in [(RUN, 0.4), (1 << 14, 0.55), (1 << 20, 0.95)] {
        let query = |halves: f32| {
            let small = LARGE * f32::EPSILON / 2.0 * halves;
            let bin = |i| match i {
                0 => LARGE,
                _ if i < RUN || i % RUN == 0 => small,
                _ => 0.0,
            };
            vec::Vec::from_iter((0..n).map(bin))
        };
        // The share of the way from the middle of the bounds to each end.
        let place = |[lower, rank, upper]: [f64; 3]| (2.0 * rank - lower - upper) / (upper - lower);
        let (up, down) = (
            place(bounds_and_rank(&query(0.999))),
            place(bounds_and_rank(&query(1.001))),
        );
        // The soft lanes keep more bits than an `f32`, so they only stay within the bounds.
        let used = if cfg!(bregman_soft_float) { -1.0 } else { used };
        assert!((used..=1.0).contains(&up), "{n} bins: {up}");
        assert!((used..=1.0).contains(&-down), "{n} bins: {down}");
    }
}
