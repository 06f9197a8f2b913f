//! How a call through a constant table tells the linker what it needs.
//!
//! One table serves every function and both precisions, so a program that names it would link all
//! its methods. A roster lists one slot of each table, and belongs to the code that calls that
//! slot. In a microcontroller's archive the tables refer weakly to whatever is on a roster, and the
//! roster makes the linker load it: see `xtask/src/archive/roster.rs`. A method then stays only if
//! the program both names its table and calls its slot.

/// Declares that the code here calls one of these function pointers, which are constants.
macro_rules! roster {
    ($($method:expr),*) => {{
        #[cfg(all(bregman_archive, target_os = "none"))]
        {
            struct Entry(#[expect(dead_code, reason = "the linker reads it")] *const ());
            // SAFETY: nothing reads it.
            unsafe impl Sync for Entry {}
            static ROSTER: [Entry; [$(stringify!($method)),*].len()] = [$(Entry($method as *const ())),*];
            // SAFETY: there is no instruction.
            unsafe {
                core::arch::asm!("/* {} */", in(reg) &ROSTER, options(readonly, nostack, preserves_flags));
            }
        }
    }};
}
pub(crate) use roster;
