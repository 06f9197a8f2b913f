//! Splits an ELF object into members, so that a program pays only for what it calls even when its
//! linker discards no sections.
//!
//! A member holds the sections that are needed by exactly the same C functions. So whatever a call
//! pulls in is needed, and nothing is held twice. A private symbol that another member refers to
//! becomes a hidden `bregman_internal_*`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, bail};
use object::write::{self, SymbolSection};
use object::{
    File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionFlags, SectionIndex,
    SectionKind, Symbol, SymbolFlags, SymbolKind, SymbolScope, elf,
};

use super::roster::{self, Need, Rosters};
use super::{Member, graph};

pub fn split(object: &File) -> Result<Vec<Member>> {
    let (users, rosters) = (graph::users(object)?, Rosters::of(object)?);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut shared = BTreeSet::new();
    for (&section, group) in &users {
        groups.entry(group).or_default().push(section);
        for symbol in graph::references(object, section)? {
            if symbol.is_local()
                && graph::home(&symbol).is_some_and(|home| users.get(&home) != Some(group))
            {
                shared.insert(symbol.index().0);
            }
        }
    }

    let mut members = Vec::new();
    for (number, (group, sections)) in groups.iter().enumerate() {
        let name = match group.first() {
            Some(function) if group.len() == 1 => format!("{function}.o"),
            _ => format!("shared_{number}.o"),
        };
        members.push((name, member(object, sections, &shared, &rosters)?));
    }
    Ok(members)
}

/// An object of the given sections, in which the `shared` symbols are global.
fn member(
    object: &File,
    sections: &[usize],
    shared: &BTreeSet<usize>,
    rosters: &Rosters,
) -> Result<Vec<u8>> {
    let mut out = write::Object::new(object.format(), object.architecture(), object.endianness());
    out.flags = object.flags();

    // Arm's attributes let a linker refuse the wrong float ABI. RISC-V has that in the ELF header,
    // and its attributes name extensions that old linkers reject, so they are left out.
    if let Some(attributes) = object.section_by_name(".ARM.attributes") {
        let kind = SectionKind::Elf(elf::SHT_ARM_ATTRIBUTES);
        let id = out.add_section(Vec::new(), attributes.name()?.into(), kind);
        out.set_section_data(id, attributes.data()?, 1);
    }

    let mut copies = BTreeMap::new();
    for &index in sections {
        let section = object.section_by_index(SectionIndex(index))?;
        let (kind, flags) = match section.kind() {
            SectionKind::Text => (SectionKind::Text, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                (SectionKind::ReadOnlyData, elf::SHF_ALLOC)
            }
            _ => bail!("{} would take static RAM", section.name()?),
        };
        let id = out.add_section(Vec::new(), section.name()?.into(), kind);
        out.section_mut(id).flags = SectionFlags::Elf {
            sh_flags: flags.into(),
        };
        let data = if rosters.holds(index) {
            &[0]
        } else {
            section.data()?
        };
        out.set_section_data(id, data, section.align());
        copies.insert(index, id);
    }

    let mut symbols = HashMap::new();
    for symbol in object.symbols() {
        if let Some(&section) = graph::home(&symbol).and_then(|home| copies.get(&home)) {
            let copy = copy_symbol(&symbol, SymbolSection::Section(section), shared)?;
            symbols.insert(symbol.index(), out.add_symbol(copy));
        }
    }

    for (&index, &section) in &copies {
        for (offset, relocation) in object.section_by_index(SectionIndex(index))?.relocations() {
            // A relocation with no symbol only permits the linker to shorten an instruction.
            let RelocationTarget::Symbol(target) = relocation.target() else {
                continue;
            };
            let import = object.symbol_by_index(target)?;
            let need = rosters.need(index, graph::home(&import));
            let mut import = copy_symbol(&import, SymbolSection::Undefined, shared)?;
            import.weak = true;
            let symbol = *symbols
                .entry(target)
                .or_insert_with(|| out.add_symbol(import));
            out.symbol_mut(symbol).weak &= need == Need::Keep;
            if need == Need::Load {
                continue;
            }
            let (addend, flags) = (relocation.addend(), relocation.flags());
            out.add_relocation(
                section,
                write::Relocation {
                    offset,
                    symbol,
                    addend,
                    flags,
                },
            )?;
        }
    }
    Ok(out.write()?)
}

fn copy_symbol(
    symbol: &Symbol,
    section: SymbolSection,
    shared: &BTreeSet<usize>,
) -> Result<write::Symbol> {
    let defined = section != SymbolSection::Undefined;
    let is_roster = symbol.name()?.contains(roster::NAME);
    let mut copy = write::Symbol {
        name: symbol.name()?.into(),
        value: if defined { symbol.address() } else { 0 },
        size: if defined && !is_roster {
            symbol.size()
        } else {
            0
        },
        kind: match symbol.kind() {
            SymbolKind::Unknown if defined => SymbolKind::Label,
            kind => kind,
        },
        scope: symbol.scope(),
        weak: false,
        section,
        flags: SymbolFlags::None,
    };
    let index = symbol.index().0;
    if shared.contains(&index) {
        let name = symbol
            .name()?
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        copy.name = format!("bregman_internal_{index}{name}").into();
        copy.scope = SymbolScope::Linkage;
        if copy.kind != SymbolKind::Text {
            copy.kind = SymbolKind::Data;
        }
    }
    Ok(copy)
}
