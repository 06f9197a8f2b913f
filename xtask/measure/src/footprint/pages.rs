//! The manual's two tables: printed, written, and read back as the record.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xtask::tool;

use super::Row;

pub const JOBS: &str = "docs/footprint.md";
pub const APPENDIX: &str = "docs/footprint-functions.md";

/// A Markdown table, which is printed as it grows.
pub struct Table(String);

impl Table {
    pub fn start(subject: &str) -> Self {
        let heading = format!(
            "| {subject} | M4F flash | M4F stack | M0+ flash | M0+ stack |\n|---|--:|--:|--:|--:|\n"
        );
        print!("\n{heading}");
        Self(heading)
    }

    pub fn add(&mut self, name: &str, row: &Row) {
        let mut line = format!("| {name} |");
        for [speed, size] in row.as_chunks().0 {
            line += &format!(" {} / {} |", speed.flash, size.flash);
            line += &format!(" {} / {} |", speed.stack, size.stack);
        }
        println!("{line}");
        self.0 += &(line + "\n");
    }

    /// Replaces the table of the same heading on a page.
    pub fn write(&self, page: &str) -> Result<()> {
        let path = tool::root().join(page);
        let text = fs_err::read_to_string(&path)?;
        let heading = self.0.lines().next().unwrap_or_default();
        let (before, rest) = text
            .split_once(heading)
            .with_context(|| format!("{page} has no table"))?;
        let after = rest.find("\n\n").map_or("", |end| &rest[end + 1..]);
        Ok(fs_err::write(path, format!("{before}{}{after}", self.0))?)
    }
}

/// Each function's flash in the appendix, in the order of a [`Row`].
pub fn recorded() -> Result<BTreeMap<String, [u64; 4]>> {
    let text = fs_err::read_to_string(tool::root().join(APPENDIX))?;
    let entry = |line: &str| {
        let (function, cells) = line.strip_prefix("| `")?.split_once('`')?;
        let numbers = Vec::from_iter(cells.split(' ').filter_map(|word| word.parse().ok()));
        let [a, b, _, _, c, d, _, _] = numbers[..] else {
            return None;
        };
        Some((function.into(), [a, b, c, d]))
    };
    Ok(text.lines().filter_map(entry).collect())
}
