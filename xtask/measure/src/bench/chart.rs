//! Draws each board's ratios as bars.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::table::{Row, Side, Table};

const BAR: i32 = 22;
const LABELS: i32 = 430;
/// The pixels that a ratio of 1 takes.
const UNIT: f64 = 18.0;
const INK: RGBColor = RGBColor(40, 40, 40);

/// The fastest library that computes the row's function. On totals that differ, only a side that
/// normalises does.
fn rival(row: &Row) -> Option<&Side> {
    let fair =
        |side: &&Side| !row.key.1.starts_with("totals") || side.name.starts_with("normalise");
    let cheapest = |a: &&Side, b: &&Side| a.cost.total_cmp(&b.cost);
    row.expected.and(row.peers().filter(fair).min_by(cheapest))
}

pub fn draw(tables: &[Table], path: &Path) -> Result<()> {
    let bars = |table: &Table| table.rows.iter().filter_map(rival).count() as i32;
    let lines: i32 = tables.iter().map(|table| bars(table) + 2).sum();
    let canvas = SVGBackend::new(path, (860, (lines * BAR) as u32)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let font = |side| {
        ("sans-serif", 16)
            .into_font()
            .color(&INK)
            .pos(Pos::new(side, VPos::Center))
    };
    let x = |ratio: f64| LABELS + (ratio * UNIT) as i32;

    let mut y = BAR;
    for table in tables {
        let title = format!(
            "{}: the fastest peer's {} over ours",
            table.board,
            table.unit()
        );
        canvas.draw_text(&title, &font(HPos::Left), (LABELS, y))?;
        let top = y + BAR / 2;
        for (row, peer) in table.rows.iter().filter_map(|row| Some((row, rival(row)?))) {
            y += BAR;
            let ((function, input, n), ratio) = (&row.key, row.ratio(peer));
            let label = format!("{function}, {input}, {n} / {}", peer.name);
            canvas.draw_text(&label, &font(HPos::Right), (LABELS - 8, y))?;
            let corners = [(LABELS, y - 8), (x(ratio), y + 8)];
            canvas.draw(&Rectangle::new(corners, RGBColor(70, 130, 180).filled()))?;
            canvas.draw_text(
                &format!("{ratio:.1}×"),
                &font(HPos::Left),
                (x(ratio.max(1.0)) + 6, y),
            )?;
        }
        canvas.draw(&PathElement::new(
            [(x(1.0), top), (x(1.0), y + BAR / 2)],
            INK,
        ))?;
        y += 2 * BAR;
    }
    Ok(canvas.present()?)
}
