//! Compiles the descriptions of the calls, which the bad-input test shares.

fn main() {
    println!("cargo::rerun-if-changed=../tests/c/calls");
    println!("cargo::rerun-if-changed=../include");
    let sources = glob::glob("../tests/c/calls/**/*.c").expect("the pattern is valid");
    cc::Build::new()
        .include("../include")
        .files(
            sources
                .flatten()
                .filter(|path| !path.ends_with("bad_input.c") && !path.ends_with("random.c")),
        )
        // Nothing refers to a case by name.
        .link_lib_modifier("+whole-archive")
        .compile("calls");
}
