//! The generators against their definitions in 237-bit arithmetic, and equations 7.110 to 7.113 of
//! Nielsen's "On geodesic triangles with right angles in a dually flat space".

use std::array::from_fn;

use approx::assert_relative_eq;
use bregman::*;
use fastrand::Rng;
use oracle::{Exact, Expected, Precision, Score, to_f64};

trait Real: Float + Into<f64> {
    const PRECISION: Precision;
}
impl Real for f32 {
    const PRECISION: Precision = Precision::Single;
}
impl Real for f64 {
    const PRECISION: Precision = Precision::Double;
}

fn wide<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|&x| x.into()).collect()
}

fn logits<T: Real>(theta: &[T]) -> Vec<f64> {
    [wide(theta), vec![0.0]].concat()
}

fn exact<T: Real>(x: T) -> Exact {
    Exact::from(x.into())
}

#[track_caller]
fn meets<T: Real>(result: Result<T>, expected: Expected) {
    let result = result.unwrap();
    oracle::report(expected.usage(result.into()));
    assert!(
        expected.usage(result.into()) <= 1.0,
        "{result:?}, not {}",
        to_f64(expected.value)
    );
}

fn uniform<T: Real, const D: usize>(random: &mut Rng, spread: f64) -> [T; D] {
    from_fn(|_| T::of(spread * (2.0 * random.f64() - 1.0)))
}

/// Points at relative gaps from 1 down to an ulp.
fn neighbours<T: Real, const D: usize>(random: &mut Rng, x: [T; D]) -> Vec<[T; D]> {
    let gaps = [0.9, 0.1, 1e-3, 1e-5, 1e-9, 2.0 * T::EPSILON.into()];
    gaps.map(|gap| x.map(|x| x + x * T::of(gap * (2.0 * random.f64() - 1.0))))
        .to_vec()
}

/// Runs a generic test in both precisions, at each dimension.
macro_rules! tests {
    ($($name:ident),*) => {
        mod each_size {$(
            #[test]
            fn $name() {
                let random = &mut fastrand::Rng::with_seed(7);
                for _ in 0..10 {
                    super::$name::<f32, 1>(random);
                    super::$name::<f32, 2>(random);
                    super::$name::<f32, 35>(random);
                    super::$name::<f64, 1>(random);
                    super::$name::<f64, 3>(random);
                    super::$name::<f64, 16>(random);
                }
            }
        )*}
    };
}

tests!(
    theta_gives_reverse_kl,
    eta_gives_forward_kl,
    separable_divergences,
    hessians_and_conjugates
);

/// Equation 7.111.
fn theta_gives_reverse_kl<T: Real, const D: usize>(random: &mut Rng) {
    let a = uniform::<T, D>(random, 20.0);
    for b in neighbours(random, a) {
        let expected = Score::KlLogits.expected(&logits(&b), &logits(&a), T::PRECISION);
        meets(
            Multinoulli.divergence(&Theta::new(a), &Theta::new(b)),
            expected,
        );
    }
}

/// Equation 7.112, where η₀ is exactly 1 − Σ η.
fn eta_gives_forward_kl<T: Real, const D: usize>(random: &mut Rng) {
    let a: [T; D] = from_fn(|_| T::of((0.01 + random.f64()) * 0.5 / D as f64));
    let classes = |eta: [T; D]| {
        let last = eta.iter().fold(Exact::ONE, |rest, &p| rest - exact(p));
        eta.into_iter().map(exact).chain([last])
    };
    for b in neighbours(random, a) {
        let kl = classes(a)
            .zip(classes(b))
            .fold(Exact::ZERO, |sum, (p, q)| sum + p * (p / q).ln());
        let result = Dual(Multinoulli).divergence(&Eta::new(a), &Eta::new(b));
        meets(result, Expected::new(kl, T::PRECISION, false));
    }
}

