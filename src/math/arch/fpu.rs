//! What a microcontroller's FPU does and stable `core` lacks. `libm` has the hosts' square root.
//!
//! On Arm the operand goes through core registers: the `sreg` class needs a double-precision FPU.

#[cfg(bregman_fpu)]
use core::arch::asm;

#[cfg(not(all(bregman_double_fpu, target_arch = "arm")))]
pub use libm::sqrt as sqrt_f64;
#[cfg(not(bregman_fpu))]
pub use libm::sqrtf as sqrt_f32;

#[cfg(all(bregman_fpu, target_arch = "arm"))]
#[inline(always)]
pub fn sqrt_f32(mut x: f32) -> f32 {
    // SAFETY: the target has these instructions, which touch only the registers named.
    unsafe {
        asm!("vmov s15, {0}", "vsqrt.f32 s15, s15", "vmov {0}, s15",
            inout(reg) x, out("s15") _, options(pure, nomem, nostack));
    }
    x
}

#[cfg(all(bregman_double_fpu, target_arch = "arm"))]
#[inline(always)]
pub fn sqrt_f64(mut x: f64) -> f64 {
    // SAFETY: the target has this instruction, which touches only its operand.
    unsafe { asm!("vsqrt.f64 {0}, {0}", inout(dreg_low16) x, options(pure, nomem, nostack)) };
    x
}

#[cfg(all(bregman_fpu, target_arch = "riscv32"))]
#[inline(always)]
pub fn sqrt_f32(mut x: f32) -> f32 {
    // SAFETY: the target has this instruction, which touches only its operand.
    unsafe { asm!("fsqrt.s {0}, {0}", inout(freg) x, options(pure, nomem, nostack)) };
    x
}

/// A binary16's value, on a Cortex-M whose FPU converts it.
#[cfg(all(bregman_fpu, bregman_dsp))]
#[inline(always)]
pub fn widen_by_fpu(half: u16) -> Option<f32> {
    let mut bits = u32::from(half);
    // SAFETY: the target has these instructions, which touch only the registers named.
    unsafe {
        asm!("vmov s15, {0}", "vcvtb.f32.f16 s15, s15", "vmov {0}, s15",
            inout(reg) bits, out("s15") _, options(pure, nomem, nostack));
    }
    Some(f32::from_bits(bits))
}

#[cfg(not(all(bregman_fpu, bregman_dsp)))]
#[inline(always)]
pub fn widen_by_fpu(_: u16) -> Option<f32> {
    None
}
