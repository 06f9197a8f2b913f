//! `cargo xtask header`: `include/bregman.h`, from `src/capi`.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use quote::ToTokens;
use syn::Item;

use xtask::tool;

/// The modules of `capi`, in the order that a reader of the header meets them.
const ORDER: [&str; 10] = [
    "status",
    "found",
    "fixed",
    "scores",
    "integer",
    "histogram",
    "scoring",
    "monitor",
    "generator",
    "geometry",
];

/// Generates include/bregman.h.
#[derive(Parser)]
#[command(bin_name = "cargo xtask header")]
struct Args {
    /// Write nothing, and fail if the committed header is stale.
    #[arg(long)]
    check: bool,
}

fn main() -> std::process::ExitCode {
    tool::finish(run(&Args::parse()))
}

fn run(args: &Args) -> Result<()> {
    let path = tool::root().join("include/bregman.h");
    let header = generate()?;
    if !args.check {
        return Ok(fs_err::write(path, header)?);
    }
    ensure!(
        fs_err::read_to_string(path)? == header,
        "include/bregman.h is stale: run `cargo xtask header`"
    );
    Ok(())
}

fn generate() -> Result<String> {
    let source = tool::scratch("header")?.join("capi.rs");
    fs_err::write(&source, expanded_capi()?)?;

    let mut config = cbindgen::Config::from_file(tool::root().join("cbindgen.toml"))
        .map_err(anyhow::Error::msg)?;
    // cbindgen cannot write a function-like macro, so a module keeps its own in a `.h` beside it.
    let preamble = config.after_includes.get_or_insert_default();
    for macros in tool::files("src/capi/**/*.h")? {
        *preamble += "\n\n";
        *preamble += fs_err::read_to_string(macros)?.trim_end();
    }

    let mut header = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config);
    builder.with_src(source).generate()?.write(&mut header);
    let header = String::from_utf8(header)?;
    let foreign: Vec<_> = header.lines().filter(|line| !line.is_ascii()).collect();
    ensure!(
        foreign.is_empty(),
        "old C compilers need ASCII:\n{}",
        foreign.join("\n")
    );
    Ok(header)
}

/// The items of `capi` with their macros expanded, since cbindgen skips what a macro makes.
fn expanded_capi() -> Result<String> {
    let expanded = tool::output(
        tool::cargo()
            .args([
                "rustc",
                "--quiet",
                "--lib",
                "--profile=check",
                "--features=capi",
            ])
            .args(["--", "-Zunpretty=expanded"])
            .env("CARGO_TARGET_DIR", tool::scratch("header")?)
            .env("RUSTC_BOOTSTRAP", "bregman"),
    )?;
    let capi = syn::parse_file(&expanded)?
        .items
        .into_iter()
        .find_map(|item| match item {
            Item::Mod(module) if module.ident == "capi" => module.content,
            _ => None,
        });
    let (_, mut items) = capi.context("the crate has no `capi` module")?;
    items.sort_by_key(|item| match item {
        Item::Mod(module) => ORDER.iter().position(|name| module.ident == name),
        _ => None,
    });
    Ok(items
        .iter()
        .map(|item| format!("{}\n", item.to_token_stream()))
        .collect())
}
