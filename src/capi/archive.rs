//! What only the stand-alone archive holds.

#![cfg(bregman_archive)]

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
