//! Projections on flats through a planted point, on flats that have none, and on one problem in two
//! forms.

use bregman::capi::*;

use crate::model::{Model, dot, probabilities};
use crate::nearest::{excess, least_logarithm};
use crate::{Draw, Outcome};

/// Flats of one kind through a planted point, and a point to project.
struct Problem {
    dual: bool,
    y: Vec<f64>,
    planted: Vec<f64>,
    normals: Vec<f64>,
    offsets: Vec<f64>,
}

impl Draw {
    fn coordinates(&self, dual: bool, theta: &[f64]) -> Vec<f64> {
        if dual {
            self.model.eta(theta)
        } else {
            theta.to_vec()
        }
    }

    fn through(&mut self, dual: bool, planted: Vec<f64>, normals: Vec<f64>) -> Problem {
        let at = self.coordinates(dual, &planted);
        let offsets = self.rounded(normals.chunks(at.len()).map(|a| dot(a, &at)));
        let y = self.point();
        Problem {
            dual,
            y,
            planted,
            normals,
            offsets,
        }
    }

    fn reals(&mut self, rows: usize) -> Vec<f64> {
        Vec::from_iter((0..rows * self.dimension).map(|_| self.uniform() as f32 as f64))
    }

    /// Rows from −3 to 3, none all 0.
    fn integers(&mut self, rows: usize) -> Vec<f64> {
        let mut entries =
            Vec::from_iter((0..rows * self.dimension).map(|_| self.random.i8(-3..=3).into()));
        for row in entries.chunks_mut(self.dimension) {
            row[self.random.usize(..row.len())] = self.random.i8(1..=3).into();
        }
        entries
    }

    /// Small integers throughout, but for the point to project.
    fn in_integers(&mut self, dual: bool) -> Problem {
        let classes = self.dimension + usize::from(self.model == Model::Multinoulli);
        let weights = Vec::from_iter((0..classes).map(|_| self.random.u8(1..=4).into()));
        let count = self.random.usize(1..=self.dimension);
        let normals = self.integers(count);
        self.through(dual, self.of_weights(&weights), normals)
    }
}

impl Problem {
    fn solve(&self, draw: &Draw) -> (bregman_status, Vec<f64>) {
        let (status, [x, _]) = draw.project(self.dual, &self.y, &self.normals, &self.offsets);
        (status, x)
    }

    fn is_met(&self, draw: &Draw, x: &[f64]) -> bool {
        let at = draw.coordinates(self.dual, x);
        let on = |(a, b): (&[f64], &f64)| {
            let size = a
                .iter()
                .zip(&at)
                .fold(b.abs(), |size, (a, x)| size + (a * x).abs());
            size == 0.0 || draw.small((dot(a, &at) - b) / size)
        };
        draw.model.contains(x) && self.normals.chunks(x.len()).zip(&self.offsets).all(on)
    }

    /// Judges an answer, whose nearness is measured along the first `independent` flats.
    fn judge(
        &self,
        draw: &Draw,
        (status, x): (bregman_status, Vec<f64>),
        independent: usize,
    ) -> Outcome {
        let Self {
            dual, y, planted, ..
        } = self;
        let (model, normals) = (draw.model, &self.normals[..independent * y.len()]);
        let is_nearest = || {
            let [a, b] = if *dual { [y, &x] } else { [&x, y] };
            let allowed = draw.precision.pick(1e-4, 1e-9) * (1.0 + model.divergence(a, b));
            // On extended KL's η-flats, θ = e^η has the rounding of an η of up to 32.
            let in_eta = *dual && model == Model::ExtendedKl;
            let rounding = (32.0 * draw.precision.pick(1.2e-7, 2.3e-16_f64)).powi(2);
            let rounding = f64::from(in_eta) * rounding * x.iter().sum::<f64>();
            excess(model, *dual, [&x, y], normals) <= allowed + rounding
        };
        let fits = || {
            let least = || least_logarithm(*dual, [y, planted], normals);
            model != Model::ExtendedKl || least() > draw.least().ln()
        };
        self.no_claim(status)
            .unwrap_or_else(|| draw.judge(status, || self.is_met(draw, &x) && is_nearest(), fits))
    }

    /// The planted point refutes any claim that there is none.
    fn no_claim(&self, status: bregman_status) -> Option<Outcome> {
        matches!(
            status,
            BREGMAN_ERROR_INFEASIBLE | BREGMAN_ERROR_PARALLEL_FLATS
        )
        .then_some(Outcome::Wrong)
    }

