//! The sealed static library.
//!
//! A Rust `staticlib` carries the whole of `core` and its own `logf`, `memcpy` and soft-float
//! routines, which would replace the firmware's. So the archive is made from the one object that
//! link-time optimisation leaves, which holds only our code and exports only the C functions.

mod graph;
mod seal;
mod split;

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::Result;
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::BinaryFormat;

use crate::target::Target;
use crate::tool;

/// The name and contents of one object in the archive.
type Member = (String, Vec<u8>);

/// Builds `libbregman.a` in a scratch folder, and returns its path.
pub fn build(target: &Target) -> Result<PathBuf> {
    let bytes = fs_err::read(compile(target)?)?;
    let object = object::File::parse(&*bytes)?;
    seal::check(&object)?;

    // Hosts keep the object whole, and with it the unwind tables that debuggers and profilers read.
    let members = if target.is_bare_metal() {
        split::split(&object)?
    } else {
        vec![("bregman.o".into(), bytes.clone())]
    };
    let members: Vec<_> = members
        .into_iter()
        .map(|(name, bytes)| NewArchiveMember::new(bytes, &DEFAULT_OBJECT_READER, name))
        .collect();
    let kind = match object.format() {
        BinaryFormat::MachO => ArchiveKind::Darwin,
        BinaryFormat::Coff => ArchiveKind::Coff,
        _ => ArchiveKind::Gnu,
    };
    let mut archive = Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &members, kind, false, None)?;

    let path = tool::scratch(&target.name())?.join("libbregman.a");
    fs_err::write(&path, archive.into_inner())?;
    Ok(path)
}

/// Compiles the crate to one object, with a section for each function, and returns its path.
fn compile(target: &Target) -> Result<PathBuf> {
    target.require()?;
    let folder = tool::scratch("cargo")?;
    let object = folder.join(target.name() + ".o");
    // These replace the user's own flags. `build.rs` reads them to choose the kernels.
    let flags = target.cpu.iter().map(|cpu| format!("-Ctarget-cpu={cpu}"));
    tool::run(
        tool::cargo()
            .args([
                "rustc",
                "--quiet",
                "--lib",
                "--features=capi",
                "--crate-type=staticlib",
            ])
            .args(["--profile=dist", "--target", &target.triple])
            .args(["--", "--cfg=bregman_archive"])
            .arg(format!("--emit=obj={}", object.display()))
            .env("CARGO_TARGET_DIR", folder)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.collect::<String>())
            .env(
                "CARGO_PROFILE_DIST_OPT_LEVEL",
                if target.size { "s" } else { "3" },
            ),
    )?;
    Ok(object)
}
