//! Lets a linker keep a method only if the program names its table *and* calls its slot.
//!
//! References alone can only say "or". But a linker decides twice: which members to load, and which
//! of their sections to discard. The code that calls a slot refers to a roster of the methods that
//! may be there (`src/capi/roster.rs`). Its references become bare undefined symbols, which load a
//! method without keeping it. A table's become weak, which keep a method without loading it.

use std::collections::BTreeSet;

use anyhow::Result;
use object::{File, Object, ObjectSection, SectionIndex, SectionKind};

use super::graph;

/// What the symbol and the section of a roster have in their names.
pub const NAME: &str = "ROSTER";

/// The module of the manifolds' tables. Every call of theirs has a roster, so a slot on none is never
/// called, and nothing need load its method.
const MANIFOLDS: &str = "9generator8families";

/// What a reference asks of the linker.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    LoadAndKeep,
    Load,
    Keep,
}

/// The sections of an object's rosters, of the methods on them, and of all its data.
pub struct Rosters {
    rosters: BTreeSet<usize>,
    methods: BTreeSet<usize>,
    data: BTreeSet<usize>,
}

impl Rosters {
    pub fn of(object: &File) -> Result<Self> {
        let [mut rosters, mut methods, mut data] = [(); 3].map(|()| BTreeSet::new());
        for section in object.sections() {
            let SectionIndex(index) = section.index();
            if section.kind() != SectionKind::Text {
                data.insert(index);
            }
            if section.name()?.contains(NAME) {
                rosters.insert(index);
                methods.extend(
                    graph::references(object, index)?
                        .iter()
                        .filter_map(graph::home),
                );
            }
        }
        // A host's object has no rosters.
        for &index in data.iter().filter(|_| !rosters.is_empty()) {
            if object
                .section_by_index(SectionIndex(index))?
                .name()?
                .contains(MANIFOLDS)
            {
                let slots = graph::references(object, index)?;
                methods.extend(
                    slots
                        .iter()
                        .filter_map(graph::home)
                        .filter(|to| !data.contains(to)),
                );
            }
        }
        Ok(Self {
            rosters,
            methods,
            data,
        })
    }

    /// Whether this section is a roster, whose contents no program reads.
    pub fn holds(&self, section: usize) -> bool {
        self.rosters.contains(&section)
    }

    /// Of a reference from one section to another. Other data that points at a method is a table.
    pub fn need(&self, from: usize, to: Option<usize>) -> Need {
        match to {
            _ if self.holds(from) => Need::Load,
            Some(to) if self.data.contains(&from) && self.methods.contains(&to) => Need::Keep,
            _ => Need::LoadAndKeep,
        }
    }
}
