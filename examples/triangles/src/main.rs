//! Draws ∇-triangles with one, two and three right angles, each in θ and in η.
//!
//! `cargo run -p triangles -- docs/figures` redraws the manual's figures.

use std::path::PathBuf;

use bregman::geometry::{
    Geodesic, Intersection, Triangle, right_angle_flat, three_right_angles, two_right_angles,
};
use bregman::{Generator, ItakuraSaito, Theta, Trinoulli};
use clap::Parser;
use plotters::coord::Shift;
use plotters::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Point = Theta<f64, 2>;
type Path = Vec<(f64, f64)>;

#[derive(Parser)]
struct Arguments {
    /// Where the SVG files go.
    #[arg(default_value = ".")]
    folder: PathBuf,
}

const INK: RGBColor = RGBColor(31, 90, 166);
const MARK: RGBColor = RGBColor(200, 60, 30);

/// How a panel shows the manifold.
#[derive(Clone, Copy, PartialEq)]
enum View {
    Theta,
    Eta,
    Simplex,
}

impl View {
    fn place(self, g: &impl Generator<Point>, point: &Point) -> Result<(f64, f64)> {
        let [a, b] = g.theta_to_eta(point)?.to_array();
        Ok(match self {
            Self::Theta => point.to_array().into(),
            Self::Eta => (a, b),
            Self::Simplex => (b + 0.5 * (1.0 - a - b), 0.75f64.sqrt() * (1.0 - a - b)),
        })
    }
}

/// The corner of a small square at `vertex`, with sides of equal length in the metric there.
fn square(g: &impl Generator<Point>, [vertex, a, b]: [Point; 3], side: f64) -> Result<[Point; 3]> {
    let step = |to| -> Result<[f64; 2]> {
        let tangent = Geodesic::new(g, vertex, to)?.tangent(g, 0.0)?;
        let length = tangent.inner_product(&tangent)?.sqrt();
        Ok(tangent.theta().to_array().map(|x| side * x / length))
    };
    let (at, u, v) = (vertex.to_array(), step(a)?, step(b)?);
    Ok([(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
        .map(|(s, t)| Theta::new([0, 1].map(|i| at[i] + s * u[i] + t * v[i]))))
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    g: &impl Generator<Point>,
    triangle: &Triangle<Point>,
    view: View,
) -> Result<()> {
    let [p, q, r] = triangle.vertices;
    let corners = [[p, q, r], [q, r, p], [r, p, q]];
    let mut outline = Path::new();
    for [from, to, _] in corners {
        let edge = Geodesic::new(g, from, to)?;
        // Plotters rounds to whole pixels, so more pieces would only wobble.
        let pieces = if view == View::Theta { 1 } else { 14 };
        for i in 0..=pieces {
            outline.push(view.place(g, &edge.point(g, f64::from(i) / f64::from(pieces))?)?);
        }
    }
    let simplex = vec![(0.0, 0.0), (1.0, 0.0), (0.5, 0.75f64.sqrt()), (0.0, 0.0)];
    let range = |pick: fn(&(f64, f64)) -> f64| {
        let values = if view == View::Simplex {
            &simplex
        } else {
            &outline
        }
        .iter()
        .map(pick);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| {
            (low.min(x), high.max(x))
        });
        low - 0.12 * (high - low)..high + 0.12 * (high - low)
    };
    let (title, axes) = match view {
        View::Theta => ("in θ", Some(["θ₁", "θ₂"])),
        View::Eta => ("in η", Some(["η₁", "η₂"])),
        View::Simplex => ("in η, on the simplex", None),
    };
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(if axes.is_some() { 40 } else { 0 })
        .y_label_area_size(if axes.is_some() { 50 } else { 0 })
        .build_cartesian_2d(range(|x| x.0), range(|x| x.1))?;
    match axes {
        Some([x, y]) => chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(6)
            .y_labels(6)
            .x_desc(x)
            .y_desc(y)
            .label_style(("sans-serif", 15))
            .draw()?,
        None => drop(chart.draw_series([PathElement::new(simplex.clone(), BLACK)])?),
    }
    chart.draw_series([Polygon::new(outline.clone(), INK.mix(0.1))])?;
    chart.draw_series([PathElement::new(outline.clone(), INK.stroke_width(2))])?;

    let middle = outline
        .iter()
        .fold((0.0, 0.0), |sum, x| (sum.0 + x.0, sum.1 + x.1));
    let middle = chart.backend_coord(&(
        middle.0 / outline.len() as f64,
        middle.1 / outline.len() as f64,
    ));
    for ((corner, angle), name) in corners
        .into_iter()
        .zip(triangle.angles(g)?)
        .zip(["p", "q", "r"])
    {
        if angle.cos().abs() < 1e-9 {
            let mark = square(g, corner, 0.07)?
                .iter()
                .map(|x| view.place(g, x))
                .collect::<Result<Path>>()?;
            chart.draw_series([PathElement::new(mark, MARK.stroke_width(2))])?;
        }
        let at = view.place(g, &corner[0])?;
        let pixel = chart.backend_coord(&at);
        let away = f64::from(pixel.1 - middle.1).atan2(f64::from(pixel.0 - middle.0));
        let label = (
            (14.0 * away.cos()) as i32 - 4,
            (14.0 * away.sin()) as i32 - 8,
        );
        chart.draw_series([EmptyElement::at(at)
            + Circle::new((0, 0), 3, INK.filled())
            + Text::new(name, label, ("sans-serif", 20))])?;
    }
    Ok(())
}

fn figure(
    file: PathBuf,
    title: &str,
    g: &impl Generator<Point>,
    triangle: Triangle<Point>,
    dual_view: View,
) -> Result<()> {
    let root = SVGBackend::new(&file, (860, 440)).into_drawing_area();
    root.fill(&WHITE)?;
    let (left, right) = root
        .titled(title, ("sans-serif", 24))?
        .split_horizontally(430);
    panel(&left, g, &triangle, View::Theta)?;
    panel(&right, g, &triangle, dual_view)?;
    root.present()?;
    println!(
        "{}: {:.3?} degrees",
        file.display(),
        triangle.angles(g)?.map(f64::to_degrees)
    );
    Ok(())
}

fn main() -> Result<()> {
    let folder = Arguments::parse().folder;

    let (g, p, q) = (ItakuraSaito, Theta::new([1.3, 3.4]), Theta::new([2.5, 1.5]));
    let flat = right_angle_flat(&g, &p, &q)?;
    let r = *Intersection::new(&g, &[flat], &Theta::new([4.0, 2.0]))?.point();
    figure(
        folder.join("one-right-angle.svg"),
        "One right angle, on Itakura–Saito",
        &g,
        Triangle::new(p, q, r),
        View::Eta,
    )?;

    let (p, q) = (Theta::new([1.75, 1.15]), Theta::new([1.25, 1.375]));
    let r = two_right_angles(&g, &p, &q)?;
    figure(
        folder.join("two-right-angles.svg"),
        "Two right angles, on Itakura–Saito",
        &g,
        Triangle::new(p, q, r),
        View::Eta,
    )?;

    let p = Theta::new([-0.25, -1.0]);
    let (q, r) = three_right_angles(&Trinoulli, &p, &Theta::new([0.75, 1.2]))?;
    let title = "Three right angles, on the trinoulli manifold";
    figure(
        folder.join("three-right-angles.svg"),
        title,
        &Trinoulli,
        Triangle::new(p, q, r),
        View::Simplex,
    )
}
