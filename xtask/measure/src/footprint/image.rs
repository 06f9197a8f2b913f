//! Links some of an archive's symbols alone, and measures the image.

use std::path::PathBuf;

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};
use xtask::board::Board;
use xtask::{archive, tool};

use super::{budget, stack};

const FLASH: [&str; 3] = [".text", ".rodata", ".ARM.exidx"];
const RAM: [&str; 2] = [".data", ".bss"];

/// What a program gains by calling some functions, the toolchain's helpers included.
#[derive(Debug)]
pub struct Cost {
    pub flash: u64,
    /// Flash when the linker discards no sections, where a budget limits it.
    pub flash_without_gc: u64,
    pub ram: u64,
    pub stack: u64,
    /// The names of the routines that are linked.
    pub routines: Vec<String>,
}

/// An archive, and the board that it is for.
pub struct Build {
    board: Board,
    /// Ours, newlib-nano and libgcc.
    libraries: [PathBuf; 3],
    image: PathBuf,
}

impl Build {
    pub fn new(board: Board, size: bool) -> Result<Self> {
        let archive = archive::build(&board.target(size)?)?;
        let find = |name| -> Result<PathBuf> {
            let mut gcc = board.tool("gcc")?;
            gcc.args(board.flags.split_whitespace());
            Ok(tool::output(gcc.arg(format!("-print-file-name={name}")))?
                .trim()
                .into())
        };
        Ok(Self {
            board,
            image: archive.with_file_name("footprint"),
            libraries: [archive, find("libc_nano.a")?, find("libgcc.a")?],
        })
    }

    /// One function's costs, with the dearest of the manifolds or measures if it takes one.
    pub fn function(&self, function: &str, tables: &[String]) -> Result<Cost> {
        let kind = budget::table_taken_by(function);
        let tables = tables.iter().map(String::as_str);
        let tables = Vec::from_iter(tables.filter(|table| table.starts_with(kind)));
        let flash = |symbols: &[&str], collect| -> Result<u64> {
            Ok(size(
                &object::File::parse(&*self.link(symbols, collect)?)?,
                &FLASH,
            ))
        };
        let (mut cost, indirect) = self.measure(&[function])?;
        if indirect {
            cost = self.program(&[&[function], &tables[..]].concat())?;
            let each = tables.iter().map(|table| flash(&[function, table], true));
            cost.flash = each
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .max()
                .unwrap_or(cost.flash);
        }
        if budget::is_smallest(function) {
            cost.flash_without_gc = flash(&[function], false)?;
        }
        Ok(cost)
    }

    /// The costs of functions and tables together. The stack is the deepest function's.
    pub fn program(&self, symbols: &[&str]) -> Result<Cost> {
        Ok(self.measure(symbols)?.0)
    }

    /// Also tells whether the image calls through a pointer.
    fn measure(&self, symbols: &[&str]) -> Result<(Cost, bool)> {
        let bytes = self.link(symbols, true)?;
        let image = object::File::parse(&*bytes)?;
        let constants = image.section_by_name(".rodata");
        let constants = constants.map_or(Ok(&[][..]), |section| section.data())?;
        let constants = constants.as_chunks().0.iter();
        let constants = Vec::from_iter(constants.map(|&word| u32::from_le_bytes(word).into()));

        let mut objdump = self.board.tool("objdump")?;
        let code = tool::output(
            objdump
                .args(["--disassemble", "--no-show-raw-insn"])
                .arg(&self.image),
        )?;
        let (mut routines, mut deepest) = (Vec::new(), 0);
        for routine in image
            .symbols()
            .filter(|symbol| symbol.kind() == SymbolKind::Text)
        {
            let name = routine.name()?;
            if symbols.contains(&name) {
                let depth = stack::worst_case(&code, routine.address() & !1, &constants);
                deepest =
                    deepest.max(depth.with_context(|| format!("{name} on {}", self.board.name))?);
            }
            routines.push(name.into());
        }
        let cost = Cost {
            flash: size(&image, &FLASH),
            flash_without_gc: 0,
            ram: size(&image, &RAM),
            stack: deepest,
            routines,
        };
        Ok((cost, stack::calls_indirectly(&code)))
    }

    fn link(&self, symbols: &[&str], collect: bool) -> Result<Vec<u8>> {
        let mut ld = self.board.tool("ld")?;
        ld.args(collect.then_some("--gc-sections"))
            .args(["-e", symbols[0]]);
        ld.args(
            symbols
                .iter()
                .map(|symbol| format!("--require-defined={symbol}")),
        );
        tool::run(ld.arg("-o").arg(&self.image).args(&self.libraries))?;
        Ok(fs_err::read(&self.image)?)
    }
}

fn size(image: &object::File, sections: &[&str]) -> u64 {
    let sections = sections
        .iter()
        .filter_map(|name| image.section_by_name(name));
    sections.map(|section| section.size()).sum()
}
