//! What the archive may define, and what it may need.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use object::{BinaryFormat, File, Object, ObjectSymbol};

use super::graph;
use crate::target::Target;

/// What the panic handler calls. Nothing defines it, so code that can panic does not link.
const PANIC: &str = "bregman_can_panic";

/// Fails if the object can panic, needs a library or defines a name that is not ours.
pub fn check(object: &File, target: &Target) -> Result<()> {
    let c_name = |name: &str| match object.format() {
        BinaryFormat::MachO => name.strip_prefix('_').unwrap_or(name).to_owned(),
        _ => name.to_owned(),
    };

    let mut needs = BTreeMap::<_, BTreeSet<_>>::new();
    for (section, users) in graph::users(object)? {
        for symbol in graph::references(object, section)? {
            let name = c_name(symbol.name()?);
            if symbol.is_undefined() && !toolchain_has(target, &name) {
                needs.entry(name).or_default().extend(users.iter().copied());
            }
        }
    }
    // Only a bare-metal object is split. Elsewhere the linker needs what any section does.
    for symbol in object.symbols().filter(|_| !target.is_bare_metal()) {
        let name = c_name(symbol.name()?);
        if symbol.is_undefined() && !toolchain_has(target, &name) {
            needs.entry(name).or_insert(BTreeSet::from(["the object"]));
        }
    }
    let mut faults = Vec::new();
    for (name, users) in needs {
        let users = Vec::from_iter(users).join(", ");
        faults.push(match &*name {
            PANIC => format!("a panic is reachable from {users}"),
            _ => format!("the stray symbol {name} is needed by {users}"),
        });
    }
    for export in graph::exports(object) {
        let name = c_name(export.name()?);
        // COFF pools constants under global names that no C identifier can clash with.
        if !name.starts_with("bregman_") && !name.contains('@') {
            faults.push(format!("the stray symbol {name} is defined"));
        }
    }
    ensure!(
        faults.is_empty(),
        "the archive is not sealed:\n{}",
        faults.join("\n")
    );
    Ok(())
}

/// Whether `name` is a `mem*` function, or a helper that every C toolchain for the target links.
fn toolchain_has(target: &Target, name: &str) -> bool {
    match name {
        "memcpy" | "memmove" | "memset" | "memcmp" | "_GLOBAL_OFFSET_TABLE_" => true,
        // LLVM fills memory with these of libSystem, which every program for an Apple system links.
        "bzero" | "memset_pattern16" => target.triple.contains("-apple-"),
        // Microsoft's run-time library has none of libgcc's arithmetic.
        _ if target.is_msvc() => matches!(name, "__chkstk" | "_fltused"),
        // These belong to the C library, and not every one has them.
        _ if name.starts_with("__aeabi_mem") => false,
        _ => name.starts_with("__") && !name.starts_with("__rust"),
    }
}
