//! What a bundle holds. No file names the folder that it was built in, or the time.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::target::Target;
use crate::{archive, tool};

/// The checkout's files that a bundle holds, and the folder that each goes to.
const COPIES: [(&str, &str); 6] = [
    ("include/*.h*", "include/"),
    ("include/bregman/*", "include/bregman/"),
    ("cmake/bregman.pc.in", "lib/pkgconfig/"),
    ("cmake/bregman-*", "lib/cmake/bregman/"),
    ("docs/linking.md", "share/doc/bregman/"),
    ("LICENSE-*", "share/doc/bregman/"),
];

pub struct Bundle {
    pub version: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    pub fn build(target: &Target) -> Result<Self> {
        let id = tool::output(tool::cargo().args(["pkgid", "bregman"]))?;
        let version = id.trim().rsplit(['#', '@']).next().unwrap_or_default();

        let mut files = BTreeMap::from([
            (
                "lib/libbregman.a".into(),
                fs_err::read(archive::build(target)?)?,
            ),
            (
                "share/doc/bregman/THIRD-PARTY-NOTICES".into(),
                notices(target)?.into(),
            ),
        ]);
        for (pattern, folder) in COPIES {
            for path in tool::files(pattern)? {
                let mut text = fs_err::read_to_string(&path)?;
                let mut name = file_name(&path)?;
                if let Some(filled) = name.strip_suffix(".in") {
                    name = filled;
                    text = text
                        .replace("@VERSION@", version)
                        .replace("@TRIPLE@", &target.triple)
                        .replace("@CPU@", target.cpu.as_deref().unwrap_or("generic"));
                }
                files.insert(format!("{folder}{name}"), text.into());
            }
        }
        Ok(Self {
            version: version.into(),
            files,
        })
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in &self.files {
            let path = folder.join(name);
            fs_err::create_dir_all(path.parent().unwrap_or(folder))?;
            fs_err::write(path, bytes)?;
        }
        println!("{}", folder.display());
        Ok(())
    }

    /// A `.tar.gz` that unpacks to `folder`.
    pub fn tarball(&self, folder: &str) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (name, bytes) in &self.files {
            let mut header = tar::Header::new_ustar();
            header.set_mode(0o644);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
            header.set_size(bytes.len() as u64);
            tar.append_data(&mut header, format!("{folder}/{name}"), &bytes[..])?;
        }
        Ok(tar.into_inner()?.finish()?)
    }
}

/// The licences of the packages that were compiled into the archive.
fn notices(target: &Target) -> Result<String> {
    let mut text = format!(
        "libbregman.a was compiled by {}\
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
