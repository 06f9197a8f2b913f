//! What only the stand-alone archive holds.

#![cfg(bregman_archive)]

/// Calls a function that nothing defines. So an archive links only if the optimiser has removed
/// every path that leads here, which proves that no C function can panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn bregman_can_panic() -> !;
    }
    bregman_can_panic()
}

// LLVM copies and fills memory through the Arm run-time ABI's own functions, which libgcc and some
// C libraries lack. These private ones call the standard functions, whose arguments they reorder.
// They are in assembly because LLVM would compile a call of `memset` back to `__aeabi_memset`.
#[cfg(all(target_arch = "arm", target_os = "none"))]
#[duplicate::duplicate_item(
    name                standard    reorder;
    ["__aeabi_memcpy"]  ["memcpy"]  [""];
    ["__aeabi_memmove"] ["memmove"] [""];
    ["__aeabi_memclr"]  ["memset"]  ["movs r2, r1; movs r1, #0"];
    ["__aeabi_memset"]  ["memset"]  ["movs r3, r1; movs r1, r2; movs r2, r3"];
)]
core::arch::global_asm!(
    concat!(".pushsection .text.", name, ", \"ax\", %progbits"),
    ".p2align 1",
    concat!(".thumb_func\n", name, ":"),
    concat!(".thumb_func\n", name, "4:"),
    concat!(".thumb_func\n", name, "8:"),
    "push {{r4, lr}}",
    reorder,
    concat!("bl ", standard),
    "pop {{r4, pc}}",
    ".popsection",
);
