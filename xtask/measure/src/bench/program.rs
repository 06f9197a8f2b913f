//! Builds and runs the benchmark program on one board.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::job::{self, Job};
use super::table::Table;
use super::{approximate, peers, trace};
use xtask::board::{Board, HOST};
use xtask::parts::Parts;
use xtask::{archive, tool};

pub struct Program<'a> {
    pub board: &'a Board,
    pub jobs: &'a [Job],
    /// Whether to take costs as well as results.
    pub timed: bool,
    /// Whether to run the jobs on the peers too.
    pub peers: bool,
    /// Whether to run the areas other than the scores.
    pub areas: bool,
    /// Whether to run the jobs on the `approximate` module too.
    pub approximate: bool,
    /// Only the functions whose name contains this.
    pub filter: &'a str,
    /// Whether to link the archive that is optimised for size.
    pub size: bool,
    /// Whether to switch on flush-to-zero.
    pub flush: bool,
}

impl<'a> Program<'a> {
    /// Takes only our results of the jobs.
    pub fn new(board: &'a Board, jobs: &'a [Job]) -> Self {
        let [timed, peers, areas, approximate, size, flush] = [false; 6];
        Self {
            board,
            jobs,
            timed,
            peers,
            areas,
            approximate,
            filter: "",
            size,
            flush,
        }
    }

    pub fn run(&self) -> Result<Table> {
        let folder = tool::scratch(&format!("bench/{}", self.board.name))?;
        let image = self.link(&folder)?;
        let mut table = Table::new(self.board.name);
        if self.timed && !self.hosted() {
            let (output, costs) = trace::run(self.board, &image)?;
            table.read(&output, Some(&costs))?;
        } else {
            for _ in 0..self.rounds() {
                table.read(&tool::output(&mut self.board.runner(&image)?)?, None)?;
            }
        }
        if self.hosted() && self.peers {
            self.run_other_languages(&folder.join("jobs.json"), &mut table)?;
        }
        table.add_expected(self.jobs);
        Ok(table)
    }

    /// A shared machine is slow for seconds at a time, so the whole program is timed repeatedly.
    fn rounds(&self) -> usize {
        if self.timed { 8 } else { 1 }
    }

    fn hosted(&self) -> bool {
        self.board.name == HOST.name
    }

    /// Ours and the peers share an image: the sealed archive leaves them their own `logf`.
    fn link(&self, folder: &Path) -> Result<PathBuf> {
        let (image, jobs) = (folder.join("bench"), folder.join("jobs.bin"));
        job::write_binary(self.jobs, &jobs)?;
        let stem = |source: &PathBuf| source.file_stem().unwrap_or_default().display().to_string();
        let mut sources = tool::files("benches/c/*.c")?;
        sources.retain(|source| self.areas || ["main", "scores"].contains(&&*stem(source)));
        let parts = Parts::from_env()?;
        sources.retain(|source| parts.serve(source));
        let mut areas = Vec::from_iter(sources.iter().map(stem).filter(|name| name != "main"));
        areas.sort_by_key(|name| name != "scores");
        let areas = String::from_iter(areas.iter().map(|name| format!("AREA({name})")));

        let mut cc = self.board.linker(&image)?;
        cc.args(["-O2", "-Wall", "-Wextra", "-Werror", "-I"])
            .arg(tool::root().join("include"));
        cc.args([
            format!("-DAREAS={areas}"),
            format!("-DJOBS={:?}", jobs.display().to_string()),
            format!("-DFILTER={:?}", self.filter),
            format!("-DHOSTED={}", u8::from(self.hosted())),
            format!("-DPEERS={}", u8::from(self.peers)),
            format!("-DFLUSH={}", u8::from(self.flush)),
            format!(
                "-DBATCHES={}",
                if self.timed && self.hosted() { 4 } else { 1 }
            ),
        ]);
        cc.args(sources)
            .args((!self.hosted()).then_some("-Wl,--gc-sections"));
        if self.approximate {
            cc.arg(approximate::object(self.board, folder)?)
                .arg("-Wl,-z,noexecstack");
        }
        if self.peers || self.areas {
            cc.args(peers::objects(self.board, folder)?);
        }
        tool::run(
            cc.arg(archive::build(&self.board.target(self.size)?)?)
                .arg("-lm"),
        )?;
        Ok(image)
    }

    fn run_other_languages(&self, jobs: &Path, table: &mut Table) -> Result<()> {
        job::write_json(self.jobs, jobs)?;
        table.read(&tool::output(peers::scipy()?.arg(jobs))?, None)?;
        if self.timed {
            let mut cargo = tool::cargo();
            cargo.args(["bench", "--quiet", "--bench", "rust"]);
            cargo
                .env("BENCH_JOBS", jobs)
                .env("BENCH_FILTER", self.filter);
            cargo.envs((!self.areas).then_some(("BREGMAN_PARTS", "scores")));
            for _ in 0..self.rounds() {
                table.read(&tool::output(&mut cargo)?, None)?;
            }
        }
        Ok(())
    }
}
