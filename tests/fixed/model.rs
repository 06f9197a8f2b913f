//! The two planes from their definitions, and points to try them on.

use std::array::from_fn;

use bregman::Float;
use fastrand::Rng;
use oracle::{Exact, Precision, to_f64};

pub trait Real: Float + Into<f64> {
    const PRECISION: Precision;
}
impl Real for f32 {
    const PRECISION: Precision = Precision::Single;
}
impl Real for f64 {
    const PRECISION: Precision = Precision::Double;
}

pub fn exact<T: Real>(x: T) -> Exact {
    Exact::from(x.into())
}

pub fn total(terms: impl IntoIterator<Item = Exact>) -> Exact {
    terms.into_iter().fold(Exact::ZERO, |sum, term| sum + term)
}

/// θ, and 0 for the last class.
pub fn logits<T: Real>(theta: &[T]) -> Vec<f64> {
    theta.iter().map(|&x| x.into()).chain([0.0]).collect()
}

/// Numbers within ± a spread, which are now and then small integers or ties.
pub fn point<T: Real, const D: usize>(random: &mut Rng, spread: f64) -> [T; D] {
    let (shared, kind) = (spread * (2.0 * random.f64() - 1.0), random.u8(..8));
    from_fn(|_| {
        T::of(match kind {
            0 => f64::from(random.i8(-3..=3)),
            1 => shared + random.f64(),
            _ => spread * (2.0 * random.f64() - 1.0),
        })
    })
}

/// Another such point, or a neighbour of `x` at any gap down to an ulp.
pub fn partner<T: Real, const D: usize>(random: &mut Rng, x: [T; D], spread: f64) -> [T; D] {
    let gap = T::EPSILON.into().powf(random.f64());
    match random.bool() {
        true => point(random, spread),
        false => x.map(|x| x + (x.abs() + T::ONE) * T::of(gap * (2.0 * random.f64() - 1.0))),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Plane {
    Trinoulli,
    ItakuraSaito,
}

type Pair = [Exact; 2];

impl Plane {
    /// A point, from numbers that range as log-odds do.
    pub fn place<T: Real>(self, x: [T; 2]) -> [T; 2] {
        match self {
            Self::Trinoulli => x,
            Self::ItakuraSaito => x.map(|x| T::of(x.into().exp())),
        }
    }

    pub fn eta<T: Real>(self, x: [T; 2]) -> Pair {
        match self {
            Self::Trinoulli => {
                let classes = oracle::softmax(&logits(&x));
                [classes[0], classes[1]]
            }
            Self::ItakuraSaito => x.map(|x| -Exact::ONE / exact(x)),
        }
    }

    /// The Hessian's upper triangle.
    pub fn metric<T: Real>(self, x: [T; 2]) -> [Exact; 3] {
        let [a, b] = self.eta(x);
        match self {
            Self::Trinoulli => [a - a * a, -a * b, b - b * b],
            Self::ItakuraSaito => [a * a, Exact::ZERO, b * b],
        }
    }

    /// The angle at `x` between the geodesics to two points, each of which is dual or not.
    pub fn angle<T: Real>(self, x: [T; 2], ends: [([T; 2], bool); 2]) -> f64 {
        let [a, b, c] = self.metric(x);
        let [u, v]: [Pair; 2] = ends.map(|(to, dual)| match dual {
            false => from_fn(|i| exact(to[i]) - exact(x[i])),
            true => {
                let (to, from) = (self.eta(to), self.eta(x));
                let [first, second] = [to[0] - from[0], to[1] - from[1]];
                [c * first - b * second, a * second - b * first]
            }
        });
        let dot = u[0] * (a * v[0] + b * v[1]) + u[1] * (b * v[0] + c * v[1]);
        let cross = (a * c - b * b).abs().sqrt() * (u[0] * v[1] - u[1] * v[0]).abs();
        let size = dot.abs() + cross;
        to_f64(cross / size).atan2(to_f64(dot / size))
    }

    /// Where the right-angle flats at p and q meet.
    pub fn apex<T: Real>(self, p: [T; 2], q: [T; 2]) -> [f64; 2] {
        let v: Pair = from_fn(|i| exact(p[i]) - exact(q[i]));
        let [m, n] = [p, q].map(|x| {
            let [a, b, c] = self.metric(x);
            let normal = [a * v[0] + b * v[1], b * v[0] + c * v[1]];
            [
                normal[0],
                normal[1],
                normal[0] * exact(x[0]) + normal[1] * exact(x[1]),
            ]
        });
        let minors = [m[2] * n[1] - n[2] * m[1], n[2] * m[0] - m[2] * n[0]];
        minors.map(|minor| to_f64(minor / (m[0] * n[1] - m[1] * n[0])))
    }
}

/// How many problems each test tries for each kind of input.
pub fn problems() -> usize {
    std::env::var("FIXED_PROBLEMS").map_or(150, |count| count.parse().unwrap())
}
