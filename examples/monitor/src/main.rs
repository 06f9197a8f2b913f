//! Learns a machine from CSV files of spectra, tries it on more, and writes its model for firmware.

mod c_header;
mod picture;
mod spectra;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bregman::scoring::{DEFAULT_SENSITIVITY, Gain};
use clap::Parser;

use spectra::Recording;
use trial::{Outcome, Rates};

/// Learns a machine from CSV files with one power spectrum a line, and prints how often it then
/// raises a false alarm and how often it finds a fault.
#[derive(Parser)]
struct Args {
    /// Each is one machine: learn*.csv to learn from, and any healthy*.csv and fault*.csv to try.
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Writes score.svg, model.h and trials.h for each machine, to a folder of its name in this one.
    #[arg(long)]
    out: Option<PathBuf>,
    /// A fault counts as found in each window of this many frames that has an alarm.
    #[arg(long, default_value_t = 29, value_parser = clap::value_parser!(u16).range(1..))]
    window: u16,
    /// In percent, from 10 to 1000: at 200, a change of half the divergence is evidence.
    #[arg(long, default_value_t = DEFAULT_SENSITIVITY)]
    sensitivity: u32,
    /// Judges only the shape of a spectrum, whatever its level.
    #[arg(long)]
    ignore_gain: bool,
    #[command(flatten)]
    format: spectra::Format,
}

impl Args {
    fn gain(&self) -> Gain {
        if self.ignore_gain {
            Gain::Ignored
        } else {
            Gain::Watched
        }
    }
}

/// The recordings in one folder.
struct Machine {
    bins: usize,
    learning: Vec<Recording>,
    healthy: Vec<Recording>,
    faulty: Vec<Recording>,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    let mut all = Vec::new();
    for folder in &args.folders {
        all.push(study(folder, args).with_context(|| folder.display().to_string())?);
    }
    if all.len() > 1 {
        println!("mean:");
        print_rates([0, 1].map(|kind| Rates::mean(all.iter().map(|rates| rates[kind]))));
    }
    Ok(())
}

/// Returns the rates on floats and on integers.
fn study(folder: &Path, args: &Args) -> Result<[Rates; 2]> {
    let machine = read(folder, &args.format)?;
    let floats = Outcome::of::<f32>(&machine, args)?;
    let integers = Outcome::of::<u32>(&machine, args)?;

    let path = fs::canonicalize(folder)?;
    let name = path.file_name().unwrap_or("machine".as_ref());
    let (frames, regimes) = (floats.progress.frames, floats.progress.regimes);
    println!(
        "{}: learned {frames} frames of {} bins; regimes: {regimes}",
        name.display(),
        machine.bins
    );
    let rates = [floats.rates(), integers.rates()];
    print_rates(rates);

    if let Some(out) = &args.out {
        let out = out.join(name);
        fs::create_dir_all(&out).with_context(|| out.display().to_string())?;
        picture::draw(&out.join("score.svg"), &floats.runs)?;
        fs::write(
            out.join("model.h"),
            c_header::model(machine.bins, &floats.model),
        )?;
        fs::write(
            out.join("trials.h"),
            c_header::trials(&machine, args, &floats, &integers),
        )?;
    }
    Ok(rates)
}

fn print_rates([floats, integers]: [Rates; 2]) {
    println!("  f32: {floats}\n  u32: {integers}");
}

fn read(folder: &Path, format: &spectra::Format) -> Result<Machine> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    let mut bins = None;
    let mut read = |prefix: &str| -> Result<Vec<Recording>> {
        let is_wanted = |path: &&PathBuf| {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            name.starts_with(prefix) && name.ends_with(".csv")
        };
        let read = |path: &PathBuf| {
            spectra::read(path, format, &mut bins).with_context(|| path.display().to_string())
        };
        paths.iter().filter(is_wanted).map(read).collect()
    };
    let (learning, healthy, faulty) = (read("learn")?, read("healthy")?, read("fault")?);
    ensure!(!learning.is_empty(), "there is no learn*.csv to learn from");
    Ok(Machine {
        bins: bins.unwrap_or(0),
        learning,
        healthy,
        faulty,
    })
}
