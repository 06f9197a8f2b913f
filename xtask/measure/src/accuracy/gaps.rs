//! Every side's error as p closes in on q.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use oracle::Precision;
use plotters::prelude::*;

use crate::bench::job::Job;
use crate::bench::program::Program;
use crate::bench::typical;
use xtask::board::HOST;

const BINS: usize = 65;
const TRIES: usize = 20;
/// The gaps are 10 to minus these.
const DECADES: [i32; 6] = [1, 2, 3, 4, 5, 6];
const FUNCTIONS: [&str; 3] = ["kl", "jensen_shannon", "itakura_saito"];

/// The worst relative error at each gap, by function and side. NaN counts as infinite.
type Errors = BTreeMap<(String, String), [f64; DECADES.len()]>;

pub fn run(plot: &Path) -> Result<()> {
    let errors = measure()?;
    let heads = DECADES.map(|decade| format!("1e-{decade}")).join(" | ");
    println!(
        "| function | side | {heads} |\n|---|---|{}",
        "--:|".repeat(DECADES.len())
    );
    for ((function, side), errors) in &errors {
        println!(
            "| `{function}` | {side} | {} |",
            errors.map(|error| format!("{error:.0e}")).join(" | ")
        );
    }
    draw(&errors, plot)
}

fn measure() -> Result<Errors> {
    let rng = &mut Rng::with_seed(0);
    let mut jobs = Vec::new();
    for (name, decade, i) in FUNCTIONS
        .into_iter()
        .flat_map(|name| (0..DECADES.len() * TRIES).map(move |i| (name, DECADES[i / TRIES], i)))
    {
        // Each side is divided by its total, since most peers assume that.
        let mut case = typical::close(BINS, 10_f64.powi(-decade), 1.0, rng);
        case.p = typical::normalised(case.p);
        jobs.push(Job::new(name, Precision::Single, &i.to_string(), case));
    }
    let table = Program {
        peers: true,
        ..Program::new(&HOST, &jobs)
    }
    .run()?;
    let mut errors = Errors::new();
    for row in &table.rows {
        let gap = row.key.1.parse::<usize>()? / TRIES;
        for side in row.sides.iter().filter(|side| !side.name.contains('+')) {
            let error = row
                .error(side)
                .filter(|error| !error.is_nan())
                .unwrap_or(f64::INFINITY);
            let worst = &mut errors
                .entry((row.key.0.clone(), side.name.clone()))
                .or_default()[gap];
            *worst = worst.max(error);
        }
    }
    Ok(errors)
}

fn draw(errors: &Errors, path: &Path) -> Result<()> {
    let canvas = SVGBackend::new(path, (720, 440)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption(
            "KL in f32: the worst of 20 inputs of 65 bins",
            ("sans-serif", 20),
        )
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(65)
        .build_cartesian_2d((1e-6..1e-1).log_scale(), (1e-8..1e8).log_scale())?;
    let exponent = |x: &f64| format!("{x:.0e}");
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 15))
        .x_desc("relative gap between p and q")
        .y_desc("relative error")
        .x_label_formatter(&exponent)
        .y_label_formatter(&exponent)
        .draw()?;
    let bound = (
        &"the contract, less its floor".to_string(),
        &[1e-5; DECADES.len()],
    );
    let sides = errors
        .iter()
        .filter(|(key, _)| key.0 == "kl_f32" && key.1 != "textbook");
    for (i, (side, errors)) in sides
        .map(|(key, errors)| (&key.1, errors))
        .chain([bound])
        .enumerate()
    {
        let style = [RED, MAGENTA, CYAN, BLUE, BLACK][i % 5].stroke_width(2);
        let points = DECADES
            .iter()
            .zip(errors)
            .map(|(decade, &error)| (10_f64.powi(-decade), error));
        let line = chart.draw_series(LineSeries::new(points, style))?;
        line.label(side)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 15));
    legend.background_style(WHITE).border_style(BLACK).draw()?;
    Ok(canvas.present()?)
}
