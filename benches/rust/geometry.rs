//! The solvers on const-generic points. The inputs are those of `benches/c/geometry.c`.

use std::array::from_fn;
use std::hint::black_box;

use bregman::geometry::*;
use bregman::{Eta, Float, Generator, ItakuraSaito, Multinoulli, Theta};

use crate::measure;

fn rows<T: Float, const D: usize, const BANDS: usize>(
    g: impl Generator<Theta<T, D>>,
    input: &str,
    least: f64,
) {
    let [p, q] = [41, 19].map(|step| {
        Theta::new(from_fn(|i| {
            T::of(((i + 1) * step % 64) as f64 / 16.0 + least)
        }))
    });
    let flats: [_; BANDS] = from_fn(|k| {
        let band: [T; D] = from_fn(|i| T::from_count(usize::from(i * BANDS / D == k)));
        let total = (0..D).fold(T::ZERO, |total, i| total + band[i] * q.to_array()[i]);
        Flat::new(Eta::new(band), total).unwrap()
    });
    let ball = Ball::new(&g, p, T::of(0.125)).unwrap();
    macro_rules! row {
        ($name:literal, |$p:ident, $q:pat_param| $call:expr) => {
            let name = format!("{}_{}", $name, std::any::type_name::<T>());
            measure(&name, input, D, "bregman, const", || {
                let ($p, $q) = black_box((&p, &q));
                $call.unwrap()
            });
        };
    }
    row!("divergence", |p, q| g.divergence(p, q));
    row!("theta_to_eta", |p, _| g.theta_to_eta(p));
    row!("right_angle_flat", |p, q| right_angle_flat(&g, p, q));
    row!("bisector", |p, q| bisector(&g, p, q));
    row!("chernoff_information", |p, q| chernoff_information(
        &g, p, q
    ));
    row!("ball_boundary", |_p, q| ball.boundary(&g, q));
    row!("project", |p, _| project(&g, p, &flats));
    if input == "multinoulli" {
        row!("both_pythagoras", |p, q| both_pythagoras(&g, q, p));
    }
    if D <= 16 {
        row!("two_right_angles", |p, q| two_right_angles(&g, p, q));
    }
}

pub fn run() {
    rows::<f32, 2, 1>(Multinoulli, "multinoulli", -2.0);
    rows::<f32, 11, 4>(Multinoulli, "multinoulli", -2.0);
    rows::<f64, 11, 4>(Multinoulli, "multinoulli", -2.0);
    rows::<f32, 2, 1>(ItakuraSaito, "Itakura-Saito", 0.5);
    rows::<f32, 257, 4>(ItakuraSaito, "Itakura-Saito", 0.5);
}
