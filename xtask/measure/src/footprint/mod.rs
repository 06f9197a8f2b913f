//! `cargo xtask footprint`: the flash and stack that each C function costs.

mod budget;
mod stack;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};
use rayon::prelude::*;

use xtask::board::{Board, M0, M4F};
use xtask::{archive, tool};

#[derive(clap::Args)]
pub struct Args {
    /// Measure only the functions whose names contain this.
    #[arg(default_value = "")]
    filter: String,
    /// Also put the table in docs/footprint.md.
    #[arg(long, conflicts_with = "filter")]
    write: bool,
}

/// What a program gains by calling one function, the toolchain's helpers included.
struct Cost {
    flash: u64,
    /// Flash when the linker discards no sections, where a budget limits it.
    flash_without_gc: u64,
    calls_indirectly: bool,
    ram: u64,
    stack: u64,
    /// The names of the routines that are linked.
    routines: Vec<String>,
}

/// One function's costs on the M4F and the M0+, each in the speed build and then the size build.
type Row = [Cost; 4];

const HEADING: &str = "| function | M4F flash | M4F stack | M0+ flash | M0+ stack |\n";

/// Prints a Markdown table, and fails if a function is over a budget.
pub fn run(args: &Args) -> Result<()> {
    let builds = [(M4F, false), (M4F, true), (M0, false), (M0, true)].into_par_iter();
    let builds = builds.map(|(board, size)| Build::new(board, size));
    let builds = builds.collect::<Result<Vec<_>>>()?;
    let mut functions = archive::functions(&M4F.target(false)?)?;
    functions.retain(|function| function.contains(&args.filter));
    ensure!(
        !functions.is_empty(),
        "no C function's name contains {}",
        args.filter
    );

    let tables = Vec::from_iter(archive::tables(&M4F.target(false)?)?);
    let mut table = format!("{HEADING}|---|--:|--:|--:|--:|\n");
    let mut excesses = Vec::new();
    for function in &functions {
        let costs = builds
            .par_iter()
            .map(|build| build.dearest(function, &tables));
        let costs = costs.collect::<Result<Vec<_>>>()?;
        let row: &Row = costs[..].try_into()?;
        table += &format!("| `{function}` |");
        for [speed, size] in row.as_chunks().0 {
            table += &format!(" {} / {} |", speed.flash, size.flash);
            table += &format!(" {} / {} |", speed.stack, size.stack);
        }
        table += "\n";
        excesses.extend(budget::excesses(function, row));
    }
    print!("{table}");

    if args.write {
        let path = tool::root().join("docs/footprint.md");
        let page = fs_err::read_to_string(&path)?;
        let (prose, _) = page.split_once(HEADING).context("the page has no table")?;
        fs_err::write(path, format!("{prose}{table}"))?;
    }
    ensure!(excesses.is_empty(), "over budget:\n{}", excesses.join("\n"));
    Ok(())
}

/// An archive, and the board that it is for.
struct Build {
    board: Board,
    archive: PathBuf,
}

impl Build {
    fn new(board: Board, size: bool) -> Result<Self> {
        let archive = archive::build(&board.target(size)?)?;
        Ok(Self { board, archive })
    }

    /// The greatest costs with any one of the tables whose methods the function calls.
    fn dearest(&self, function: &str, tables: &[String]) -> Result<Cost> {
        let mut most = self.measure(function, None)?;
        if most.calls_indirectly {
            for table in tables {
                let cost = self.measure(function, Some(table))?;
                most.flash = most.flash.max(cost.flash);
                most.stack = most.stack.max(cost.stack);
                most.ram = most.ram.max(cost.ram);
                most.routines.extend(cost.routines);
            }
        }
        Ok(most)
    }

    fn measure(&self, function: &str, table: Option<&str>) -> Result<Cost> {
        let image = self.archive.with_file_name("footprint");
        let link = |collect| -> Result<Vec<u8>> {
            let mut gcc = self.board.tool("gcc")?;
            gcc.args(self.board.flags.split_whitespace())
                .args(["-nostdlib", collect]);
            gcc.args(table.map(|table| format!("-Wl,--undefined={table}")));
            gcc.args(["-e", function, "-o"]).arg(&image);
            tool::run(gcc.arg(&self.archive).args(["-lc_nano", "-lgcc"]))?;
            Ok(fs_err::read(&image)?)
        };
        let flash_without_gc = match budget::is_smallest(function) {
            true => size(
                &object::File::parse(&*link("-Wl,--no-gc-sections")?)?,
                &FLASH,
            ),
            false => 0,
        };
        let collected = link("-Wl,--gc-sections")?;
        let collected = object::File::parse(&*collected)?;
        let constants = collected.section_by_name(".rodata");
        let constants = constants.map_or(Ok(&[][..]), |section| section.data())?;
        let constants = constants.as_chunks().0.iter();
        let constants = Vec::from_iter(constants.map(|&word| u32::from_le_bytes(word).into()));

        let disassembly = ["--disassemble", "--no-show-raw-insn"];
        let disassembly = tool::output(self.board.tool("objdump")?.args(disassembly).arg(&image))?;
        let routines = collected
            .symbols()
            .filter(|symbol| symbol.kind() == SymbolKind::Text);
        Ok(Cost {
            flash: size(&collected, &FLASH),
            flash_without_gc,
            calls_indirectly: stack::calls_indirectly(&disassembly),
            ram: size(&collected, &RAM),
            stack: stack::worst_case(&disassembly, collected.entry() & !1, &constants)
                .with_context(|| format!("{function} on {}", self.board.name))?,
            routines: routines
                .map(|symbol| Ok(symbol.name()?.into()))
                .collect::<Result<_>>()?,
        })
    }
}

const FLASH: [&str; 3] = [".text", ".rodata", ".ARM.exidx"];
const RAM: [&str; 2] = [".data", ".bss"];

fn size(image: &object::File, sections: &[&str]) -> u64 {
    let sections = sections
        .iter()
        .filter_map(|name| image.section_by_name(name));
    sections.map(|section| section.size()).sum()
}
