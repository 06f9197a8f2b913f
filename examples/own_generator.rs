//! A generator of your own: two independent geometric distributions, such as the retries that two
//! radio links need before a packet gets through.
//!
//! For each, θ is the logarithm of the chance of a retry, and η the mean number of retries. B_F is
//! the reverse KL.

use bregman::geometry::{
    Ball, Flat, Triangle, centroid, chernoff_point, project, right_angle_flat,
};
use bregman::{Convex, Dual, Eta, Generator, Result, Theta};

#[derive(Clone, Copy)]
struct Geometric;

/// The η of one θ.
fn mean(theta: f64) -> f64 {
    1.0 / (-theta).exp_m1()
}

/// The second derivative of F, and the reciprocal of G's.
fn variance(mean: f64) -> f64 {
    mean * (1.0 + mean)
}

/// F = −Σ ln(1 − e^θ), the log-partition function.
impl Convex<Theta<f64, 2>> for Geometric {
    fn contains(&self, x: &Theta<f64, 2>) -> bool {
        x[0] < 0.0 && x[1] < 0.0
    }

    fn value(&self, x: &Theta<f64, 2>) -> f64 {
        mean(x[0]).ln_1p() + mean(x[1]).ln_1p()
    }

    fn gradient(&self, x: &Theta<f64, 2>) -> Eta<f64, 2> {
        Eta::new(x.to_array().map(mean))
    }

    fn curvature(&self, _: &Theta<f64, 2>, means: &Eta<f64, 2>, v: &Theta<f64, 2>) -> Eta<f64, 2> {
        Eta::new([0, 1].map(|i| v[i] * variance(means[i])))
    }
}

/// G is minus the entropy.
impl Convex<Eta<f64, 2>> for Geometric {
    fn contains(&self, x: &Eta<f64, 2>) -> bool {
        x[0] > 0.0 && x[1] > 0.0
    }

    fn value(&self, x: &Eta<f64, 2>) -> f64 {
        let entropy = |mean: f64| mean.ln_1p() + mean * mean.recip().ln_1p();
        -entropy(x[0]) - entropy(x[1])
    }

    fn gradient(&self, x: &Eta<f64, 2>) -> Theta<f64, 2> {
        Theta::new(x.to_array().map(|mean| -mean.recip().ln_1p()))
    }

    fn curvature(&self, x: &Eta<f64, 2>, _: &Theta<f64, 2>, v: &Eta<f64, 2>) -> Theta<f64, 2> {
        Theta::new([0, 1].map(|i| v[i] / variance(x[i])))
    }
}

impl Generator<Theta<f64, 2>> for Geometric {}

fn show(name: &str, means: [f64; 2]) {
    println!("{name:<42} {means:.4?} retries");
}

fn main() -> Result<()> {
    let (g, means) = (Geometric, [Eta::new([0.5, 2.0]), Eta::new([3.0, 1.0])]);
    let (p, q) = (g.eta_to_theta(&means[0])?, g.eta_to_theta(&means[1])?);
    let show_theta = |name, theta: Theta<f64, 2>| show(name, theta.to_array().map(mean));
    show_theta("p", p);
    show_theta("q", q);
    println!("KL(p : q) = {:.4}", g.divergence(&q, &p)?);

    show_theta("Chernoff point", chernoff_point(&g, &p, &q)?.0);
    let fit = centroid(&Dual(g), &means, &[1.0, 1.0])?;
    show("best single fit to their mixture", fit.to_array());

    let budget = Flat::new(Theta::new([1.0, 1.0]), 2.0)?;
    let nearest = project(&Dual(g), &means[1], &[budget])?;
    show("nearest to q with 2 retries in all", nearest.to_array());
    if let Some(edge) = Ball::new(&g, p, 0.1)?.boundary(&g, &q)? {
        show_theta("0.1 nats from p, towards q", edge);
    }

    let start = g.eta_to_theta(&Eta::new([4.0, 4.0]))?;
    let r = project(&g, &start, &[right_angle_flat(&g, &p, &q)?])?;
    show_theta("r, for a right angle at q", r);
    let angles = Triangle::new(p, q, r).angles(&g)?;
    println!("angles of pqr: {:.4?} degrees", angles.map(f64::to_degrees));
    Ok(())
}
