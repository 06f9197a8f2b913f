//! Potentials, divergences, conversions and normals.

use std::array::from_fn;

use bregman::geometry::right_angle_flat;
use bregman::*;
use fastrand::Rng;
use oracle::{Exact, Expected, Score, to_f64};

use crate::model::{Real, exact, logits, partner, point, problems, total};

/// On each side of the ordinary points' border, and out to where differences overflow in `f32`.
const SPREADS: [f64; 8] = [1.0, 6.0, 16.0, 26.0, 90.0, 1e3, 1e20, 3e38];

#[track_caller]
fn meets<T: Real>(result: T, expected: Expected, input: impl std::fmt::Debug) {
    let usage = expected.usage(result.into());
    oracle::report(usage);
    assert!(
        usage <= 1.0,
        "{input:?}: {result:?}, not {}",
        to_f64(expected.value)
    );
}

fn near<T: Real>(value: Exact) -> Expected {
    Expected::new(value, T::PRECISION, false)
}

fn reverse_kl<T: Real, const D: usize>(a: [T; D], b: [T; D]) {
    let expected = Score::KlLogits.expected(&logits(&b), &logits(&a), T::PRECISION);
    let result = Multinoulli.divergence(&a.into(), &Theta::new(b));
    meets(result.unwrap(), expected, (a, b));
}

fn on_theta<T: Real, const D: usize, const N: usize>()
where
    Multinoulli<D>: Classes<N>,
{
    let (g, random) = (Multinoulli::<D>, &mut Rng::with_seed(1));
    for (spread, _) in SPREADS
        .into_iter()
        .flat_map(|x| (0..problems()).map(move |i| (x, i)))
    {
        let a: [T; D] = point(random, spread);
        let b = partner(random, a, spread).map(|x| x.min(T::MAX).max(-T::MAX));
        reverse_kl(a, b);

        let (theta, logs) = (Theta::new(a), oracle::log_softmax(&logits(&a)));
        let classes = oracle::softmax(&logits(&a));
        let found = [
            g.theta_to_probabilities(&theta),
            g.theta_to_log_probabilities(&theta),
        ];
        let [probabilities, logarithms] = found.map(Result::unwrap);
        for i in 0..N {
            meets(probabilities[i], near::<T>(classes[i]), a);
            meets(logarithms[i], near::<T>(logs[i]), a);
        }
        meets(g.potential(&theta).unwrap(), near::<T>(-logs[D]), a);

        // An entry is as good as the greatest of its terms.
        let Ok(flat) = right_angle_flat(&g, &b.into(), &theta) else {
            assert!(spread > 30.0 || a == b, "{a:?} {b:?}");
            continue;
        };
        let v = |i: usize| {
            if i < D {
                exact(b[i]) - exact(a[i])
            } else {
                Exact::ZERO
            }
        };
        for i in (0..D).filter(|_| spread < 30.0) {
            let terms = Vec::from_iter((0..N).map(|j| classes[i] * classes[j] * (v(i) - v(j))));
            let mut expected = near::<T>(total(terms.iter().map(|term| term.abs())));
            expected.value = total(terms);
            meets(flat.normal()[i], expected, (a, b));
        }
    }
}

