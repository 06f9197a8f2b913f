//! Short sequences, worked out from the manuals' rules. `taken` marks a branch that was.

use super::{Clock, Core, Timing};

#[track_caller]
fn takes(core: Core, cycles: u64, sequence: &str) {
    let mut clock = Clock::new(core);
    for line in sequence.split("; ") {
        match line.split_once(' ') {
            Some((mnemonic, operands)) => clock.run(Timing::new(core, mnemonic, operands)),
            None => clock.branch(),
        }
    }
    assert_eq!(clock.cycles(), cycles, "{sequence}");
}

#[test]
fn a_result_that_is_read_at_once_stalls() {
    for (cycles, sequence) in [
        (1 + 1 + 1, "vmul.f32 s0, s1, s2; vadd.f32 s3, s0, s2"),
        (1 + 1, "vmul.f32 s0, s1, s2; vadd.f32 s0, s10, s2"),
        (3, "vmul.f32 s0, s1, s2; adds r0, #4; vadd.f32 s3, s0, s2"),
        (1 + 1 + 1, "vcvt.f32.s32 s0, s0; vcmp.f32 s0, #0.0"),
        (1 + 1 + 2, "vsub.f32 s4, s1, s2; vstr s4, [r0]"),
        (1 + 1 + 3, "vsub.f32 s5, s1, s2; vstr d2, [r0]"),
        (1 + 1, "vabs.f32 s0, s1; vadd.f32 s3, s0, s2"),
    ] {
        takes(Core::M4F, cycles, sequence);
    }
}

#[test]
fn an_addend_does_not_stall() {
    takes(Core::M4F, 3 + 3, "vfma.f32 s0, s1, s2; vfma.f32 s0, s3, s4");
    takes(
        Core::M4F,
        3 + 1 + 3,
        "vfma.f32 s0, s1, s2; vfma.f32 s5, s0, s4",
    );
    takes(Core::M4F, 1, "vnmul.f32 s0, s1, s2");
}

#[test]
fn integer_instructions_go_on_during_a_division() {
    for (cycles, sequence) in [
        (14, "vdiv.f32 s0, s1, s2; adds r0, #4; ldr r1, [r0]"),
        (14 + 1, "vsqrt.f32 s0, s1; adds r0, #4; vadd.f32 s3, s0, s2"),
        (14 + 1 + 1, "vdiv.f32 s0, s1, s2; vadd.f32 s3, s0, s2"),
        (14 + 14, "vdiv.f32 s0, s1, s2; vdiv.f32 s3, s1, s2"),
        (
            1 + 7 + 7,
            "vdiv.f32 s0, s1, s2; udiv r0, r1, r2; sdiv r0, r0, r2",
        ),
    ] {
        takes(Core::M4F, cycles, sequence);
    }
}

#[test]
fn moves_loads_and_stores() {
    for (cycles, sequence) in [
        (
            2 + 2 + 1 + 1,
            "vmov r0, s0; vmov s1, ip; vmov.f32 s2, s1; vmov.f32 s2, #112",
        ),
        (
            2 + 1 + 1 + 2,
            "ldr r0, [r1]; vldr s0, [r1, #4]; vstr s0, [r2]; ldr r3, [r1]",
        ),
        (
            1 + 1 + 2,
            "str r0, [r1, #4]; strb.w r0, [r1], #1; str.w r0, [r1, r2, lsl #2]",
        ),
        (3 + 2 + 3, "ldrd r0, r1, [r2]; ldr r3, [r2]; vldr d0, [r2]"),
        (9 + 2, "vpush {d8-d11}; vldmia r0!, {s2}"),
        (4 + 2, "ldmia.w sp!, {r4, r5, pc}; taken"),
        (1 + 1 + 2, "bne.n 40; beq.n 40; taken"),
    ] {
        takes(Core::M4F, cycles, sequence);
    }
}

#[test]
fn the_m0_plus_overlaps_nothing() {
    takes(
        Core::M0Plus,
        2 + 2 + 2 + 1,
        "ldr r0, [r1]; ldr r2, [r1]; str r0, [r1]; muls r0, r2",
    );
    takes(Core::M0Plus, 2 + 3, "bls.n 40; taken; bl 80; taken");
    takes(Core::M0Plus, 3 + 5, "push {r4, lr}; pop {r4, pc}; taken");
}
