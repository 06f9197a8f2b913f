//! The files of a bundle or a package. None names the folder that it was built in, or the time.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::tool;

/// Each file's contents, by its path with `/` between the parts.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into());
    }

    /// Adds the text files that match a `pattern` in one of the checkout's folders, under `to`.
    /// Each of the `blanks`, such as `@VERSION@`, is filled in.
    pub fn copy(
        &mut self,
        from: &str,
        pattern: &str,
        to: &str,
        blanks: &[(&str, &str)],
    ) -> Result<()> {
        for path in tool::files(&format!("{from}{pattern}"))? {
            if path.is_dir() {
                continue;
            }
            let parts = path.strip_prefix(tool::root().join(from))?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            let mut text = fs_err::read_to_string(&path)?;
            for (blank, value) in blanks {
                text = text.replace(blank, value);
            }
            self.add(&format!("{to}{}", parts.join("/")), text);
        }
        Ok(())
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in &self.0 {
            let path = folder.join(name);
            fs_err::create_dir_all(path.parent().context("a file has no folder")?)?;
            fs_err::write(path, bytes)?;
        }
        println!("{}", folder.display());
        Ok(())
    }
}
