//! Values from mpmath, and from closed forms.

use std::array::from_fn;
use std::f64::consts::PI;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use bregman::geometry::*;
use bregman::*;
use oracle::{Score, to_f64};
use serde_json::Value;

fn numbers<const N: usize>(value: &Value) -> [f64; N] {
    from_fn(|i| value[i].as_f64().unwrap())
}

#[track_caller]
fn agree<const N: usize>(got: impl Into<[f64; N]>, want: impl Into<[f64; N]>) {
    assert_abs_diff_eq!(got.into()[..], want.into()[..], epsilon = 1e-12);
}

fn triangle(g: &impl Generator<Theta<f64, 2>>, case: &Value) {
    let vertices @ [p, q, r] = ["p", "q", "r"].map(|name| Theta::new(numbers(&case[name])));
    for bits in 0..8 {
        let edges = from_fn(|i| [Connection::Primal, Connection::Dual][bits >> i & 1]);
        let (triangle, angles) = (
            Triangle { vertices, edges },
            numbers::<3>(&case["angles_by_edges"][bits]),
        );
        agree(triangle.angles(g).unwrap(), angles);
        agree(
            [triangle.angle_excess(g).unwrap()],
            [angles.iter().sum::<f64>() - PI],
        );
    }
    let flat = right_angle_flat(g, &p, &q).unwrap();
    agree(*flat.normal(), numbers::<2>(&case["flat_at_q"]["normal"]));
    agree(
        [flat.offset()],
        [case["flat_at_q"]["offset"].as_f64().unwrap()],
    );
    match case["id"].as_str().unwrap().split('-').next().unwrap() {
        "one" => assert!(flat.contains(&r) && !flat.contains(&p)),
        "two" => agree::<2>(two_right_angles(g, &p, &q).unwrap(), r),
        "both" => agree::<2>(both_pythagoras(g, &p, &q).unwrap(), r),
        _ => {
            let nearby = Geodesic::new(g, p, q).unwrap().point(g, 1.03).unwrap();
            let found = three_right_angles(g, &p, &nearby).unwrap();
            agree::<2>(found.0, q);
            agree::<2>(found.1, r);
        }
    }
}

#[test]
fn triangles() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("triangles.json")).unwrap() {
        match case["manifold"].as_str().unwrap() {
            "multinoulli" => triangle(&Trinoulli, &case),
            _ => triangle(&ItakuraSaito, &case),
        }
    }
}

#[test]
fn distances_between_two_distributions() {
    let [a, b] =
        [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]].map(|p| Trinoulli.probabilities_to_theta(&p).unwrap());
    agree(
        [chernoff_information(&Trinoulli, &a, &b).unwrap()],
        [0.28193337292477434],
    );
    agree(
        [Trinoulli.fisher_rao(&a, &b).unwrap()],
        [1.4318908106379617],
    );
    agree(
        [Trinoulli.divergence(&b, &a).unwrap()],
        [1.1018681357942808],
    );
    let overlap = 0.07f64.sqrt() + 2.0 * 0.06f64.sqrt();
    agree(
        [bhattacharyya(&Trinoulli, &a, &b).unwrap()],
        [-overlap.ln()],
    );
    let spectra = [[1.0, 2.0], [3f64.exp(), 2.0 / 4f64.exp()]].map(Theta::new);
    agree(
        [ItakuraSaito.fisher_rao(&spectra[0], &spectra[1]).unwrap()],
        [5.0],
    );
}

/// To first order, these are ⅛, ⅛ and 1 times the squared length of the chord.
#[test]
fn distances_an_ulp_apart() {
    let (a, b) = (Theta::new([3.0_f32]), Theta::new([3f32.next_up()]));
    let square = 2f32.powi(-44) / (2.0 + 2.0 * 3f32.cosh());
    let close = |got: Result<f32>, want| {
        assert_relative_eq!(got.unwrap(), want, epsilon = 0.0, max_relative = 1e-4)
    };
    close(bhattacharyya(&Bernoulli, &a, &b), square / 8.0);
    close(chernoff_information(&Bernoulli, &a, &b), square / 8.0);
    close(Bernoulli.fisher_rao(&a, &b), square.sqrt());
    assert_eq!(
        chernoff_point(&Bernoulli, &a, &b),
        Err(Error::Unrepresentable)
    );
}

