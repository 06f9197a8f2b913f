//! The sealed static library.
//!
//! A Rust `staticlib` carries the whole of `core` and its own `logf`, `memcpy` and soft-float
//! routines, which would replace the firmware's. So the archive is made from the one object that
//! link-time optimisation leaves, which holds only our code and exports only the C functions.

mod graph;
mod roster;
mod seal;
mod split;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::{BinaryFormat, ObjectSymbol, SymbolKind};

use crate::target::Target;
use crate::tool;

/// The name and contents of one object in the archive.
pub type Member = (String, Vec<u8>);

/// Builds the archive in a scratch folder, unless it is current, and returns its path.
pub fn build(target: &Target) -> Result<PathBuf> {
    let name = if target.is_msvc() {
        "bregman.lib"
    } else {
        "libbregman.a"
    };
    let path = tool::scratch(&format!("{}/{}", target.name(), target.parts.name()))?.join(name);
    let compiled = compile(target)?.0;
    let modified = |file: &Path| fs_err::metadata(file)?.modified();
    let newest_source = modified(&compiled)?.max(modified(&std::env::current_exe()?)?);
    if modified(&path).is_ok_and(|made| made > newest_source) {
        return Ok(path);
    }

    let bytes = fs_err::read(compiled)?;
    let object = object::File::parse(&*bytes)?;
    seal::check(&object, target)?;

    // Hosts keep the object whole, and with it the unwind tables that debuggers and profilers read.
    let members = if target.is_bare_metal() {
        split::split(&object)?
    } else {
        vec![("bregman.o".into(), bytes.clone())]
    };
    fs_err::write(&path, pack(members, object.format())?)?;
    Ok(path)
}

/// An archive of objects in this format, with an index and no times.
pub fn pack(members: Vec<Member>, format: BinaryFormat) -> Result<Vec<u8>> {
    let members: Vec<_> = members
        .into_iter()
        .map(|(name, bytes)| NewArchiveMember::new(bytes, &DEFAULT_OBJECT_READER, name))
        .collect();
    let kind = match format {
        BinaryFormat::MachO => ArchiveKind::Darwin,
        BinaryFormat::Coff => ArchiveKind::Coff,
        _ => ArchiveKind::Gnu,
    };
    let mut archive = Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &members, kind, false, None)?;
    Ok(archive.into_inner())
}

/// The names of the C functions.
pub fn functions(target: &Target) -> Result<BTreeSet<String>> {
    exports(target, SymbolKind::Text)
}

/// The names of the constant tables, such as the manifolds.
pub fn tables(target: &Target) -> Result<BTreeSet<String>> {
    exports(target, SymbolKind::Data)
}

fn exports(target: &Target, kind: SymbolKind) -> Result<BTreeSet<String>> {
    let bytes = fs_err::read(compile(target)?.0)?;
    let object = object::File::parse(&*bytes)?;
    graph::exports(&object)
        .filter(|export| export.kind() == kind)
        .map(|export| Ok(export.name()?.into()))
        .collect()
}

/// The folders of the other packages that are compiled for the archive.
pub fn dependencies(target: &Target) -> Result<BTreeSet<PathBuf>> {
    let for_target = cargo_folder(target)?.join(&target.triple);
    let mut folders = BTreeSet::new();
    for message in compile(target)?.1.lines() {
        let message: serde_json::Value = serde_json::from_str(message)?;
        let path = |pointer| message.pointer(pointer)?.as_str().map(Path::new);
        if path("/filenames/0").is_some_and(|library| library.starts_with(&for_target)) {
            folders.extend(
                path("/manifest_path")
                    .and_then(Path::parent)
                    .map(PathBuf::from),
            );
        }
    }
    folders.remove(tool::root());
    Ok(folders)
}

/// Compiles the crate to one object, with a section for each function. Returns the object's path
/// and Cargo's messages. Cargo shows its progress, and runs once in a process.
fn compile(target: &Target) -> Result<(PathBuf, String)> {
    static COMPILED: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());
    let compiled = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);

    let folder = cargo_folder(target)?;
    let object = folder.join(format!("{}.o", target.parts.name()));
    if let Some(messages) = compiled().get(&object) {
        return Ok((object, messages.clone()));
    }
    target.require()?;
    eprintln!("{:>12} {}", "Archive", target.name());
    // This replaces the user's own flags. `build.rs` reads it to choose the kernels.
    let flag = target.cpu.as_ref().map(|cpu| format!("-Ctarget-cpu={cpu}"));
    let messages = tool::output(
        tool::cargo()
            .args(["rustc", "--message-format=json-render-diagnostics"])
            .args(["--lib", "--features=capi", "--crate-type=staticlib"])
            .args(["--profile=dist", "--target", &target.triple])
            .args(["--", "--cfg=bregman_archive"])
            .args(target.parts.flags())
            .args(target.tuning())
            .arg(format!("--emit=obj={}", object.display()))
            .env("CARGO_TARGET_DIR", folder)
            .env("CARGO_ENCODED_RUSTFLAGS", flag.unwrap_or_default())
            .env(
                "CARGO_PROFILE_DIST_OPT_LEVEL",
                if target.size { "s" } else { "3" },
            ),
    )?;
    compiled().insert(object.clone(), messages.clone());
    Ok((object, messages))
}

/// Each target has its own, so that several can compile at once.
fn cargo_folder(target: &Target) -> Result<PathBuf> {
    tool::scratch(&format!("{}/cargo", target.name()))
}
