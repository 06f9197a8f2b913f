//! The Gaussian generator against the closed forms in means and variances.

use bregman::geometry::{FisherRao, bhattacharyya, centroid, chernoff_information};
use bregman::{Convex, Coordinates, Dual, Error, Eta, Gaussian, Generator, Theta};
use fastrand::Rng;
use oracle::{Exact, to_f64};

use crate::{Real, assert_contract, exact, in_both};

in_both!(distances_match_the_closed_forms, the_dual_is_consistent);

/// Enough features for a vector and a part of another.
const N: usize = 11;
const G: Gaussian<22> = Gaussian;

type Normal = [Exact; 2];

fn of_theta<T: Real>(theta: &Theta<T, 22>) -> [Normal; N] {
    std::array::from_fn(|i| {
        let variance = -Exact::ONE / (Exact::TWO * exact(theta.values()[N + i]));
        [exact(theta.values()[i]) * variance, variance]
    })
}

fn of_eta<T: Real>(eta: &Eta<T, 22>) -> [Normal; N] {
    std::array::from_fn(|i| {
        let mean = exact(eta.values()[i]);
        [mean, exact(eta.values()[N + i]) - mean.square()]
    })
}

fn sum(p: [Normal; N], q: [Normal; N], term: impl Fn(Normal, Normal) -> Exact) -> Exact {
    (0..N).fold(Exact::ZERO, |sum, i| sum + term(p[i], q[i]))
}

fn kl([m, v]: Normal, [n, w]: Normal) -> Exact {
    ((v + (m - n).square()) / w - Exact::ONE - (v / w).ln()) / Exact::TWO
}

/// −ln ∫ p^(1−α) q^α.
fn skewed([m, v]: Normal, [n, w]: Normal, alpha: Exact) -> Exact {
    let rest = Exact::ONE - alpha;
    let mixed = alpha * v + rest * w;
    (alpha * rest * (m - n).square() / mixed + (mixed / w).ln() - alpha * (v / w).ln()) / Exact::TWO
}

fn squared_length([m, v]: Normal, [n, w]: Normal) -> Exact {
    let (s, t) = (v.sqrt(), w.sqrt());
    let cosh =
        Exact::ONE + ((m - n).square() / Exact::TWO + (s - t).square()) / (Exact::TWO * s * t);
    Exact::TWO * (cosh + (cosh.square() - Exact::ONE).sqrt()).ln().square()
}

/// Two points `gap` deviations apart, whose means are up to `offset` deviations from 0.
fn pair<T: Real>(rng: &mut Rng, gap: f64, offset: f64) -> [Theta<T, 22>; 2] {
    let mut signed = || 2.0 * rng.f64() - 1.0;
    let deviations: [f64; N] = std::array::from_fn(|_| (9.0 * signed()).exp());
    let means = deviations.map(|s| s * offset * signed());
    [(); 2].map(|()| {
        let means: [T; N] =
            std::array::from_fn(|i| T::of(means[i] + gap * signed() * deviations[i]));
        let variances = deviations.map(|s| T::of(s * s * (gap * signed()).exp()));
        G.normal_to_theta(&means, &variances).unwrap()
    })
}

fn distances_match_the_closed_forms<T: Real>() {
    let rng = &mut Rng::with_seed(1);
    let ulp: f64 = T::EPSILON.into();
    for gap in [20.0, 1.0, 1e-2, 1e-4, 8.0 * ulp] {
        for offset in [0.0, 3.0, 1e4] {
            let [a, b] = pair::<T>(rng, gap, offset);
            let (p, q, input) = (of_theta(&a), of_theta(&b), (gap, offset));
            assert_contract(G.divergence(&b, &a).unwrap(), sum(p, q, kl), false, input);
            let length = sum(p, q, squared_length).sqrt();
            assert_contract(G.fisher_rao(&a, &b).unwrap(), length, false, input);
            assert_eq!(G.divergence(&a, &a), Ok(T::ZERO));
            assert_eq!(G.fisher_rao(&a, &a), Ok(T::ZERO));

            let at = |alpha: f64| sum(p, q, |p, q| skewed(p, q, alpha.into()));
            assert_contract(bhattacharyya(&G, &a, &b).unwrap(), at(0.5), false, input);
            let most = at(crate::maximum(at));
            assert_contract(
                chernoff_information(&G, &a, &b).unwrap(),
                most,
                false,
                input,
            );
        }
    }
}