    fn outcome(&self, draw: &Draw) -> Outcome {
        self.judge(draw, self.solve(draw), self.offsets.len())
    }
}

/// Up to 8 flats with random normals.
fn projection(draw: &mut Draw, dual: bool) -> Outcome {
    let count = draw.random.usize(1..=(draw.dimension - 1).clamp(1, 8));
    let (planted, normals) = (draw.point(), draw.reals(count));
    draw.through(dual, planted, normals).outcome(draw)
}

pub fn primal_projection(draw: &mut Draw) -> Outcome {
    projection(draw, false)
}

pub fn dual_projection(draw: &mut Draw) -> Outcome {
    projection(draw, true)
}

pub fn integer_projection(draw: &mut Draw) -> Outcome {
    let dual = draw.random.bool();
    draw.in_integers(dual).outcome(draw)
}

pub fn planted_intersection(draw: &mut Draw) -> Outcome {
    let dual = draw.random.bool();
    let problem = draw.in_integers(dual);
    let (status, [x, _]) =
        draw.intersection_point(dual, &problem.y, &problem.normals, &problem.offsets);
    match status {
        BREGMAN_OK => draw.judge(status, || problem.is_met(draw, &x), || true),
        _ => problem.judge(draw, (status, x), problem.offsets.len()),
    }
}

/// Some flats and up to three rounded sums of them, which change nothing.
pub fn redundant_projection(draw: &mut Draw) -> Outcome {
    let (n, dual) = (draw.dimension, draw.random.bool());
    let count = draw.random.usize(1..n);
    let (planted, mut normals) = (draw.point(), draw.reals(count));
    for _ in 0..draw.random.usize(1..=3) {
        let shares = Vec::from_iter((0..count).map(|_| draw.uniform()));
        let entry = |j| (0..count).map(|k| shares[k] * normals[k * n + j]).sum();
        normals.extend(draw.rounded((0..n).map(entry)));
    }
    let problem = draw.through(dual, planted, normals);
    problem.judge(draw, problem.solve(draw), count)
}

/// A square table with given row and column sums, one of which follows from the others.
pub fn table_projection(draw: &mut Draw) -> Outcome {
    let (n, side) = (draw.dimension, draw.dimension.isqrt());
    let entry = |k, j| {
        f64::from(if k < side {
            j / side == k
        } else {
            j % side == k - side
        })
    };
    let (planted, normals) = (draw.point(), (0..2 * side * n).map(|i| entry(i / n, i % n)));
    draw.through(false, planted, normals.collect())
        .outcome(draw)
}

fn refusal(status: bregman_status, expected: bregman_status) -> Outcome {
    match status {
        _ if status == expected => Outcome::Solved,
        BREGMAN_OK => Outcome::Wrong,
        _ => Outcome::Missed(status),
    }
}

/// Flats whose sum asks positive coordinates for a negative weighted total.
pub fn infeasible_projection(draw: &mut Draw) -> Outcome {
    let (y, dual) = (draw.point(), draw.model == Model::Multinoulli);
    let mut normals = Vec::from_iter((0..y.len()).map(|_| 1.1 + draw.uniform()));
    let mut offsets = vec![-(1.1 + draw.uniform()) * if dual { 0.1 } else { y[0] }];
    if y.len() > 2 && draw.random.bool() {
        let other = draw.reals(1);
        normals.iter_mut().zip(&other).for_each(|(a, b)| *a -= b);
        normals.extend(other);
        offsets.push(0.0);
    }
    refusal(
        draw.project(dual, &y, &normals, &offsets).0,
        BREGMAN_ERROR_INFEASIBLE,
    )
}

/// The same in small integers, where only some of the coordinates count in that total.
pub fn integer_infeasible_projection(draw: &mut Draw) -> Outcome {
    let (n, dual) = (draw.dimension, draw.model == Model::Multinoulli);
    let mut problem = draw.in_integers(dual);
    let total = draw.integers(1);
    let entry = |j: usize| total[j].max(0.0) - problem.normals[j];
    let last = Vec::from_iter((0..n).map(entry));
    if last.iter().all(|&a| a == 0.0) {
        return Outcome::Refused;
    }
    problem.normals.extend(last);
    problem.offsets.push(-0.25 - problem.offsets[0]);
    match problem.solve(draw).0 {
        // With more flats than they can span, they may also contradict each other.
        BREGMAN_ERROR_PARALLEL_FLATS => Outcome::Refused,
        status => refusal(status, BREGMAN_ERROR_INFEASIBLE),
    }
}

