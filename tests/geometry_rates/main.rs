//! How often each solver succeeds on random problems, through the C functions, and that none gives
//! a wrong answer as a success.
//!
//! With `--nocapture` it prints the rates of `docs/geometry.md`. `GEOMETRY_PROBLEMS` sets their number.

#![cfg(feature = "capi")]
#![allow(unsafe_code, reason = "it calls the C functions")]

mod model;
mod nearest;
mod problems;
mod projections;
mod small_integers;
mod solvers;

use bregman::capi::*;
use model::Model;
use oracle::Precision;

/// What became of one problem.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Solved,
    /// It has no solution, and the solver said so.
    Refused,
    Missed(bregman_status),
    Wrong,
}

/// A source of random problems.
struct Draw {
    model: Model,
    precision: Precision,
    dimension: usize,
    /// θ is uniform in ±`spread` or, where it must be positive, log-uniform in 10^(±0.3·`spread`).
    spread: f64,
    random: fastrand::Rng,
}

impl Draw {
    fn uniform(&mut self) -> f64 {
        2.0 * self.random.f64() - 1.0
    }

    fn point(&mut self) -> Vec<f64> {
        let dimension = self.dimension;
        let coordinate = |_| {
            let x = self.spread * self.uniform();
            self.precision.round(if self.model == Model::Multinoulli {
                x
            } else {
                10f64.powf(0.3 * x)
            })
        };
        (0..dimension).map(coordinate).collect()
    }

    /// The point whose probabilities, or coordinates, are these positive weights.
    fn of_weights(&self, weights: &[f64]) -> Vec<f64> {
        let (last, first) = weights.split_last().unwrap();
        match self.model {
            Model::Multinoulli => self.rounded(first.iter().map(|w| (w / last).ln())),
            _ => self.rounded(weights.iter().copied()),
        }
    }

    fn rounded(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values.map(|x| self.precision.round(x)).collect()
    }

    /// The least positive normal number.
    fn least(&self) -> f64 {
        self.precision
            .pick(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE)
    }

    /// Whether a cosine or a relative residual is within the contract.
    fn small(&self, residual: f64) -> bool {
        residual.abs() <= self.precision.pick(1e-4, 1e-9)
    }

    /// The outcome of a call that returned `status`, from whether its answer is right, or from
    /// whether there is one.
    fn judge(
        &self,
        status: bregman_status,
        right: impl FnOnce() -> bool,
        exists: impl FnOnce() -> bool,
    ) -> Outcome {
        match status {
            BREGMAN_OK if right() => Outcome::Solved,
            BREGMAN_OK => Outcome::Wrong,
            _ if exists() => Outcome::Missed(status),
            _ => Outcome::Refused,
        }
    }
}

fn survey(name: &str, models: &[Model], dimensions: &[usize], problem: fn(&mut Draw) -> Outcome) {
    let problems = std::env::var("GEOMETRY_PROBLEMS").map_or(300, |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for (&model, &dimension) in models
        .iter()
        .flat_map(|model| dimensions.iter().map(move |d| (model, d)))
    {
        let mut line = format!("{name} {model:?} D={dimension}:");
        for (spread, precision) in [10.0, 30.0]
            .into_iter()
            .flat_map(|s| Precision::ALL.map(|p| (s, p)))
        {
            let mut draw = Draw {
                model,
                precision,
                dimension,
                spread,
                random: fastrand::Rng::with_seed(1),
            };
            let problems = if spread == 10.0 {
                problems
            } else {
                problems / 4
            };
            let outcomes = Vec::from_iter((0..problems).map(|_| problem(&mut draw)));
            let count = |outcome| outcomes.iter().filter(|&&o| o == outcome).count();
            let (solved, wrong) = (count(Outcome::Solved), count(Outcome::Wrong));
            let solvable = problems - count(Outcome::Refused);
            line += &format!("  {precision:?} ±{spread} {solved}/{solvable}");
            for status in (1..32).filter(|&status| count(Outcome::Missed(status)) > 0) {
                line += &format!(" [{}× status {status}]", count(Outcome::Missed(status)));
            }
            let allowed = (solvable as f64 * precision.pick(0.01, 0.001)).ceil() as usize;
            if wrong > 0 || (spread == 10.0 && solvable - solved > allowed) {
                failures.push(format!("{model:?} D={dimension} {precision:?} ±{spread}: {solved}/{solvable}, {wrong} wrong"));
            }
        }
        println!("{line}");
    }
    assert!(failures.is_empty(), "{name}: {failures:#?}");
}

macro_rules! surveys {
    ($($module:ident::$name:ident: $models:expr, $dimensions:expr;)*) => {$(
        #[test]
        fn $name() {
            survey(stringify!($name), &$models, &$dimensions, $module::$name);
        }
    )*};
}

surveys! {
    problems::two_right_angles: Model::ALL, [2, 3, 16];
    problems::three_right_angles: [Model::Multinoulli], [2, 3, 16];
    problems::three_right_angles_from_nearby: [Model::Multinoulli], [2, 3];
    problems::both_pythagoras: Model::ALL, [2, 3, 16];
    problems::primal_ball: Model::ALL, [1, 2, 16];
    problems::dual_ball: Model::ALL, [1, 2, 16];
    problems::chernoff: Model::ALL, [1, 2, 16];
    projections::primal_projection: Model::ALL, [1, 2, 3, 16];
    projections::dual_projection: Model::ALL, [1, 2, 3, 16];
    projections::integer_projection: Model::ALL, [2, 3, 6];
    projections::redundant_projection: Model::ALL, [3, 8];
    projections::table_projection: [Model::ItakuraSaito, Model::ExtendedKl], [4, 9];
    projections::planted_intersection: Model::ALL, [2, 3, 6];
    projections::infeasible_projection: Model::ALL, [1, 3, 16];
    projections::integer_infeasible_projection: Model::ALL, [3, 6];
    projections::contradictory_projection: Model::ALL, [2, 8];
    projections::permuted_projection: Model::ALL, [2, 5];
    projections::shifted_projection: [Model::ExtendedKl], [3, 6];
    projections::rescaled_projection: [Model::ItakuraSaito], [3, 6];
}
