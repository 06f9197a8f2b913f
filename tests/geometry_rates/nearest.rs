//! Whether a point is a projection, and whether the type can hold one, by 237-bit linear algebra.

use oracle::{Exact, to_f64};

use crate::model::{Model, probabilities};

type Vector = Vec<Exact>;

fn exact(values: &[f64]) -> Vector {
    values.iter().map(|&x| Exact::from(x)).collect()
}

fn dot(a: &[Exact], b: &[Exact]) -> Exact {
    a.iter()
        .zip(b)
        .fold(Exact::ZERO, |sum, (&a, &b)| sum + a * b)
}

/// What is left of `vector` at right angles to the `rows`, under the product Σ weight·a·b.
fn reject(vector: Vector, rows: impl Iterator<Item = Vector>, weights: &[Exact]) -> Vector {
    let weighted = |v: &[Exact]| Vector::from_iter(v.iter().zip(weights).map(|(&v, &w)| v * w));
    let mut done = Vec::<(Vector, Vector, Exact)>::new();
    let beside = |mut v: Vector, done: &[(Vector, Vector, Exact)]| {
        for (row, lowered, square) in done {
            let share = dot(&v, lowered) / *square;
            v.iter_mut()
                .zip(row)
                .for_each(|(v, &row)| *v -= share * row);
        }
        v
    };
    for row in rows {
        let whole = dot(&row, &weighted(&row));
        let row = beside(row, &done);
        let lowered = weighted(&row);
        let square = dot(&row, &lowered);
        if square > whole * Exact::from(1e-120) {
            done.push((row, lowered, square));
        }
    }
    beside(vector, &done)
}

/// How much nearer to `y` a point of the flats through `x` can be, to second order. It is 0 just
/// when the difference of their other coordinates is a combination of the normals.
pub fn excess(model: Model, dual: bool, [x, y]: [&[f64]; 2], normals: &[f64]) -> f64 {
    let n = x.len();
    let mut rows = Vec::from_iter(normals.chunks(n).map(exact));
    let (mut there, mut here) = match dual {
        true => (y.to_vec(), x.to_vec()),
        false => (model.eta(y), model.eta(x)),
    };
    let mut weights = Vec::from_iter(x.iter().map(|&x| match (model, dual) {
        (Model::ItakuraSaito, false) => x * x,
        (Model::ItakuraSaito, true) => 1.0 / (x * x),
        (_, false) => x,
        (_, true) => 1.0 / x.max(1e-40),
    }));
    // The multinoulli is taken on all its classes.
    if model == Model::Multinoulli {
        weights = probabilities(x);
        if dual {
            [&mut there, &mut here]
                .into_iter()
                .for_each(|theta| theta.push(0.0));
            rows.iter_mut().for_each(|row| row.push(Exact::ZERO));
            rows.push(vec![Exact::ONE; n + 1]);
        } else {
            (there, here) = (probabilities(y), weights.clone());
            weights.iter_mut().for_each(|p| *p = 1.0 / p.max(1e-40));
            rows.iter_mut()
                .for_each(|row| row.push(-dot(row, &vec![Exact::ONE; n])));
        }
    }
    let difference = exact(&here)
        .into_iter()
        .zip(exact(&there))
        .map(|(a, b)| a - b);
    let left = reject(difference.collect(), rows.into_iter(), &exact(&weights));
    let squares = left
        .into_iter()
        .zip(weights)
        .map(|(x, w)| to_f64(x).powi(2) * w);
    squares.sum::<f64>() / 2.0
}

/// The least ln θ of extended KL's projection of `y` on the flats through `planted`.
///
/// On either side u = ln θ minimises Σ eᵘ − u·w: from ln y along the normals with w = `planted`, or
/// from ln `planted` along the flats with w = y. This is Newton's method with halving.
pub fn least_logarithm(dual: bool, [y, planted]: [&[f64]; 2], normals: &[f64]) -> f64 {
    let (start, w) = if dual { (planted, y) } else { (y, planted) };
    let mut u = Vec::from_iter(start.iter().map(|x| x.ln()));
    for _ in 0..200 {
        let curvature = Vec::from_iter(u.iter().zip(w).map(|(u, w)| u.exp().max(w * 1e-12)));
        let descent = Vec::from_iter(u.iter().zip(w).map(|(u, w)| w - u.exp()));
        let (curvature, rows) = (exact(&curvature), normals.chunks(u.len()).map(exact));
        let over = |v: &[Exact]| Vector::from_iter(v.iter().zip(&curvature).map(|(&v, &c)| v / c));
        let free = over(&exact(&descent));
        let step: Vec<_> = if dual {
            let along = reject(exact(&descent), rows, &over(&vec![Exact::ONE; u.len()]));
            over(&along).into_iter().map(to_f64).collect()
        } else {
            let across = reject(free.clone(), rows, &curvature);
            free.iter()
                .zip(across)
                .map(|(&a, b)| to_f64(a - b))
                .collect()
        };
        let slope = |t: f64| -> f64 {
            let terms = u.iter().zip(w).zip(&step);
            terms.map(|((u, w), s)| ((u + t * s).exp() - w) * s).sum()
        };
        let Some(t) = (-4..200).map(|i| 0.5f64.powi(i)).find(|&t| slope(t) < 0.0) else {
            break;
        };
        u.iter_mut().zip(&step).for_each(|(u, s)| *u += t * s);
        if step
            .iter()
            .zip(&u)
            .all(|(s, u)| s.abs() < 1e-4 * (1.0 + u.abs()))
        {
            break;
        }
    }
    u.into_iter().fold(f64::INFINITY, f64::min)
}