fn separable_divergences<T: Real, const D: usize>(random: &mut Rng) {
    let logs = uniform::<T, D>(random, 30.0);
    let a = logs.map(T::exp);
    for b in neighbours(random, a) {
        let expected = |score: Score| score.expected(&wide(&a), &wide(&b), T::PRECISION);
        let (p, q) = (Theta::new(a), Theta::new(b));
        meets(
            ItakuraSaito.divergence(&p, &q),
            expected(Score::ItakuraSaito),
        );
        meets(ExtendedKl.divergence(&p, &q), expected(Score::ExtendedKl));
        let [p, q] = [a, b].map(|x| Eta::new(x.map(|x| -x)));
        meets(
            Dual(ItakuraSaito).divergence(&p, &q),
            expected(Score::ItakuraSaito),
        );
    }
    for b in neighbours(random, logs) {
        let term = |(&a, &b): (&T, &T)| {
            exact(a).exp() - exact(b).exp() * (Exact::ONE + exact(a) - exact(b))
        };
        let gap = logs
            .iter()
            .zip(&b)
            .map(term)
            .fold(Exact::ZERO, |sum, term| sum + term);
        let result = Dual(ExtendedKl).divergence(&Eta::new(logs), &Eta::new(b));
        meets(result, Expected::new(gap, T::PRECISION, false));
    }
}

fn hessians_and_conjugates<T: Real, const D: usize>(random: &mut Rng) {
    let theta = uniform::<T, D>(random, 2.0);
    let matrix = from_fn(|i| from_fn(|j| T::of(0.5f64.powi(i.abs_diff(j) as i32))));
    conjugate(Multinoulli, theta);
    conjugate(ItakuraSaito, theta.map(T::exp));
    conjugate(ExtendedKl, theta.map(T::exp));
    conjugate(Mahalanobis::new(matrix).unwrap(), theta);
}

/// F + G = θ·η, ∇G undoes ∇F, B_F(a : b) = B_G(b : a), and the Hessians are inverses.
fn conjugate<T: Real, const D: usize>(g: impl Generator<Theta<T, D>> + Copy, values: [T; D]) {
    let close = |a: T, b: T| {
        assert_relative_eq!(
            a.into(),
            b.into(),
            epsilon = T::PRECISION.pick(2e-4, 1e-12),
            max_relative = T::PRECISION.tolerance()
        )
    };
    let pair = |a: [T; D], b: [T; D]| (0..D).fold(T::ZERO, |sum, i| sum + a[i] * b[i]);
    let (theta, other) = (
        Theta::new(values),
        Theta::new(values.map(|x| x * T::of(0.7))),
    );
    let [eta, other_eta] = [theta, other].map(|x| g.theta_to_eta(&x).unwrap());
    close(
        g.potential(&theta).unwrap() + Dual(g).potential(&eta).unwrap(),
        pair(values, eta.to_array()),
    );
    close(
        g.divergence(&theta, &other).unwrap(),
        Dual(g).divergence(&other_eta, &eta).unwrap(),
    );
    let (back, f, dual) = (
        g.eta_to_theta(&eta).unwrap(),
        g.hessian(&theta).unwrap(),
        Dual(g).hessian(&eta).unwrap(),
    );
    for i in 0..D {
        close(back.to_array()[i], values[i]);
        close(
            g.metric(&theta, &other).unwrap().to_array()[i],
            pair(f[i], other.to_array()),
        );
        (0..D).for_each(|j| close(pair(f[i], dual[j]), T::from_count(usize::from(i == j))));
    }
}

/// Equations 7.110 and 7.113, where 1 − Σ η is 0 in `f32`.
#[test]
fn a_dominant_class_loses_nothing() {
    let theta = Theta::new([25.0_f32, 3.0]);
    let p = Vec::from_iter(oracle::softmax(&[25.0, 3.0, 0.0]).into_iter().map(to_f64));
    let close =
        |a: f32, b: f64| assert_relative_eq!(f64::from(a), b, epsilon = 0.0, max_relative = 1e-5);
    let eta = Trinoulli.theta_to_eta(&theta).unwrap();
    let classes: [f32; 3] = Trinoulli.eta_to_probabilities(&eta).unwrap();
    (0..3).for_each(|i| close(classes[i], p[i]));
    close(
        Trinoulli.hessian(&theta).unwrap()[0][0],
        p[0] * (p[1] + p[2]),
    );
    let dual = Dual(Trinoulli).hessian(&eta).unwrap();
    close(dual[0][1], 1.0 / p[2]);
    close(dual[1][1], 1.0 / p[2] + 1.0 / p[1]);
    close(Trinoulli.eta_to_theta(&eta).unwrap().to_array()[0], 25.0);
}

