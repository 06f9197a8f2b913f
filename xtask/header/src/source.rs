//! The Rust side: `capi` with its macros expanded, since cbindgen skips what a macro makes.

use anyhow::{Context, Result};
use quote::ToTokens;
use xtask::tool;

pub struct Capi(Vec<syn::Item>);

/// Something that `capi` names.
pub struct Item {
    pub name: String,
    /// The module of `capi` that holds it, at any depth. Empty for `capi` itself.
    pub module: String,
    /// A constant's type.
    pub of_type: Option<String>,
}

impl Capi {
    pub fn expand() -> Result<Self> {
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
                syn::Item::Mod(module) if module.ident == "capi" => module.content,
                _ => None,
            });
        Ok(Self(capi.context("the crate has no `capi` module")?.1))
    }

    pub fn text(&self) -> String {
        self.0
            .iter()
            .map(|item| format!("{}\n", item.to_token_stream()))
            .collect()
    }

    /// In the order of the source.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        collect(&self.0, "", &mut items);
        items
    }
}

fn collect(source: &[syn::Item], module: &str, items: &mut Vec<Item>) {
    for item in source {
        let (name, of_type) = match item {
            syn::Item::Mod(syn::ItemMod {
                ident,
                content: Some((_, inner)),
                ..
            }) => {
                let name = ident.to_string();
                collect(inner, if module.is_empty() { &name } else { module }, items);
                continue;
            }
            syn::Item::Const(item) => (
                item.ident.to_string(),
                Some(item.ty.to_token_stream().to_string()),
            ),
            syn::Item::Fn(item) => (symbol(item), None),
            syn::Item::Static(item) => (item.ident.to_string(), None),
            syn::Item::Struct(item) => (item.ident.to_string(), None),
            syn::Item::Type(item) => (item.ident.to_string(), None),
            _ => continue,
        };
        items.push(Item {
            name,
            module: module.into(),
            of_type,
        });
    }
}

/// A function's name in C: its `export_name`, or else its own.
fn symbol(function: &syn::ItemFn) -> String {
    let exported = function.attrs.iter().find_map(|attribute| {
        let text = attribute.meta.require_list().ok()?.tokens.to_string();
        Some(text.strip_prefix("export_name")?.split('"').nth(1)?.into())
    });
    exported.unwrap_or_else(|| function.sig.ident.to_string())
}