fn on_eta<T: Real, const D: usize, const N: usize>()
where
    Multinoulli<D>: Classes<N>,
{
    let (g, random) = (Multinoulli::<D>, &mut Rng::with_seed(2));
    let classes = |eta: Eta<T, D>| {
        let last = Exact::ONE - total(eta.into_iter().map(exact));
        Vec::from_iter(eta.into_iter().map(exact).chain([last]))
    };
    for spread in [1.0, 6.0, 13.0, 30.0]
        .into_iter()
        .cycle()
        .take(4 * problems())
    {
        let theta: [T; D] = point(random, spread);
        let ends = [theta, partner(random, theta, spread)];
        let [a, b] = ends.map(|x| Eta::new(g.theta_to_eta(&Theta::new(x)).unwrap().to_array()));
        let Ok(divergence) = Dual(g).divergence(&a, &b) else {
            assert!(a.last() <= T::ZERO || b.last() <= T::ZERO);
            continue;
        };
        let (p, q) = (classes(a), classes(b));
        let kl = total((0..N).map(|i| p[i] * (p[i] / q[i]).ln()));
        meets(divergence, Expected::new(kl, T::PRECISION, true), (a, b));
        let negative_entropy = total(p.iter().map(|&p| p * p.ln()));
        meets(
            Dual(g).potential(&a).unwrap(),
            near::<T>(negative_entropy),
            a,
        );
        // The rounding of η₀ is an absolute error in θ.
        let found: Theta<T, D> = g.eta_to_theta(&a).unwrap();
        for i in 0..D {
            let mut expected = near::<T>((p[i] / p[D]).ln());
            expected.allowed += T::EPSILON.into();
            meets(found[i], expected, a);
        }
    }
}

fn on_powers<T: Real>() {
    let random = &mut Rng::with_seed(3);
    for spread in [1.0, 21.0, 24.0, 80.0]
        .into_iter()
        .cycle()
        .take(4 * problems())
    {
        let logs: [T; 2] = point(random, spread);
        let [a, b] = [
            logs,
            partner(random, logs, spread).map(|x| x.min(T::of(85.0)).max(T::of(-85.0))),
        ]
        .map(|x| x.map(|x| T::of(x.into().exp())));
        let expected = Score::ItakuraSaito.expected(&a.map(T::into), &b.map(T::into), T::PRECISION);
        meets(
            ItakuraSaito.divergence(&Theta::new(a), &b.into()).unwrap(),
            expected,
            (a, b),
        );
        let [x, y] = [a, b].map(|x| Eta::new(x.map(|x| -x)));
        meets(
            Dual(ItakuraSaito).divergence(&x, &y).unwrap(),
            expected,
            (a, b),
        );
        let mut expected = near::<T>(total(a.map(|x| exact(x).ln().abs())));
        expected.value = -total(a.map(|x| exact(x).ln()));
        meets(ItakuraSaito.potential(&Theta::new(a)).unwrap(), expected, a);
    }
}

#[test]
fn the_multinoulli_on_theta() {
    on_theta::<f32, 1, 2>();
    on_theta::<f32, 2, 3>();
    on_theta::<f64, 2, 3>();
    on_theta::<f32, 3, 4>();
}

#[test]
fn the_multinoulli_on_eta() {
    on_eta::<f32, 1, 2>();
    on_eta::<f32, 2, 3>();
    on_eta::<f64, 2, 3>();
    on_eta::<f32, 3, 4>();
}

#[test]
fn itakura_saito_on_two_bins() {
    on_powers::<f32>();
    on_powers::<f64>();
}

/// A class that is rare at b and less so at a has a large deviation beside a small divergence. The quick
/// pass takes deviations up to 16, and the careful one has formulas that change at 4 and at a result of ½.
#[test]
fn a_rare_class_that_grows() {
    fn sweep<T: Real>() {
        let random = &mut Rng::with_seed(4);
        for deviation in [3.9, 15.9, 16.0, 16.1, 30.0, 80.0, 500.0]
            .into_iter()
            .cycle()
            .take(7 * problems())
        {
            let (other, rare) = (
                4.0 * random.f64() - 2.0,
                -deviation - 7.0 * random.f64() + 1.0,
            );
            let [a, b] = [rare + deviation, rare]
                .map(|first| from_fn::<T, 2, _>(|i| T::of([first, other][i])));
            reverse_kl(a, b);
        }
        // A probability that underflows, times a huge fall.
        reverse_kl([T::of(-3e38), T::ONE], [T::of(-95.0), T::ONE]);
    }
    sweep::<f32>();
    sweep::<f64>();
}
