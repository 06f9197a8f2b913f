//! An archive of only some of the C functions, which builds in a fraction of the time.

use std::path::Path;

use anyhow::{Result, ensure};

/// The parts of `src/capi`. A C test or benchmark of one has a name that starts with its own.
const ALL: [&str; 7] = [
    "fixed",
    "scores",
    "integer",
    "histogram",
    "scoring",
    "monitor",
    "geometry",
];

/// The parts that an archive holds.
#[derive(Clone, PartialEq)]
pub struct Parts(Vec<&'static str>);

impl Parts {
    /// Those in a list such as `scores,monitor`, or all if it is empty.
    pub fn named(list: &str) -> Result<Self> {
        let names = Vec::from_iter(list.split_terminator(','));
        for name in &names {
            ensure!(
                ALL.contains(name),
                "{name} is not a part: use {}",
                ALL.join(", ")
            );
        }
        let wanted = |part: &&str| names.is_empty() || names.contains(part);
        Ok(Self(ALL.into_iter().filter(wanted).collect()))
    }

    /// Those that `BREGMAN_PARTS` lists.
    pub fn from_env() -> Result<Self> {
        Self::named(&std::env::var("BREGMAN_PARTS").unwrap_or_default())
    }

    pub fn is_whole(&self) -> bool {
        self.0 == ALL
    }

    /// A name for the selection's files.
    pub fn name(&self) -> String {
        if self.is_whole() {
            "whole".into()
        } else {
            self.0.join("+")
        }
    }

    fn missing(&self) -> impl Iterator<Item = &'static str> {
        ALL.into_iter().filter(|part| !self.0.contains(part))
    }

    /// The flags that make rustc leave out the rest.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let without = self
            .missing()
            .map(|part| format!("--cfg=bregman_without=\"{part}\""));
        without.chain((!self.is_whole()).then(|| "--allow=unused".into()))
    }

    /// Whether this C file can link: it is of no part that is left out.
    pub fn serve(&self, source: &Path) -> bool {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        !self.missing().any(|part| name.starts_with(part))
    }
}