#[test]
fn a_theta_of_a_thousand_is_finite() {
    for (theta, f, ln) in [
        ([1000.0, -1000.0], 1000.0, [0.0, -2000.0, -1000.0]),
        ([-1000.0, -1000.0], 0.0, [-1000.0, -1000.0, 0.0]),
    ] {
        let theta = Theta::<f32, 2>::new(theta);
        assert_eq!(Trinoulli.potential(&theta), Ok(f));
        assert_eq!(Trinoulli.theta_to_log_probabilities(&theta), Ok(ln));
        assert_eq!(
            Trinoulli.theta_to_probabilities(&theta),
            Ok(ln.map(f32::exp))
        );
        let eta = Trinoulli.theta_to_eta(&theta).unwrap();
        assert_eq!(Trinoulli.eta_to_theta(&eta), Err(Error::OutsideDomain));
    }
    assert_eq!(
        Bernoulli.divergence(&Theta::new([1000.0]), &Theta::new([-1000.0])),
        Ok(1000.0)
    );
}

#[test]
fn counts_are_normalised_even_if_their_total_overflows() {
    let eta = Trinoulli
        .probabilities_to_eta(&[f32::MAX, f32::MAX / 2.0, f32::MAX / 2.0])
        .unwrap();
    assert_eq!(Trinoulli.eta_to_probabilities(&eta), Ok([0.5, 0.25, 0.25]));
}

#[test]
fn bad_input_names_its_cause() {
    let check = |x: f32| ItakuraSaito.potential(&Theta::new([1.0, x]));
    assert_eq!(check(0.0), Err(Error::OutsideDomain));
    assert_eq!(check(f32::NAN), Err(Error::NotANumber));
    assert_eq!(check(f32::INFINITY), Err(Error::Infinite));
    assert_eq!(
        ItakuraSaito.theta_to_eta(&Theta::new([1e-44_f32])),
        Err(Error::Unrepresentable)
    );
    assert_eq!(
        Trinoulli.eta_to_theta(&Eta::new([0.5, 0.5])),
        Err(Error::OutsideDomain)
    );
    assert_eq!(
        Bernoulli.probabilities_to_theta(&[1.0, 0.0]),
        Err(Error::OutsideDomain)
    );
    assert_eq!(
        Bernoulli.probabilities_to_theta(&[1.0, -1.0]),
        Err(Error::Negative)
    );
    for matrix in [
        [[1.0, 2.0], [2.0, 1.0]],
        [[1.0, 0.5], [0.0, 1.0]],
        [[1.0, 1.0], [1.0, 1.0]],
    ] {
        assert_eq!(Mahalanobis::new(matrix), Err(Error::NotPositiveDefinite));
    }
}

/// Itakura–Saito's F with only the required methods.
struct Plain;

impl Convex<Theta<f64, 1>> for Plain {
    fn contains(&self, x: &Theta<f64, 1>) -> bool {
        x.to_array()[0] > 0.0
    }
    fn value(&self, x: &Theta<f64, 1>) -> f64 {
        -x.to_array()[0].ln()
    }
    fn gradient(&self, x: &Theta<f64, 1>) -> Eta<f64, 1> {
        Eta::new([-1.0 / x.to_array()[0]])
    }
    fn curvature(&self, x: &Theta<f64, 1>, _: &Eta<f64, 1>, v: &Theta<f64, 1>) -> Eta<f64, 1> {
        Eta::new([v.to_array()[0] / x.to_array()[0].powi(2)])
    }
}

#[test]
fn the_default_methods_are_accurate() {
    let at = Theta::new([3.0]);
    for b in neighbours(&mut Rng::with_seed(1), [3.0]) {
        let expected = to_f64(Score::ItakuraSaito.exact(&b, &[3.0]));
        assert_relative_eq!(
            Plain.gap(&Theta::new(b), &at),
            expected,
            epsilon = 0.0,
            max_relative = 1e-11
        );
    }
    assert_relative_eq!(
        Plain.reach(&at, &Theta::new([-2.0])),
        1.5,
        max_relative = 1e-15
    );
    assert_eq!(Plain.reach(&at, &Theta::new([2.0])), f64::INFINITY);
}
