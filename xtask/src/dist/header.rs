//! Preprocessor text that matches an archive to the compiler's flags. It is in the header, where no
//! build system can hide a flag from it.

use anyhow::{Context, Result, bail};

use super::needs::condition;
use super::standard_targets;
use crate::target::Target;
use crate::tool;

const GUARD: &str = "#define BREGMAN_H";
const MARK: &str = "bregman_probe_finds_";

/// `bregman.h`, with `text` before its declarations.
pub fn opening_with(text: &str) -> Result<String> {
    let header = fs_err::read_to_string(tool::root().join("include/bregman.h"))?;
    let (comment, rest) = header.split_once(GUARD).context("bregman.h has no guard")?;
    Ok(format!("{comment}{GUARD}\n\n{}{rest}", text.trim_end()))
}

/// An `#if` that gives the line of the first target that suits, or else the `last`.
pub fn first_that_suits<'a>(
    lines: impl IntoIterator<Item = (&'a Target, String)>,
    last: &str,
) -> String {
    let branch = |(target, line)| format!("if {}\n{line}\n#el", condition(target));
    let branches: String = lines.into_iter().map(branch).collect();
    format!("#{branches}se\n{last}\n#endif\n")
}

/// Stops a compiler whose flags do not suit the target, and names the bundle that does.
pub fn check(target: &Target) -> Result<String> {
    let this = format!(
        "This bregman bundle is {}, but the compiler's flags",
        target.name()
    );
    let standard = standard_targets()?;
    let advice = standard.iter().map(|other| {
        let line = format!("#error \"{this} need {}\"", other.name());
        (other, line)
    });
    let lines = [(target, "/* They do. */".into())]
        .into_iter()
        .chain(advice);
    Ok(format!(
        "/* The flags must suit this bundle's archive, if the compiler tells them. */\n\
         #if defined(__GNUC__) || defined(__clang__) || defined(_MSC_VER) || defined(__ARM_ARCH)\n\
         {}#endif\n",
        first_that_suits(lines, &format!("#error \"{this} suit no standard bundle\""))
    ))
}

/// A C file that defines a symbol whose name holds the index of the first target that suits. A name
/// can be read from any kind of object, even one for link-time optimisation.
pub fn probe(targets: &[Target]) -> String {
    let mark = |answer: &str| format!("extern char {MARK}{answer}_;\nchar {MARK}{answer}_ = 1;");
    let lines = targets.iter().enumerate();
    let unknown = format!(
        "#ifdef BREGMAN_CROSS_COMPILING\n\
         #error \"No standard bregman archive suits the compiler's flags: set BREGMAN_TARGET\"\n\
         #endif\n{}",
        mark("host")
    );
    let lines = lines.map(|(index, target)| (target, mark(&index.to_string())));
    first_that_suits(lines, &unknown)
}

/// The target that the [`probe`]'s object names, or `None` for the host.
pub fn probed(object: &[u8], targets: Vec<Target>) -> Result<Option<Target>> {
    let text = String::from_utf8_lossy(object);
    let finds = |answer: &str| text.contains(&format!("{MARK}{answer}_"));
    let mut targets = targets.into_iter().enumerate();
    match targets.find(|(index, _)| finds(&index.to_string())) {
        Some((_, target)) => Ok(Some(target)),
        None if finds("host") => Ok(None),
        None => bail!("the probe's object names no target: set BREGMAN_TARGET"),
    }
}
