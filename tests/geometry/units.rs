//! Scaling an Itakura–Saito problem scales its solution.

use std::array::from_fn;

use approx::assert_relative_eq;
use bregman::geometry::*;
use bregman::*;

/// Each solver's answer to the problem in units of `unit`, in the original units.
fn answers<const D: usize>(p: [f32; D], q: [f32; D], unit: f32) -> Vec<Result<[f32; D]>> {
    let (g, total) = (ItakuraSaito, q.iter().sum::<f32>() * unit);
    let [p, q] = [p, q].map(|x| Theta::new(x.map(|x| x * unit)));
    let answers = [
        two_right_angles(&g, &p, &q),
        both_pythagoras(&g, &p, &q),
        chernoff_point(&g, &p, &q).map(|(x, _)| x),
        project(&g, &p, &[Flat::new(Eta::new([1.0; D]), total).unwrap()]),
        project(&g, &p, &[right_angle_flat(&g, &p, &q).unwrap()]),
        project(&g, &p, &[bisector(&g, &p, &q).unwrap()]),
        Ball::new(&g, p, 0.5)
            .unwrap()
            .boundary(&g, &q)
            .map(Option::unwrap),
        Triangle::new(p, q, Theta::new([unit; D]))
            .angles(&g)
            .map(|angles| Theta::new([angles[0] * unit; D])),
    ];
    answers
        .map(|answer| answer.map(|x| x.to_array().map(|x| x / unit)))
        .to_vec()
}

fn scales<const D: usize>(decades: f32) {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let [p, q]: [[f32; D]; 2] =
            from_fn(|_| from_fn(|_| 10f32.powf(decades * (2.0 * random.f32() - 1.0))));
        // A power of two near 1e±12 leaves the problem exactly the same.
        for unit in [2f32.powi(-40), 2f32.powi(40)] {
            for (i, (scaled, plain)) in answers(p, q, unit)
                .into_iter()
                .zip(answers(p, q, 1.0))
                .enumerate()
            {
                assert_eq!(
                    scaled.err(),
                    plain.err(),
                    "solver {i} on {p:?} {q:?} {unit}"
                );
                if let (Ok(scaled), Ok(plain)) = (scaled, plain) {
                    assert_relative_eq!(scaled[..], plain[..], epsilon = 0.0, max_relative = 1e-3);
                }
            }
        }
    }
}

#[test]
fn in_the_plane() {
    scales::<2>(3.0);
}

#[test]
fn in_three_dimensions() {
    scales::<3>(3.0);
}
