//! Random fitting problems, and a check of their answers that shares nothing with the solver.

use bregman::Result;
use bregman::histogram::{closest_weights_within, weights_workspace_length};
use fastrand::Rng;

use crate::{Real, narrow};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub prior: Vec<f64>,
    pub rows: Vec<Vec<f64>>,
    pub bounds: Vec<[f64; 2]>,
}

#[derive(Debug)]
pub struct Answer {
    pub x: Vec<f64>,
    pub multipliers: Vec<f64>,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn widen<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|&x| x.into()).collect()
}

/// The contract's relative residual.
pub fn tolerance<T: Real>() -> f64 {
    T::PRECISION.pick(1e-4, 1e-9)
}

/// `n` numbers whose logarithms are within ±`range`, as `f32` holds them.
pub fn spread_out(rng: &mut Rng, n: usize, range: f64) -> Vec<f64> {
    let draw = |_| f64::from((range * (2.0 * rng.f64() - 1.0)).exp() as f32);
    (0..n).map(draw).collect()
}

/// `n` integers from this range.
pub fn integers(rng: &mut Rng, n: usize, range: std::ops::Range<i32>) -> Vec<f64> {
    (0..n).map(|_| rng.i32(range.clone()).into()).collect()
}

impl Problem {
    /// The equations that `point` meets.
    pub fn through(prior: Vec<f64>, rows: Vec<Vec<f64>>, point: &[f64]) -> Self {
        let bounds = rows.iter().map(|row| [dot(row, point); 2]).collect();
        Self {
            prior,
            rows,
            bounds,
        }
    }

    pub fn push(&mut self, row: Vec<f64>, bounds: [f64; 2]) {
        self.rows.push(row);
        self.bounds.push(bounds);
    }

    pub fn solve<T: Real>(&self) -> Result<Answer> {
        let (count, n) = (self.rows.len(), self.prior.len());
        let [lower, upper] =
            [0, 1].map(|side| Vec::from_iter(self.bounds.iter().map(|b| T::of(b[side]))));
        let (mut x, mut multipliers) = (vec![T::NAN; n], vec![T::NAN; count]);
        let outcome = closest_weights_within(
            &narrow(&self.prior),
            &narrow(&self.rows.concat()),
            &lower,
            &upper,
            &mut x,
            Some(&mut multipliers),
            &mut vec![T::NAN; weights_workspace_length(count, n)],
        );
        assert!(
            x.iter()
                .chain(&multipliers)
                .all(|x| x.is_nan() == outcome.is_err()),
            "{self:?}"
        );
        outcome.map(|()| Answer {
            x: widen(&x),
            multipliers: widen(&multipliers),
        })
    }

    /// The solution, checked against Karush, Kuhn and Tucker's conditions.
    #[track_caller]
    pub fn optimum<T: Real>(&self) -> Vec<f64> {
        let answer = match self.solve::<T>() {
            Ok(answer) => answer,
            Err(error) => panic!("{error:?} in {:?} for {self:?}", T::PRECISION),
        };
        let Answer { x, multipliers } = &answer;
        let context = || format!("{:?}: {answer:?} for {self:?}", T::PRECISION);
        for ((row, &[lower, upper]), &multiplier) in
            self.rows.iter().zip(&self.bounds).zip(multipliers)
        {
            let size: f64 = row.iter().zip(x).map(|(a, x)| a.abs() * x).sum();
            let (value, allowed) = (dot(row, x), tolerance::<T>() * size + 1e-37);
            assert!(
                lower - allowed <= value && value <= upper + allowed,
                "unmet in {}",
                context()
            );
            let idle = multiplier > 0.0 && value > lower + allowed
                || multiplier < 0.0 && value < upper - allowed;
            assert!(!idle, "an idle multiplier in {}", context());
        }
        for (bin, (&x, &prior)) in x.iter().zip(&self.prior).enumerate() {
            let terms = self
                .rows
                .iter()
                .zip(multipliers)
                .map(|(row, y)| row[bin] * y);
            let (exponent, size) =
                terms.fold((0.0, 0.0), |(sum, size), t| (sum + t, size + t.abs()));
            let allowed = tolerance::<T>() * (3.0 + 0.1 * size);
            let fits = x < 1e-30 || ((x / prior).ln() - exponent).abs() <= allowed;
            assert!(x >= 0.0 && fits, "bin {bin} in {}", context());
        }
        answer.x
    }
}

/// Asserts that two sets of weights agree to this share of their total.
#[track_caller]
pub fn assert_close(got: &[f64], want: &[f64], share: f64, context: impl std::fmt::Debug) {
    let allowed = share * want.iter().sum::<f64>();
    let close = got.iter().zip(want).all(|(a, b)| (a - b).abs() <= allowed);
    assert!(
        close && got.len() == want.len(),
        "{got:?} for {want:?} in {context:?}"
    );
}
