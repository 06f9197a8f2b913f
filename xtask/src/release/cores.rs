//! One archive for many cores.
//!
//! Each core's symbols end in its name, as `bregman_kl_f32_m4f` does, and the header turns each call
//! into one for the best core that the compiler's flags allow. The linker takes only what is called.
//! So a build system has no flags to find, and cannot link code that the processor lacks.

use anyhow::Result;
use object::build::elf::Builder;
use object::read::archive::ArchiveFile;
use object::{BinaryFormat, File, Object, ObjectSymbol};
use xtask::archive::{self, Member};
use xtask::board::{BOARDS, Board};
use xtask::dist::header;
use xtask::target::Target;

pub struct Core {
    pub board: &'static Board,
    pub target: Target,
    suffix: String,
    /// The archive's members, before they are renamed.
    plain: Vec<u8>,
    members: Vec<Member>,
}

impl Core {
    /// Every bare-metal core, the fastest first.
    pub fn all(size: bool) -> Result<Vec<Self>> {
        let boards = BOARDS.into_iter().filter(|board| board.is_emulated());
        boards.map(|board| Self::new(board, size)).collect()
    }

    fn new(board: &'static Board, size: bool) -> Result<Self> {
        let target = board.target(size)?;
        let suffix = format!("_{}", board.name.replace('-', "_"));
        let plain = fs_err::read(archive::build(&target)?)?;
        let mut members = Vec::new();
        for member in ArchiveFile::parse(&*plain)?.members() {
            let member = member?;
            let name = str::from_utf8(member.name())?.trim_end_matches(".o");
            let object = renamed(member.data(&*plain)?, &suffix)?;
            members.push((format!("{name}{suffix}.o"), object));
        }
        Ok(Self {
            board,
            target,
            suffix,
            plain,
            members,
        })
    }

    /// The symbols that the header declares.
    fn exports(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for member in ArchiveFile::parse(&*self.plain)?.members() {
            for symbol in File::parse(member?.data(&*self.plain)?)?.symbols() {
                let name = symbol.name()?;
                if symbol.is_global()
                    && !symbol.is_undefined()
                    && !name.starts_with("bregman_internal_")
                {
                    names.push(name.into());
                }
            }
        }
        names.sort();
        Ok(names)
    }
}

/// The object, with the suffix on each of our symbols.
fn renamed(object: &[u8], suffix: &str) -> Result<Vec<u8>> {
    let mut elf = Builder::read(object)?;
    for symbol in &mut elf.symbols {
        if symbol.name.starts_with(b"bregman_") {
            symbol.name.to_mut().extend(suffix.bytes());
        }
    }
    let mut bytes = Vec::new();
    elf.write(&mut bytes)?;
    Ok(bytes)
}

/// One archive of these cores, which must be of one architecture.
pub fn archive<'a>(cores: impl Iterator<Item = &'a Core>) -> Result<Vec<u8>> {
    let members = cores.flat_map(|core| core.members.iter().cloned());
    archive::pack(members.collect(), BinaryFormat::Elf)
}

/// The header's text that chooses a core, or else stops with `refusal`.
pub fn choice(cores: &[Core], refusal: &str) -> Result<String> {
    let lines = cores.iter().map(|Core { target, suffix, .. }| {
        (
            target,
            format!("#define BREGMAN_ON_THIS_CORE(name) name##{suffix}"),
        )
    });
    let mut text = String::from(
        "/* The archive has each function for several cores. This picks the best that the flags allow. */\n",
    );
    text += &header::first_that_suits(lines, &format!("#error \"{refusal}\""));
    for name in cores[0].exports()? {
        text += &format!("\n#define {name} BREGMAN_ON_THIS_CORE({name})");
    }
    Ok(text)
}
