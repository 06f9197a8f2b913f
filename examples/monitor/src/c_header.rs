//! The headers that `firmware.c` includes. They hold numbers alone, and no text of the user's.

use crate::trial::{Outcome, block};
use crate::{Args, Machine};

pub fn model(bins: usize, model: &[u8]) -> String {
    format!(
        "/* A monitor's model, for bregman_monitor_load_f32, _f64 or _u32. */
#include <stdint.h>

#define MODEL_BINS {bins}
static const uint8_t model[] = {};
",
        braces(model, u8::to_string)
    )
}

/// The frames that were learned and tried, and what this computer made of them.
pub fn trials(machine: &Machine, args: &Args, floats: &Outcome, integers: &Outcome) -> String {
    let learned: Vec<_> = machine
        .learning
        .iter()
        .flat_map(|recording| &recording.frames)
        .collect();
    let tried = floats.runs.iter().flat_map(|run| run.frames);
    let frames: Vec<_> = learned.iter().copied().chain(tried).collect();
    let blocks: Vec<_> = frames.iter().map(|frame| block(frame)).collect();
    let runs = floats
        .runs
        .iter()
        .map(|run| [run.frames.len(), run.is_faulty.into()]);
    let runs: Vec<_> = runs.chain([[0, 0]]).collect();
    let readings = floats.runs.iter().flat_map(|run| &run.readings);
    let alarms: Vec<u8> = readings
        .map(|reading| reading.alarm.into())
        .chain([0])
        .collect();
    format!(
        "/* Frames, end to end: those that were learned, then each run's. A run of no frames is the last. */
#define LEARNED {}
#define SENSITIVITY {}
#define GAIN {}
static const struct run {{ long frames; int is_faulty; }} runs[] = {};
static const uint8_t alarms[] = {};
#if INTEGERS
static const uint8_t learned_model[] = {};
static const int8_t exponents[] = {};
static const uint32_t frames[][MODEL_BINS] = {};
#else
#define learned_model model
static const float frames[][MODEL_BINS] = {};
#endif
",
        learned.len(),
args.sensitivity,
args.gain() as u32,
        braces(&runs, |run| braces(run, usize::to_string)),
        braces(&alarms, u8::to_string),
        braces(&integers.model, u8::to_string),
        braces(&blocks, |(_, exponent)| exponent.to_string()),
        braces(&blocks, |(powers, _)| braces(powers, |power| format!("{power}u"))),
        braces(&frames, |frame| braces(frame, |power| format!("{power:e}f"))),
    )
}

/// An initialiser, with 16 items to a line.
fn braces<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    let line = |items: &[T]| items.iter().map(&item).collect::<Vec<_>>().join(", ");
    let lines: Vec<_> = items.chunks(16).map(line).collect();
    format!("{{{}}}", lines.join(",\n"))
}