fn the_dual_is_consistent<T: Real>() {
    let rng = &mut Rng::with_seed(2);
    for gap in [2.0, 1e-2, 1e-5] {
        let [a, b] = pair::<T>(rng, gap, 3.0);
        let [x, y] = [a, b].map(|theta| G.theta_to_eta(&theta).unwrap());
        let forward = sum(of_eta(&x), of_eta(&y), kl);
        assert_contract(Dual(G).divergence(&x, &y).unwrap(), forward, false, gap);

        let near = |got: T, want: f64| {
            let bound = 300.0 * T::PRECISION.tolerance() * want.abs();
            assert!((got.into() - want).abs() <= bound, "{got:?} for {want:e}");
        };
        let pairing = |u: &[T], v: &[T]| u.iter().zip(v).fold(T::ZERO, |s, (&u, &v)| s + u * v);
        let step = |from: &[T], to: &[T]| std::array::from_fn::<T, 22, _>(|i| to[i] - from[i]);

        // F + G = θ·η, and the two Hessians are inverses.
        let both = G.potential(&a).unwrap() + Dual(G).potential(&x).unwrap();
        near(both, pairing(a.values(), x.values()).into());
        let v = Theta::new(step(a.values(), b.values()));
        let lowered = G.metric(&a, &v).unwrap();
        let raised = Dual(G).metric(&x, &lowered).unwrap();
        let square = pairing(v.values(), lowered.values()).into();
        near(pairing(raised.values(), lowered.values()), square);

        // Δθ·Δη is KL both ways.
        let both_ways = |p, q| to_f64(sum(p, q, kl) + sum(q, p, kl));
        let change = G.gradient_change(&a, &x, &b);
        let want = both_ways(of_theta(&a), of_theta(&b));
        near(pairing(v.values(), change.values()), want);
        let (w, change) = (step(x.values(), y.values()), G.gradient_change(&x, &a, &y));
        near(
            pairing(&w, change.values()),
            both_ways(of_eta(&x), of_eta(&y)),
        );
    }
}

#[test]
fn a_ray_ends_where_a_variance_does() {
    let g = Gaussian::<2>;
    let reach = |v| g.reach(&Eta::new([1.0, 5.0]), &Eta::new(v));
    // The variances are 4 − t², 4 + 3t − t², 4 − 3t − t², 4 − t and 4 + t.
    let rays = [[1.0, 2.0], [1.0, 5.0], [1.0, -1.0], [0.0, -1.0], [0.0, 1.0]];
    assert_eq!(rays.map(reach), [2.0, 4.0, 1.0, 4.0, f64::INFINITY]);
    assert_eq!(reach([0.0, 0.0]), f64::INFINITY);
    assert_eq!(
        g.reach(&Theta::new([1.0, -2.0]), &Theta::new([9.0, 0.5])),
        4.0
    );
}

#[test]
fn the_dual_centroid_matches_the_moments_of_a_mixture() {
    let g = Gaussian::<2>;
    let moments = |mean: f64| g.theta_to_eta(&g.normal_to_theta(&[mean], &[1.0])?);
    let parts = [moments(-1.0).unwrap(), moments(1.0).unwrap()];
    let fit = centroid(&Dual(g), &parts, &[1.0, 1.0]).and_then(|eta| g.eta_to_theta(&eta));
    assert_eq!(g.theta_to_normal(&fit.unwrap()), Ok(([0.0], [2.0])));
}

#[test]
fn bad_parameters_are_named() {
    let g = Gaussian::<2>;
    let error = |mean: f32, variance| g.normal_to_theta(&[mean], &[variance]).unwrap_err();
    assert_eq!(error(f32::NAN, 1.0), Error::NotANumber);
    assert_eq!(error(0.0, f32::INFINITY), Error::Infinite);
    assert_eq!(error(0.0, 0.0), Error::OutsideDomain);
    assert_eq!(error(0.0, -1.0), Error::OutsideDomain);
    assert_eq!(error(1e30, 1e-30), Error::Unrepresentable);
    let outside = Theta::new([1.0_f32, 0.0]);
    assert_eq!(
        g.theta_to_normal::<_, 1>(&outside),
        Err(Error::OutsideDomain)
    );
    assert_eq!(
        g.check_eta(&Eta::new([2.0_f32, 4.0])),
        Err(Error::OutsideDomain)
    );
}
