//! Tells the kernels what `cfg` cannot see on stable Rust.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(bregman_archive)");
}
