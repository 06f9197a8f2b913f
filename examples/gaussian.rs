//! A generator of your own: the univariate Gaussians, as an exponential family.
//!
//! θ = (μ/σ², −1/2σ²), η = (E x, E x²), and B_F is the reverse KL.

use bregman::geometry::{
    Ball, Flat, Triangle, centroid, chernoff_point, project, right_angle_flat,
};
use bregman::{Convex, Dual, Eta, Generator, Result, Theta};

#[derive(Clone, Copy)]
struct Gaussian;

fn theta(mean: f64, variance: f64) -> Theta<f64, 2> {
    Theta::new([mean / variance, -0.5 / variance])
}

fn of_theta(theta: &Theta<f64, 2>) -> (f64, f64) {
    let [a, b] = theta.to_array();
    (-0.5 * a / b, -0.5 / b)
}

fn of_eta(eta: &Eta<f64, 2>) -> (f64, f64) {
    let [mean, square] = eta.to_array();
    (mean, square - mean * mean)
}

/// F is the log-partition function, up to a constant.
impl Convex<Theta<f64, 2>> for Gaussian {
    fn contains(&self, x: &Theta<f64, 2>) -> bool {
        x.to_array()[1] < 0.0
    }

    fn value(&self, x: &Theta<f64, 2>) -> f64 {
        let (mean, variance) = of_theta(x);
        0.5 * (mean * mean / variance + variance.ln())
    }

    fn gradient(&self, x: &Theta<f64, 2>) -> Eta<f64, 2> {
        let (mean, variance) = of_theta(x);
        Eta::new([mean, mean * mean + variance])
    }

    /// The covariance of (x, x²).
    fn curvature(&self, x: &Theta<f64, 2>, _: &Eta<f64, 2>, v: &Theta<f64, 2>) -> Eta<f64, 2> {
        let ((mean, variance), [a, b]) = (of_theta(x), v.to_array());
        let first = variance * (a + 2.0 * mean * b);
        Eta::new([first, 2.0 * (mean * first + variance * variance * b)])
    }
}

/// G is minus the entropy, up to the same constant.
impl Convex<Eta<f64, 2>> for Gaussian {
    fn contains(&self, x: &Eta<f64, 2>) -> bool {
        of_eta(x).1 > 0.0
    }

    fn value(&self, x: &Eta<f64, 2>) -> f64 {
        -0.5 * (1.0 + of_eta(x).1.ln())
    }

    fn gradient(&self, x: &Eta<f64, 2>) -> Theta<f64, 2> {
        let (mean, variance) = of_eta(x);
        theta(mean, variance)
    }

    fn curvature(&self, x: &Eta<f64, 2>, _: &Theta<f64, 2>, v: &Eta<f64, 2>) -> Theta<f64, 2> {
        let ((mean, variance), [a, b]) = (of_eta(x), v.to_array());
        let second = 0.5 * (b - 2.0 * mean * a) / (variance * variance);
        Theta::new([a / variance - 2.0 * mean * second, second])
    }
}

impl Generator<Theta<f64, 2>> for Gaussian {}

fn show(name: &str, (mean, variance): (f64, f64)) {
    println!("{name:<42} N({mean:.4}, {variance:.4})");
}

fn main() -> Result<()> {
    let (g, p, q) = (Gaussian, theta(0.0, 1.0), theta(2.0, 0.5));
    let moments = [g.theta_to_eta(&p)?, g.theta_to_eta(&q)?];
    show("p", of_theta(&p));
    show("q", of_theta(&q));
    println!("KL(p : q) = {:.4}", g.divergence(&q, &p)?);

    show("Chernoff point", of_theta(&chernoff_point(&g, &p, &q)?.0));
    show(
        "best single fit to their mixture",
        of_eta(&centroid(&Dual(g), &moments, &[1.0, 1.0])?),
    );

    let power = Flat::new(Theta::new([0.0, 1.0]), 1.0)?;
    show(
        "nearest to q with E x² = 1",
        of_eta(&project(&Dual(g), &moments[1], &[power])?),
    );
    if let Some(edge) = Ball::new(&g, p, 0.1)?.boundary(&g, &q)? {
        show("0.1 nats from p, towards q", of_theta(&edge));
    }

    let r = project(&g, &theta(0.5, 2.0), &[right_angle_flat(&g, &p, &q)?])?;
    show("r, for a right angle at q", of_theta(&r));
    println!(
        "angles of pqr: {:.4?} degrees",
        Triangle::new(p, q, r).angles(&g)?.map(f64::to_degrees)
    );
    Ok(())
}
