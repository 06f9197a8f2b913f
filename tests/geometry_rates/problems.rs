//! One random problem for each solver, with the test of its answer and of whether it has one.

use bregman::capi::*;

use crate::model::{Model, dot, probabilities};
use crate::{Draw, Outcome};

fn cosine(model: Model, at: &[f64], a: &[f64], b: &[f64]) -> f64 {
    model.cosine(at, (a, false), (b, false))
}

/// Coordinates i and j of the point of two right angles whose other coordinates are 0.
fn apex(model: Model, p: &[f64], q: &[f64], i: usize, j: usize) -> [f64; 2] {
    let (a, b) = (model.normal(p, q), model.normal(q, p));
    let (alpha, beta, determinant) = (dot(&a, q), dot(&b, p), a[i] * b[j] - a[j] * b[i]);
    [
        (alpha * b[j] - beta * a[j]) / determinant,
        (beta * a[i] - alpha * b[i]) / determinant,
    ]
}

pub fn two_right_angles(draw: &mut Draw) -> Outcome {
    let (model, p, q) = (draw.model, draw.point(), draw.point());
    let (status, [r, _]) = draw.two_right_angles(&p, &q);
    let right = || {
        model.contains(&r)
            && draw.small(cosine(model, &p, &q, &r))
            && draw.small(cosine(model, &q, &p, &r))
    };
    // Two equations have a positive solution only if they have one in two of the coordinates.
    let exists =
        || (0..p.len()).any(|i| (0..i).any(|j| model.contains(&apex(model, &p, &q, i, j))));
    draw.judge(status, right, exists)
}

pub fn three_right_angles(draw: &mut Draw) -> Outcome {
    let (p, start) = (draw.point(), draw.point());
    three_from(draw, p, &start)
}

/// The start is from 0.1 to 1e-5 away.
pub fn three_right_angles_from_nearby(draw: &mut Draw) -> Outcome {
    let (p, gap) = (draw.point(), 10f64.powf(2.0 * draw.uniform() - 3.0));
    let start = Vec::from_iter(
        p.iter()
            .map(|x| x + gap * (0.5 + draw.random.f64()).copysign(draw.uniform())),
    );
    three_from(draw, p, &start)
}

fn three_from(draw: &Draw, p: Vec<f64>, start: &[f64]) -> Outcome {
    let model = draw.model;
    let (status, [q, r]) = draw.three_right_angles(&p, start);
    let right = || {
        [(&p, &q, &r), (&q, &r, &p), (&r, &p, &q)]
            .iter()
            .all(|(at, a, b)| draw.small(cosine(model, at, a, b)))
    };
    draw.judge(status, right, || true)
}

pub fn both_pythagoras(draw: &mut Draw) -> Outcome {
    let (model, p, q) = (draw.model, draw.point(), draw.point());
    let (status, [r, _]) = draw.both_pythagoras(&p, &q);
    let right = || {
        model.contains(&r)
            && [true, false]
                .iter()
                .all(|&dual| draw.small(model.cosine(&q, (&p, dual), (&r, !dual))))
    };
    // In the plane: the θ-flat is a line through q, along which the other equation changes sign at
    // q. It does so again if it has one sign at both ends, as far out as the precision reaches.
    let exists = || {
        let (eta_p, eta_q) = (model.eta(&p), model.eta(&q));
        let along = [eta_q[1] - eta_p[1], eta_p[0] - eta_q[0]];
        let end = |sign: f64| {
            let limits = [0, 1].map(|i| -q[i] / (sign * along[i]));
            let hit = (0..2)
                .filter(|&i| model != Model::Multinoulli && limits[i] > 0.0)
                .min_by(|&i, &j| limits[i].total_cmp(&limits[j]));
            let t = hit.map_or(1e30 / along[0].hypot(along[1]), |i| limits[i]);
            let mut r = [0, 1].map(|i| q[i] + t * sign * along[i]);
            hit.inspect(|&i| r[i] = draw.precision.pick(1e-30, 1e-290));
            model.cosine(&q, (&p, false), (&r, true))
        };
        p.len() > 2 || end(1.0) * end(-1.0) > 0.0
    };
    match draw.judge(status, right, exists) {
        Outcome::Missed(BREGMAN_ERROR_NO_SOLUTION) => Outcome::Wrong,
        outcome => outcome,
    }
}

/// A radius from 0.01 to 10.
fn ball(draw: &mut Draw, dual: bool) -> Outcome {
    let (model, centre, towards) = (draw.model, draw.point(), draw.point());
    let radius = draw.precision.round(10f64.powf(1.5 * draw.uniform() - 0.5));
    let (status, [x, _]) = draw.ball_boundary(dual, &centre, radius, &towards);
    let from = |x: &[f64]| {
        if dual {
            model.divergence(&centre, x)
        } else {
            model.divergence(x, &centre)
        }
    };
    let on_ray =
        || model.cosine(&centre, (&x, dual), (&towards, dual)) > 0.99 || draw.spread > 10.0;
    let right = || model.contains(&x) && draw.small(from(&x) / radius - 1.0) && on_ray();
    // Only a ray that is straight in probabilities or in extended KL's θ can end inside the ball.
    let exists = || {
        let (c, t) = match (model, dual) {
            (Model::Multinoulli, true) => (probabilities(&centre), probabilities(&towards)),
            (Model::ExtendedKl, false) => (centre.clone(), towards.clone()),
            (Model::ExtendedKl, true) => {
                // The ray never ends, but θ = e^η underflows.
                let steps = centre.iter().zip(&towards).map(|(c, t)| (c, (t / c).ln()));
                let reach = steps
                    .clone()
                    .map(|(c, step)| (draw.least() / c).ln() / step)
                    .filter(|&t| t > 0.0)
                    .fold(1e6, f64::min);
                let last =
                    Vec::from_iter(steps.map(|(c, step)| (c * (reach * step).exp()).min(1e300)));
                return from(&last) > radius;
            }
            _ => return true,
        };
        let reach = c
            .iter()
            .zip(&t)
            .filter(|(c, t)| t < c)
            .map(|(c, t)| c / (c - t))
            .fold(f64::INFINITY, f64::min);
        let end = Vec::from_iter(
            c.iter()
                .zip(&t)
                .map(|(c, t)| (c + reach * (t - c)).max(0.0)),
        );
        reach.is_infinite() || Model::ExtendedKl.divergence(&end, &c) > radius
    };
    match draw.judge(status, right, exists) {
        Outcome::Refused
            if status != BREGMAN_ERROR_NO_SOLUTION
                && (model, dual) != (Model::ExtendedKl, true) =>
        {
            Outcome::Missed(status)
        }
        outcome => outcome,
    }
}

pub fn primal_ball(draw: &mut Draw) -> Outcome {
    ball(draw, false)
}

pub fn dual_ball(draw: &mut Draw) -> Outcome {
    ball(draw, true)
}

pub fn chernoff(draw: &mut Draw) -> Outcome {
    let (model, a, b) = (draw.model, draw.point(), draw.point());
    let (status, [x, _]) = draw.chernoff_point(&a, &b);
    let (information_status, [information, _]) = draw.chernoff_information(&a, &b);
    let right = || {
        let (from_a, from_b) = (model.divergence(&a, &x), model.divergence(&b, &x));
        draw.small(from_a / from_b - 1.0)
            && (draw.small(information[0] / from_a - 1.0) || from_a < 1e-12)
    };
    draw.judge(status.max(information_status), right, || true)
}