/// The flat's normal is computed apart from the metric, on the vector lanes.
#[test]
fn a_long_right_angle_flat() {
    let mut random = fastrand::Rng::with_seed(2);
    let [p, q]: [[f32; 257]; 2] = from_fn(|_| from_fn(|_| 20.0 * random.f32() - 10.0));
    let weights = q.map(|q| f64::from(q).exp());
    let total = 1.0 + weights.iter().sum::<f64>();
    let v = |i: usize| f64::from(p[i]) - f64::from(q[i]);
    let mean = (0..257).map(|i| weights[i] / total * v(i)).sum::<f64>();
    let flat = right_angle_flat(&Multinoulli, &Theta::new(p), &Theta::new(q)).unwrap();
    for (i, entry) in flat.normal().to_array().into_iter().enumerate() {
        assert_abs_diff_eq!(
            f64::from(entry) * total / weights[i],
            v(i) - mean,
            epsilon = 1e-5
        );
    }
}

#[test]
fn angles_near_zero_and_pi() {
    let vector = |v| Tangent::new(&ItakuraSaito, &Theta::new([1.0, 2.0]), &Theta::new(v)).unwrap();
    let angle = |v| vector([1.0, 0.0]).angle(&vector(v)).unwrap();
    assert_relative_eq!(
        angle([1.0, 2e-12]),
        1e-12,
        epsilon = 0.0,
        max_relative = 1e-14
    );
    assert_abs_diff_eq!(angle([-1.0, 2e-12]), PI - 1e-12, epsilon = 1e-15);
}

#[test]
fn a_loaded_die() {
    let faces = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    let die = [0.0544, 0.0788, 0.1142, 0.1654, 0.2398, 0.3475];
    let redundant = [faces, [1.0; 6], faces.map(|x| 0.1 * x + 3.0)];
    for found in [
        Multinoulli::<5>.maximum_entropy(&[faces], &[4.5]),
        Multinoulli::<5>.maximum_entropy(&redundant, &[4.5, 1.0, 3.45]),
    ] {
        assert_abs_diff_eq!(found.unwrap()[..], die[..], epsilon = 5e-5);
    }
    assert_eq!(
        Multinoulli::<5>.maximum_entropy(&[faces], &[6.5]),
        Err(Error::Infeasible)
    );
}

/// Under extended KL each band is scaled. Under Itakura–Saito 1/θ shifts by one amount a band.
#[test]
fn a_spectrum_with_given_band_powers() {
    let mut random = fastrand::Rng::with_seed(3);
    let y: [f32; 257] = from_fn(|_| 10f32.powf(3.0 * random.f32()));
    let band = |bin: usize| (bin / 32).min(7);
    let power = |x: &[f32; 257], k| {
        (0..257)
            .filter(|&i| k == 8 || band(i) == k)
            .map(|i| x[i])
            .sum::<f32>()
    };
    let mut powers: [f32; 9] = from_fn(|k| power(&y, k) * 3f32.powi(k as i32 - 4));
    powers[8] = powers[..8].iter().sum();
    let flats: [_; 9] = from_fn(|k| {
        Flat::new(
            Eta::new(from_fn(|i| f32::from(k == 8 || band(i) == k))),
            powers[k],
        )
        .unwrap()
    });
    let scaled = project(&ExtendedKl, &Theta::new(y), &flats)
        .unwrap()
        .to_array();
    let shifted = project(&ItakuraSaito, &Theta::new(y), &flats)
        .unwrap()
        .to_array();
    for i in 0..257 {
        let (k, first) = (band(i), 32 * band(i));
        assert_relative_eq!(
            scaled[i],
            y[i] * 3f32.powi(k as i32 - 4),
            max_relative = 1e-4
        );
        assert_relative_eq!(power(&shifted, k), powers[k], max_relative = 1e-4);
        assert_abs_diff_eq!(
            1.0 / shifted[i] - 1.0 / y[i],
            1.0 / shifted[first] - 1.0 / y[first],
            epsilon = 1e-5
        );
    }
}

/// Fixing one log-odds keeps the other class's probability, even beyond the range of η.
#[test]
fn a_projection_that_fixes_one_coordinate() {
    for fixed in [0.0_f32, -500.0] {
        let flat = Flat::new(Eta::new([0.0, 1.0]), fixed).unwrap();
        let x = project(&Trinoulli, &Theta::new([0.5, 2.0]), &[flat]).unwrap();
        let first = Trinoulli.theta_to_eta(&x).unwrap().to_array()[0];
        assert_relative_eq!(
            first,
            0.5f32.exp() / (1.0 + 0.5f32.exp() + 2f32.exp()),
            max_relative = 1e-4
        );
        assert_relative_eq!(x.to_array()[1], fixed, max_relative = 1e-4);
    }
}

