//! Holds our instruction counts, which are exact, to those on record.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use oracle::Precision;
use serde::{Deserialize, Serialize};

use super::program::Program;
use super::suite;
use xtask::board::{M0, M4F, M55, RV32IMC};
use xtask::tool;

/// The rise, in percent, that fails the check: under the recorded toolchain, and under another.
const TOLERANCES: [u64; 2] = [3, 10];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Action {
    /// Fail if a count rose by more than 3%, or 10% under another toolchain.
    Check,
    /// Write the counts.
    Record,
}

#[derive(Serialize, Deserialize)]
struct Record {
    toolchain: Vec<String>,
    instructions: BTreeMap<String, u64>,
}

pub fn run(action: Action) -> Result<()> {
    let path = tool::root().join("benches/instructions.json");
    let toolchain = toolchain()?;
    if action == Action::Record {
        let record = Record {
            toolchain,
            instructions: measure()?,
        };
        return Ok(fs_err::write(
            path,
            serde_json::to_string_pretty(&record)? + "\n",
        )?);
    }
    let record: Record = serde_json::from_slice(&fs_err::read(path)?)?;
    let tolerance = TOLERANCES[usize::from(record.toolchain != toolchain)];
    let counts = measure()?;
    let faults = counts
        .iter()
        .filter_map(|(row, &count)| match record.instructions.get(row) {
            Some(&recorded) if 100 * count <= recorded * (100 + tolerance) => None,
            Some(recorded) => Some(format!("{row}: {count} instructions, up from {recorded}")),
            None => Some(format!("{row}: not on record")),
        });
    let unmeasured = record
        .instructions
        .keys()
        .filter(|row| !counts.contains_key(*row));
    let faults = faults.chain(unmeasured.map(|row| format!("{row}: not measured")));
    let faults = faults.collect::<Vec<_>>().join("\n");
    ensure!(
        faults.is_empty(),
        "{faults}\nIf that is meant, run `cargo xtask bench --counts record`."
    );
    println!(
        "{} instruction counts are within {tolerance}% of the record.",
        counts.len()
    );
    Ok(())
}

/// The compilers whose code is counted: GCC's run-time helpers are part of it.
fn toolchain() -> Result<Vec<String>> {
    let version = |mut compiler: std::process::Command| {
        let text = tool::output(compiler.arg("--version"))?;
        Ok(text.lines().next().unwrap_or_default().into())
    };
    [tool::rustc(), M4F.tool("gcc")?, RV32IMC.tool("gcc")?]
        .map(version)
        .into_iter()
        .collect()
}

fn measure() -> Result<BTreeMap<String, u64>> {
    let inputs = |name| {
        ["independent", "2% apart"].map(|input| suite::job(name, Precision::Single, input, 65))
    };
    let jobs = Vec::from_iter(suite::names().flat_map(inputs));
    let mut counts = BTreeMap::new();
    for board in [M4F, M0, M55, RV32IMC] {
        let areas = [M4F.name, M0.name].contains(&board.name);
        let program = Program {
            timed: true,
            areas,
            ..Program::new(&board, &jobs)
        };
        for row in program.run()?.rows {
            let (function, input, n) = &row.key;
            let name = format!("{}: {function}, {input}, {n}", board.name);
            counts.extend(row.ours().and_then(|ours| Some((name, ours.instructions?))));
        }
    }
    Ok(counts)
}
