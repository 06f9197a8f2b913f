//! The measurements of one board, and their Markdown table.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Context, Result, bail};
use oracle::Expected;

use super::cycles::Core;
use super::job::Job;
use super::trace::Cost;

/// Our side through C. Our others start the same way.
pub const OURS: &str = "bregman";

pub struct Table {
    pub board: &'static str,
    pub rows: Vec<Row>,
    index: HashMap<Key, usize>,
}

/// A function, a kind of input and a size.
type Key = (String, String, usize);

pub struct Row {
    pub key: Key,
    pub sides: Vec<Side>,
    pub expected: Option<Expected>,
}

pub struct Side {
    pub name: String,
    /// In the table's unit.
    pub cost: f64,
    pub instructions: Option<u64>,
    pub result: Option<f64>,
}

impl Row {
    /// Our side: through C, where that was measured.
    pub fn ours(&self) -> Option<&Side> {
        self.sides.iter().find(|side| side.name.starts_with(OURS))
    }

    pub fn peers(&self) -> impl Iterator<Item = &Side> {
        self.sides
            .iter()
            .filter(|side| !side.name.starts_with(OURS))
    }

    /// A side's cost over ours.
    pub fn ratio(&self, side: &Side) -> f64 {
        self.ours().map_or(f64::NAN, |ours| side.cost / ours.cost)
    }

    /// A side's relative error. An infinity has none where the contract calls for it.
    pub fn error(&self, side: &Side) -> Option<f64> {
        let (expected, result) = (self.expected?, side.result?);
        let error = oracle::to_f64(oracle::Exact::from(result) - expected.value);
        let rightly_infinite = result.is_infinite() && expected.usage(result) <= 1.0;
        Some(match rightly_infinite || error == 0.0 {
            true => 0.0,
            false => (error / oracle::to_f64(expected.value)).abs(),
        })
    }
}

impl Table {
    pub fn new(board: &'static str) -> Self {
        Self {
            board,
            rows: Vec::new(),
            index: HashMap::new(),
        }
    }

    /// Adds what a benchmark program printed, with the costs from its trace if it has one. A
    /// side that is measured again keeps its least cost.
    pub fn read(&mut self, printed: &str, costs: Option<&[Cost]>) -> Result<()> {
        let number = |hex| u64::from_str_radix(hex, 16);
        let mut costs = costs.map(<[Cost]>::iter);
        let mut last = None;
        for line in printed.lines() {
            if let Some(bits) = line.strip_prefix('=') {
                let (row, side): (usize, usize) = last.context("a result comes first")?;
                self.rows[row].sides[side].result = Some(f64::from_bits(number(bits)?));
                continue;
            }
            let [function, input, n, name, time] = line.split('|').collect::<Vec<_>>()[..] else {
                bail!("the benchmark printed {line:?}");
            };
            let traced = costs
                .as_mut()
                .map(|costs| costs.next().context("the trace ends early"))
                .transpose()?;
            let cost = traced.map_or(f64::from_bits(number(time)?), |cost| {
                cost.cycles.unwrap_or(cost.instructions) as f64
            });
            let key = (function.into(), input.into(), number(n)? as usize);
            let at = *self.index.entry(key.clone()).or_insert(self.rows.len());
            if at == self.rows.len() {
                self.rows.push(Row {
                    key,
                    sides: Vec::new(),
                    expected: None,
                });
            }
            let sides = &mut self.rows[at].sides;
            let side = sides.iter().position(|side| side.name == name);
            let side = side.unwrap_or_else(|| {
                sides.push(Side {
                    name: name.into(),
                    cost,
                    instructions: traced.map(|cost| cost.instructions),
                    result: None,
                });
                sides.len() - 1
            });
            sides[side].cost = sides[side].cost.min(cost);
            last = Some((at, side));
        }
        Ok(())
    }

    pub fn add_expected(&mut self, jobs: &[Job]) {
        for job in jobs {
            if let Some(&at) =
                self.index
                    .get(&(job.function(), job.input.clone(), job.case.p.len()))
            {
                self.rows[at].expected = job.expected();
            }
        }
    }

    /// Puts first the rows where the fastest peer gains most on us.
    pub fn sort_by_gap(&mut self) {
        let gap = |row: &Row| {
            row.peers()
                .map(|side| row.ratio(side))
                .fold(f64::INFINITY, f64::min)
        };
        self.rows.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    }

    /// Keeps each function's costliest row.
    pub fn keep_slowest(&mut self) {
        let cost = |row: &Row| row.ours().map_or(0.0, |ours| ours.cost);
        self.rows
            .sort_by(|a, b| a.key.0.cmp(&b.key.0).then(cost(b).total_cmp(&cost(a))));
        self.rows.dedup_by(|a, b| a.key.0 == b.key.0);
    }

    pub fn unit(&self) -> &'static str {
        match self.board {
            "host" => "ns",
            board if Core::of(board).is_some() => "estimated cycles",
            _ => "instructions",
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (board, unit) = (self.board, self.unit());
        writeln!(
            f,
            "| {board} | input | n | side | {unit} | a bin | instructions | over ours | error |"
        )?;
        writeln!(f, "|---|---|--:|---|--:|--:|--:|--:|--:|")?;
        for (row, side) in self
            .rows
            .iter()
            .flat_map(|row| row.sides.iter().map(move |side| (row, side)))
        {
            let (function, input, n) = &row.key;
            let Side { name, cost, .. } = side;
            let instructions = side
                .instructions
                .map(|count| count.to_string())
                .unwrap_or_default();
            let error = row
                .error(side)
                .map(|error| format!("{error:.0e}"))
                .unwrap_or_default();
            let (each, ratio) = (cost / *n as f64, row.ratio(side));
            writeln!(
                f,
                "| {function:18} | {input:13} | {n:4} | {name:21} | {cost:8.0} | {each:8.2} | {instructions:7} | {ratio:6.2} | {error:5} |"
            )?;
        }
        Ok(())
    }
}
