//! The C side: what cbindgen writes for each item, laid out for a reader.

use anyhow::{Context, Result};
use xtask::tool;

use crate::source::Capi;

const WIDTH: usize = 100;

pub struct Declaration {
    pub name: String,
    /// The comment before it, which may be empty.
    pub comment: String,
    pub code: String,
}

/// Every declaration, in cbindgen's order.
pub fn all(capi: &Capi) -> Result<Vec<Declaration>> {
    let source = tool::scratch("header")?.join("capi.rs");
    fs_err::write(&source, capi.text())?;
    let config = cbindgen::Config::from_file(tool::root().join("cbindgen.toml"));
    let builder = cbindgen::Builder::new().with_config(config.map_err(anyhow::Error::msg)?);
    let mut text = Vec::new();
    builder.with_src(source).generate()?.write(&mut text);
    let text = String::from_utf8(text)?;
    text.trim().split("\n\n").map(Declaration::parse).collect()
}

impl Declaration {
    fn parse(text: &str) -> Result<Self> {
        let text = shorten_comments(text.trim());
        let code_starts = text.find("*/\n").filter(|_| text.starts_with("/*"));
        let (comment, code) = text.split_at(code_starts.map_or(0, |end| end + "*/\n".len()));
        let name = match () {
            () if code.starts_with("#define") => words(code).nth(1),
            () if code.starts_with("typedef struct") && code.contains('{') => words(code).last(),
            () => match code.split_once('(') {
                Some((_, pointer)) if pointer.starts_with('*') => words(pointer).next(),
                Some((head, _)) => words(head).last(),
                None => code.split('[').next().and_then(|head| words(head).last()),
            },
        };
        Ok(Self {
            name: name.with_context(|| format!("no name in {text:?}"))?.into(),
            comment: comment.into(),
            code: code.lines().map(wrap).collect(),
        })
    }

    pub fn is_type(&self) -> bool {
        self.code.starts_with("typedef")
    }

    /// Whether the two differ only in the type of their input, and say the same.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let stem = |name: &'_ str| {
            let (stem, suffix) = name.rsplit_once('_')?;
            let bits = suffix.strip_prefix(['f', 'i', 'u'])?;
            bits.parse::<u8>().ok().map(|_| stem.to_owned())
        };
        stem(&self.name).is_some()
            && stem(&self.name) == stem(&other.name)
            && self.comment == other.comment
    }

    /// The code, less the comments on a struct's fields.
    pub fn bare(&self) -> String {
        let is_code = |line: &&str| !line.trim_start().starts_with(['/', '*']);
        self.code.split_inclusive('\n').filter(is_code).collect()
    }
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// Puts on one line each comment that fits there.
fn shorten_comments(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        if let [.., open, only] = &lines[..]
            && (open.trim(), line.trim()) == ("/**", "*/")
            && only.len() + "* */".len() <= WIDTH
        {
            let short = format!("{open}{} */", &only.trim_start()[1..]);
            lines.splice(lines.len() - 2.., [short]);
        } else {
            lines.push(line.into());
        }
    }
    lines.join("\n")
}

/// Breaks a long line between parameters.
fn wrap(line: &str) -> String {
    if line.trim_start().starts_with(['/', '*', '#']) {
        return format!("{line}\n");
    }
    let indent = line.len() - line.trim_start().len() + 4;
    let (mut text, mut column) = (String::new(), 0);
    for piece in line.split_inclusive(", ") {
        if column > 0 && column + piece.trim_end().len() > WIDTH {
            text = format!("{}\n{:indent$}", text.trim_end(), "");
            column = indent;
        }
        text += piece;
        column += piece.len();
    }
    text + "\n"
}
