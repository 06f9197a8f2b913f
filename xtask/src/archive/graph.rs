//! Which C functions need which sections of the object.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use object::{File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, Symbol};

use super::roster::{Need, Rosters};

/// The global and weak symbols that the object defines.
pub fn exports<'a>(object: &'a File) -> impl Iterator<Item = Symbol<'a, 'a>> {
    object
        .symbols()
        .filter(|symbol| symbol.is_global() && !symbol.is_undefined())
}

/// The symbols that a section refers to.
pub fn references<'a>(object: &'a File, section: usize) -> Result<Vec<Symbol<'a, 'a>>> {
    let mut symbols = Vec::new();
    for (_, relocation) in object
        .section_by_index(SectionIndex(section))?
        .relocations()
    {
        if let RelocationTarget::Symbol(index) = relocation.target() {
            symbols.push(object.symbol_by_index(index)?);
        }
    }
    Ok(symbols)
}

/// The index of the section that defines a symbol.
pub fn home(symbol: &Symbol) -> Option<usize> {
    symbol.section_index().map(|index| index.0)
}

/// For the index of each section that an export loads, the names of all the exports that do.
pub fn users<'a>(object: &'a File) -> Result<BTreeMap<usize, BTreeSet<&'a str>>> {
    let rosters = Rosters::of(object)?;
    let mut loads = BTreeMap::new();
    for section in object.sections().map(|section| section.index().0) {
        let mut homes = BTreeSet::from_iter(references(object, section)?.iter().filter_map(home));
        homes.retain(|&to| rosters.need(section, Some(to)) != Need::Keep);
        loads.insert(section, homes);
    }
    let mut users = BTreeMap::<_, BTreeSet<_>>::new();
    for export in exports(object) {
        let (name, mut pending) = (export.name()?, Vec::from_iter(home(&export)));
        while let Some(section) = pending.pop() {
            if users.entry(section).or_default().insert(name) {
                pending.extend(&loads[&section]);
            }
        }
    }
    Ok(users)
}
