//! An ordinary Rust static library, with its own panic handler and its own copy of `core`.

#![cfg_attr(target_os = "none", no_std)]

#[unsafe(no_mangle)]
extern "C" fn neighbour_prime(index: usize) -> u32 {
    [2, 3, 5, 7][index]
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
