//! CSV files with one power spectrum a line.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

/// How the files are laid out. Empty lines, and lines of text before the first spectrum, are skipped.
#[derive(clap::Args)]
pub struct Format {
    /// The character between two powers.
    #[arg(long, default_value_t = ',')]
    delimiter: char,
    /// The lines to skip, such as a header of frequencies.
    #[arg(long, default_value_t = 0)]
    skip_lines: u64,
    /// The columns to skip, such as a time or a frame's number.
    #[arg(long, default_value_t = 0)]
    skip_columns: usize,
}

pub struct Recording {
    pub name: String,
    pub frames: Vec<Vec<f32>>,
}

/// Every frame must have `bins` powers. The first one sets that, if nothing has.
pub fn read(path: &Path, format: &Format, bins: &mut Option<usize>) -> Result<Recording> {
    ensure!(format.delimiter.is_ascii(), "the delimiter is not ASCII");
    let text = fs::read_to_string(path).context("it must be a file of UTF-8 text")?;
    // The reader's count of lines is then always one past the record that it has read.
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(format.delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());

    let (mut frames, mut record) = (Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut record)? {
        let line = reader.position().line() - 1;
        let mut fields: Vec<_> = record.iter().skip(format.skip_columns).collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        let is_heading = frames.is_empty() && !fields.iter().any(|field| starts_with_number(field));
        if line <= format.skip_lines || fields.is_empty() || is_heading {
            continue;
        }
        let power = |(column, field): (usize, &&str)| {
            power(field).with_context(|| {
                format!("line {line}, column {}", column + format.skip_columns + 1)
            })
        };
        let frame: Vec<_> = fields
            .iter()
            .enumerate()
            .map(power)
            .collect::<Result<_>>()?;
        let (found, bins) = (frame.len(), *bins.get_or_insert(frame.len()));
        ensure!(
            found == bins,
            "line {line} has {found} powers, and the first spectrum has {bins}"
        );
        frames.push(frame);
    }
    ensure!(!frames.is_empty(), "it has no line of numbers");
    let name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    Ok(Recording { name, frames })
}

/// So that a line with the wrong delimiter is refused, and is not skipped as a heading. A number
/// with a unit, such as `8 Hz`, is text.
fn starts_with_number(field: &str) -> bool {
    let first = field.split([';', ',', '\t', '|']).next().unwrap_or(field);
    first
        .split_whitespace()
        .take(2)
        .all(|word| word.parse::<f64>().is_ok())
        && !first.is_empty()
}

fn power(field: &str) -> Result<f32> {
    let shown: String = field.chars().take(24).collect();
    let power: f32 = field.parse().map_err(|_| {
        anyhow!("{shown:?} is not a number with a decimal point: see --delimiter, --skip-lines and --skip-columns")
    })?;
    ensure!(power.is_finite(), "{shown} is not a finite 32-bit number");
    ensure!(
        power >= 0.0,
        "{shown} is negative: give powers, not decibels"
    );
    Ok(power)
}
