//! The header's sections, and the order within each.

use std::path::Path;

use anyhow::{Result, ensure};
use xtask::tool;

use crate::declaration::{Declaration, words};
use crate::source::Item;

/// Each section's title, the modules of `capi` that fill it, and how the names in it start.
const SECTIONS: [(&str, &[&str], &str); 11] = [
    (
        "Statuses and limits",
        &["", "status", "found", "connection"],
        "",
    ),
    ("Trinoulli: three classes", &["fixed"], "bregman_trinoulli_"),
    (
        "Bernoulli: two classes, with the functions of the trinoulli",
        &["fixed"],
        "bregman_bernoulli_",
    ),
    ("Itakura-Saito on two bins, likewise", &["fixed"], ""),
    ("Scores of weights, logits and spectra", &["scores"], ""),
    (
        "Scores of integers, with no floating point",
        &["integer"],
        "",
    ),
    (
        "Histograms: distances, drift tests and fitting",
        &["histogram"],
        "",
    ),
    ("The monitor", &["monitor"], ""),
    ("Codebooks, centroids and k-means", &["scoring"], ""),
    ("Generators at any dimension", &["generator"], ""),
    ("Geometry at any dimension", &["geometry"], ""),
];

/// The list of contents, and the sections.
pub fn arrange(items: &[Item], waiting: Vec<Declaration>) -> Result<(String, String)> {
    let mut body = Body {
        items,
        waiting,
        text: String::new(),
    };
    let (mut contents, mut macros) = (String::new(), tool::files("src/capi/**/*.h")?);
    for (number, (title, modules, prefix)) in (1..).zip(SECTIONS) {
        contents += &format!(" * {number:3}. {title}\n");
        body.text += &format!("\n/* {:=<94} */\n", format!("==== {number}. {title} "));
        // cbindgen cannot write a function-like macro, so a module keeps its own in a `.h`.
        for file in macros.extract_if(.., |file| modules.contains(&module_of(file, items))) {
            body.text += &format!("\n{}\n", fs_err::read_to_string(file)?.trim_end());
        }
        for module in modules {
            let here = |item: &&Item| item.module == *module && item.name.starts_with(prefix);
            items
                .iter()
                .filter(here)
                .for_each(|item| body.write(&item.name));
        }
    }
    let homeless = Vec::from_iter(body.waiting.iter().map(|left| &*left.name));
    ensure!(
        homeless.is_empty() && macros.is_empty(),
        "no section holds {homeless:?} {macros:?}"
    );
    Ok((contents, body.text))
}

/// The module of `capi` that a file is in, or is named after. Empty for `capi` itself.
fn module_of<'a>(file: &Path, items: &'a [Item]) -> &'a str {
    let (path, capi) = (file.with_extension(""), tool::root().join("src/capi"));
    let mut modules = items.iter().map(|item| &*item.module);
    modules
        .find(|module| !module.is_empty() && path.starts_with(capi.join(module)))
        .unwrap_or_default()
}

struct Body<'a> {
    items: &'a [Item],
    waiting: Vec<Declaration>,
    text: String,
}

impl Body<'_> {
    /// Writes a declaration, unless that is done: after the types that it needs, with its twins
    /// under the same comment, and before the constants of its type.
    fn write(&mut self, name: &str) {
        let Some(first) = self.waiting.extract_if(.., |next| next.name == name).next() else {
            return;
        };
        let twins = Vec::from_iter(self.waiting.extract_if(.., |next| next.is_twin_of(&first)));
        let twins = String::from_iter(twins.iter().map(Declaration::bare));
        for word in words(&(first.bare() + &twins)) {
            if self
                .waiting
                .iter()
                .any(|next| next.is_type() && next.name == word)
            {
                self.write(word);
            }
        }
        // The small families share their comments, which stand with the first.
        let shared = |item: &Item| item.name == name && item.module == "fixed";
        if !(self.items.iter().any(shared) && self.text.contains(&first.comment)) {
            self.text += &format!("\n{}", first.comment);
        }
        self.text += &(first.code + &twins);
        let constants = self
            .items
            .iter()
            .filter(|item| item.of_type.as_deref() == Some(name));
        constants.for_each(|constant| self.write(&constant.name));
    }
}