#[test]
fn a_line_is_cut_by_the_domain() {
    let (g, flat) = (
        ItakuraSaito,
        Flat::new(Eta::new([1.0, 2.0]), 4.0_f64).unwrap(),
    );
    let meeting = Intersection::new(&g, &[flat, flat], &Theta::new([100.0, 1e-3])).unwrap();
    assert!(meeting.dimension() == 1 && flat.contains(meeting.point()));
    let line = meeting.line(&g).unwrap();
    let mut ends = line
        .range(&g)
        .map(|t| line.point(&g, t * (1.0 - 1e-14)).unwrap().to_array());
    ends.sort_by(|a: &[f64; 2], b| a[0].total_cmp(&b[0]));
    agree(ends[0], [0.0, 2.0]);
    agree(ends[1], [4.0, 0.0]);
    let line = Geodesic::new(
        &Dual(Trinoulli),
        Eta::new([0.25, 0.25]),
        Eta::new([0.5, 0.25]),
    )
    .unwrap();
    assert_eq!(line.range(&Dual(Trinoulli)), [-1.0, 2.0]);
}

/// KL(x : c) is at most −ln c at a vertex.
#[test]
fn a_ray_may_never_leave_a_ball() {
    let g = Dual(Bernoulli);
    let boundary = |radius| {
        Ball::new(&g, Eta::new([0.5]), radius)
            .unwrap()
            .boundary(&g, &Eta::new([0.6]))
            .unwrap()
    };
    assert_eq!(boundary(0.7), None);
    agree(
        boundary(0.9 * 1.8f64.ln() + 0.1 * 0.2f64.ln()).unwrap(),
        [0.9],
    );
}

/// The true bound lies within a few ulps of each result.
#[test]
fn bernoulli_bounds() {
    let means = [
        0.0, 1e-30, 1e-7, 1e-3, 0.1, 0.5, 0.9, 0.999, 0.9999999, 1.0_f32,
    ];
    for (p, radius) in means
        .into_iter()
        .flat_map(|p| (-40..4).map(move |e| (p, 3f32.powi(e))))
    {
        let (wide_p, wide_radius) = (f64::from(p), f64::from(radius));
        let single = [
            bernoulli_lower_bound(p, radius),
            bernoulli_upper_bound(p, radius),
        ]
        .map(|q| f64::from(q.unwrap()));
        let double = [
            bernoulli_lower_bound(wide_p, wide_radius),
            bernoulli_upper_bound(wide_p, wide_radius),
        ]
        .map(Result::unwrap);
        for ([lower, upper], ulp, tiny) in [
            (single, f64::from(f32::EPSILON), 1e-37),
            (double, f64::EPSILON, 1e-307),
        ] {
            let cost = |q: f64| to_f64(Score::BernoulliKl.exact(&[wide_p], &[q]));
            let slack = 4.0 * ulp * (1.0 + (wide_p / lower.max(tiny)).ln().max(0.0));
            let (below, above) = (lower * (1.0 - slack) - tiny, upper * (1.0 + 4.0 * ulp));
            let inner = [
                (lower * (1.0 + slack) + tiny).min(wide_p),
                (upper * (1.0 - 4.0 * ulp)).max(wide_p),
            ];
            assert!(
                below <= 0.0 || cost(below) >= wide_radius,
                "{p} {radius} {lower}"
            );
            assert!(
                above >= 1.0 || cost(above) >= wide_radius,
                "{p} {radius} {upper}"
            );
            assert!(
                inner.iter().all(|&q| cost(q) <= wide_radius),
                "{p} {radius} {lower} {upper}"
            );
        }
    }
    assert_eq!(
        [
            bernoulli_lower_bound(0.3, f32::INFINITY),
            bernoulli_upper_bound(0.3, f32::INFINITY)
        ],
        [Ok(0.0), Ok(1.0)]
    );
    assert_eq!(
        [
            bernoulli_lower_bound(0.3, 0.0),
            bernoulli_upper_bound(0.3, 0.0)
        ],
        [Ok(0.3); 2]
    );
}

/// Newton's second step sends the third class to e⁻¹⁷², and the solution needs it.
#[test]
fn a_projection_revives_a_class_that_underflowed() {
    let prior = Multinoulli.theta_to_eta(&Theta::new([-0.547391_f32, -5.5171294, -2.4845996]));
    let flats = [
        ([0.6711374, 0.32188714, 0.82975554], 0.2770672),
        ([0.09869998, 0.49843627, 0.9683792], 0.4290157),
    ]
    .map(|(normal, offset)| Flat::new(Theta::new(normal), offset).unwrap());
    let found = project(&Dual(Multinoulli), &prior.unwrap(), &flats).unwrap();
    assert!(flats.iter().all(|flat| flat.contains(&found)));
}
