//! The geometry again, from formulas that do not cancel in `f64`. It shares no code with `bregman`.

use oracle::{Exact, to_f64};

/// A manifold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    Multinoulli,
    ItakuraSaito,
    ExtendedKl,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn zip(a: &[f64], b: &[f64], f: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    a.iter().zip(b).map(|(&a, &b)| f(a, b)).collect()
}

/// The D + 1 probabilities.
pub fn probabilities(theta: &[f64]) -> Vec<f64> {
    let top = theta.iter().copied().fold(0.0, f64::max);
    let weights = Vec::from_iter(theta.iter().chain([&0.0]).map(|x| (x - top).exp()));
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// The change in each class's logit, less that of the likeliest at `from`.
fn logit_changes(from: &[f64], to: &[f64]) -> Vec<f64> {
    let mut changes = Vec::from_iter(
        from.iter()
            .zip(to)
            .map(|(&a, &b)| Exact::from(b) - Exact::from(a)),
    );
    changes.push(Exact::ZERO);
    let p = probabilities(from);
    let top = (0..p.len()).max_by(|&i, &j| p[i].total_cmp(&p[j])).unwrap();
    changes
        .iter()
        .map(|&change| to_f64(change - changes[top]))
        .collect()
}

/// eᵗ − 1 − t.
fn remainder(t: f64) -> f64 {
    match t.abs() < 0.01 {
        true => t * t * (0.5 + t * (1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t / 720.0)))),
        false => t.exp_m1() - t,
    }
}

fn ln_ratio(a: f64, b: f64) -> f64 {
    if (a / b - 1.0).abs() < 0.5 {
        ((a - b) / b).ln_1p()
    } else {
        a.ln() - b.ln()
    }
}

impl Model {
    pub const ALL: [Self; 3] = [Self::Multinoulli, Self::ItakuraSaito, Self::ExtendedKl];

    pub fn contains(self, theta: &[f64]) -> bool {
        theta
            .iter()
            .all(|&x| x.is_finite() && (self == Self::Multinoulli || x > 0.0))
    }

    pub fn eta(self, theta: &[f64]) -> Vec<f64> {
        match self {
            Self::Multinoulli => probabilities(theta)[..theta.len()].to_vec(),
            Self::ItakuraSaito => theta.iter().map(|x| -1.0 / x).collect(),
            Self::ExtendedKl => theta.iter().map(|x| x.ln()).collect(),
        }
    }

    /// The direction at `from` of the geodesic to `to`, in an orthonormal frame.
    pub fn edge(self, from: &[f64], to: &[f64], dual: bool) -> Vec<f64> {
        match (self, dual) {
            (Self::ItakuraSaito, false) => zip(from, to, |a, b| (b - a) / a),
            (Self::ItakuraSaito, true) => zip(from, to, |a, b| (b - a) / b),
            (Self::ExtendedKl, false) => zip(from, to, |a, b| (b - a) / a.sqrt()),
            (Self::ExtendedKl, true) => zip(from, to, |a, b| ln_ratio(b, a) * a.sqrt()),
            (Self::Multinoulli, _) => {
                let (p, mut v) = (probabilities(from), logit_changes(from, to));
                if dual {
                    let most = v.iter().copied().fold(300.0, f64::max) - 300.0;
                    v.iter_mut().for_each(|v| {
                        *v = if most > 0.0 {
                            (*v - most).exp()
                        } else {
                            v.exp_m1()
                        }
                    });
                }
                let mean = dot(&p, &v);
                zip(&p, &v, |p, v| p.sqrt() * (v - mean))
            }
        }
    }

    /// The cosine at `at` between the geodesics to two points, each dual or not.
    pub fn cosine(
        self,
        at: &[f64],
        (a, a_dual): (&[f64], bool),
        (b, b_dual): (&[f64], bool),
    ) -> f64 {
        let [u, v] = [self.edge(at, a, a_dual), self.edge(at, b, b_dual)].map(|edge| {
            let most = edge.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
            Vec::from_iter(edge.iter().map(|x| x / most))
        });
        dot(&u, &v) / (dot(&u, &u) * dot(&v, &v)).sqrt()
    }

    /// ∇²F(q)(p − q).
    pub fn normal(self, p: &[f64], q: &[f64]) -> Vec<f64> {
        let scale = match self {
            Self::Multinoulli => probabilities(q).iter().map(|p| p.sqrt()).collect(),
            Self::ItakuraSaito => Vec::from_iter(q.iter().map(|q| 1.0 / q)),
            Self::ExtendedKl => q.iter().map(|q| 1.0 / q.sqrt()).collect(),
        };
        zip(&self.edge(q, p, false)[..q.len()], &scale, |v, scale| {
            v * scale
        })
    }

    /// B_F(a : b).
    pub fn divergence(self, a: &[f64], b: &[f64]) -> f64 {
        match self {
            Self::ItakuraSaito => zip(a, b, |a, b| remainder(ln_ratio(a, b))).iter().sum(),
            Self::ExtendedKl => zip(a, b, |a, b| {
                if a < b * 1e-200 {
                    b
                } else {
                    a * remainder(ln_ratio(b, a))
                }
            })
            .iter()
            .sum(),
            Self::Multinoulli => {
                let (p, v) = (probabilities(b), logit_changes(b, a));
                let mean = dot(&p, &v);
                let near = zip(&p, &v, |p, v| p * remainder(v - mean))
                    .iter()
                    .sum::<f64>()
                    .ln_1p();
                if near.is_finite() {
                    return near;
                }
                let logs = zip(&p, &v, |p, v| p.ln() + v - mean);
                let top = logs.iter().copied().fold(f64::MIN, f64::max);
                top + logs.iter().map(|x| (x - top).exp()).sum::<f64>().ln()
            }
        }
    }
}