/// One flat twice, with offsets 1% apart.
pub fn contradictory_projection(draw: &mut Draw) -> Outcome {
    let (planted, normal) = (draw.point(), draw.reals(1));
    let normals = draw.rounded(
        normal
            .iter()
            .map(|a| a.abs())
            .chain(normal.iter().map(|a| a.abs() * 0.3)),
    );
    let mut problem = draw.through(draw.model == Model::Multinoulli, planted, normals);
    problem.offsets[1] *= 1.01;
    refusal(problem.solve(draw).0, BREGMAN_ERROR_PARALLEL_FLATS)
}

/// The outcome of a second form of a problem, whose weights should be the first's.
fn agreement(
    draw: &Draw,
    first: (bregman_status, Vec<f64>),
    second: (bregman_status, Vec<f64>),
) -> Outcome {
    let close =
        |(a, b): (&f64, &f64)| (a - b).abs() <= draw.precision.pick(1e-2, 1e-7) * a.abs().max(1e-2);
    match (first.0, second.0) {
        (BREGMAN_OK, BREGMAN_ERROR_INFEASIBLE | BREGMAN_ERROR_PARALLEL_FLATS) => Outcome::Wrong,
        (BREGMAN_OK, status) => {
            draw.judge(status, || first.1.iter().zip(&second.1).all(close), || true)
        }
        _ => Outcome::Refused,
    }
}

/// Moments of the classes, or θ-flats, with the classes in another order.
pub fn permuted_projection(draw: &mut Draw) -> Outcome {
    let (n, implied) = (draw.dimension, draw.model == Model::Multinoulli);
    let mut problem = draw.in_integers(implied);
    let weights = |theta: &[f64]| {
        if implied {
            probabilities(theta)
        } else {
            theta.to_vec()
        }
    };
    let mut order = Vec::from_iter(0..n + usize::from(implied));
    draw.random.shuffle(&mut order);
    let permuted = |values: &[f64]| {
        Vec::from_iter(order.iter().map(|&i| values.get(i).copied().unwrap_or(0.0)))
    };
    let (status, x) = problem.solve(draw);

    problem.y = draw.of_weights(&permuted(&weights(&problem.y)));
    for (row, offset) in problem.normals.chunks_mut(n).zip(&mut problem.offsets) {
        let features = permuted(row);
        let last = features.get(n).copied().unwrap_or(0.0);
        row.iter_mut()
            .zip(features)
            .for_each(|(a, f)| *a = f - last);
        *offset -= last;
    }
    let (again, permuted_x) = problem.solve(draw);
    agreement(
        draw,
        (status, permuted(&weights(&x))),
        (again, weights(&permuted_x)),
    )
}

/// A total and a moment, with up to 2¹⁹ added to the feature. Every number is exact.
pub fn shifted_projection(draw: &mut Draw) -> Outcome {
    let n = draw.dimension;
    let planted = Vec::from_iter((0..n).map(|_| f64::from(draw.random.u8(1..=3))));
    let normals = [vec![1.0; n], draw.integers(1)].concat();
    let mut problem = draw.through(false, planted, normals);
    let first = problem.solve(draw);
    let shift = f64::from(draw.random.u32(..1 << 19));
    problem.normals[n..].iter_mut().for_each(|a| *a += shift);
    problem.offsets[1] += shift * problem.offsets[0];
    agreement(draw, first, problem.solve(draw))
}

/// Each flat and each coordinate in another unit, from 2⁻²⁰ to 2²⁰.
pub fn rescaled_projection(draw: &mut Draw) -> Outcome {
    let (n, mut problem) = (draw.dimension, draw.in_integers(false));
    let first = problem.solve(draw);
    let mut unit = || 2f64.powi(draw.random.i32(-20..=20));
    let units = Vec::from_iter((0..n).map(|_| unit()));
    for (row, offset) in problem.normals.chunks_mut(n).zip(&mut problem.offsets) {
        let scale = unit();
        row.iter_mut()
            .zip(&units)
            .for_each(|(a, unit)| *a *= scale / unit);
        *offset *= scale;
    }
    problem
        .y
        .iter_mut()
        .zip(&units)
        .for_each(|(y, unit)| *y *= unit);
    let (status, x) = problem.solve(draw);
    agreement(
        draw,
        first,
        (
            status,
            x.iter().zip(units).map(|(x, unit)| x / unit).collect(),
        ),
    )
}
