//! Fuzzes every C function against the invariants in `tests/c/calls`:
//!
//! ```sh
//! RUSTC_BOOTSTRAP=1 cargo fuzz run calls -- -max_total_time=1200
//! ```

#![no_main]

// Links the functions that the C code calls.
use bregman as _;

unsafe extern "C" {
    fn fuzz_one_call(bytes: *const u8, count: usize);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // SAFETY: the pointer and the count are a slice's.
    unsafe { fuzz_one_call(bytes.as_ptr(), bytes.len()) }
});
