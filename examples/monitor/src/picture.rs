//! The score over time, with its alarms.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use crate::trial::Run;

/// Scores beyond these are drawn at the edge.
const LOWEST: f32 = 0.1;
const HIGHEST: f32 = 1000.0;

/// Draws one strip for each recording.
pub fn draw(path: &Path, runs: &[Run]) -> Result<()> {
    let recordings: Vec<_> = runs.chunk_by(|a, b| a.name == b.name).collect();
    let strips = recordings.len().max(1);
    let canvas = SVGBackend::new(path, (900, 170 * strips as u32)).into_drawing_area();
    canvas.fill(&WHITE)?;

    for (strip, runs) in canvas.split_evenly((strips, 1)).iter().zip(recordings) {
        let readings: Vec<_> = runs.iter().flat_map(|run| &run.readings).collect();
        let point = |frame: usize| (frame, readings[frame].score.clamp(LOWEST, HIGHEST));
        let alarms = (0..readings.len()).filter(|&frame| readings[frame].alarm);
        let name = runs[0].name.replace(char::is_control, " ");
        let title = format!(
            "{name}: {} of {} frames in alarm (red)",
            alarms.clone().count(),
            readings.len()
        );

        let mut chart = ChartBuilder::on(strip)
            .caption(title, ("sans-serif", 16))
            .margin(8)
            .x_label_area_size(32)
            .y_label_area_size(52)
            .build_cartesian_2d(0..readings.len(), (LOWEST..HIGHEST).log_scale())?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc("frame")
            .y_desc("score")
            .draw()?;
        chart.draw_series(LineSeries::new((0..readings.len()).map(point), BLUE))?;
        chart.draw_series(alarms.map(|frame| Circle::new(point(frame), 2, RED.filled())))?;
    }
    Ok(canvas.present()?)
}
