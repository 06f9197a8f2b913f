//! A bundle: the headers, and the archive for one target.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::files::Files;
use super::header;
use crate::target::Target;
use crate::{archive, tool};

pub fn build(target: &Target) -> Result<Files> {
    let mut files = common(target, "include/", &header::check(target)?)?;
    let archive = archive::build(target)?;
    let name = file_name(&archive)?;
    files.add(&format!("lib/{name}"), fs_err::read(&archive)?);
    let blanks = [
        ("@VERSION@", &*version()?),
        ("@TARGET@", &target.name()),
        ("@ARCHIVE@", name),
    ];
    files.copy("packaging/bundle/", "**/*", "", &blanks)?;
    files.copy("packaging/", "*.cmake", "lib/cmake/bregman/", &blanks)?;
    Ok(files)
}

/// The manual's page, the licences of `target`'s archive, and the headers in `include`, where
/// `bregman.h` has an `opening`.
pub fn common(target: &Target, include: &str, opening: &str) -> Result<Files> {
    const DOC: &str = "share/doc/bregman/";
    let mut files = Files::default();
    files.copy("include/", "**/*", include, &[])?;
    files.add(
        &format!("{include}bregman.h"),
        header::opening_with(opening)?,
    );
    files.copy("docs/", "linking.md", DOC, &[])?;
    files.copy("", "LICENSE-*", DOC, &[])?;
    files.add(&format!("{DOC}THIRD-PARTY-NOTICES"), notices(target)?);
    Ok(files)
}

/// The crate's version.
pub fn version() -> Result<String> {
    let id = tool::output(tool::cargo().args(["pkgid", "bregman"]))?;
    Ok(id
        .trim()
        .rsplit(['#', '@'])
        .next()
        .unwrap_or_default()
        .into())
}

/// The licences of the packages that were compiled into the archive.
fn notices(target: &Target) -> Result<String> {
    let mut text = format!(
        "The archive was compiled by {}\
         It holds parts of Rust's core library, copyright The Rust Project Contributors, under\n\
         the terms of LICENSE-MIT or LICENSE-APACHE, and may hold parts of the packages below.\n",
        tool::output(tool::rustc().arg("--version"))?
    );
    for package in archive::dependencies(target)? {
        let pattern = glob::Pattern::escape(&package.to_string_lossy()) + "/LICENSE*";
        let licences = glob::glob(&pattern)?.collect::<Result<Vec<_>, _>>()?;
        ensure!(
            !licences.is_empty(),
            "{} has no licence file",
            package.display()
        );
        for licence in licences {
            text += &format!(
                "\n==== {}: {}\n\n",
                file_name(&package)?,
                file_name(&licence)?
            );
            text += &fs_err::read_to_string(licence)?;
        }
    }
    Ok(text)
}

fn file_name(path: &Path) -> Result<&str> {
    let name = path.file_name().and_then(|name| name.to_str());
    name.with_context(|| format!("{} has no name in UTF-8", path.display()))
}
