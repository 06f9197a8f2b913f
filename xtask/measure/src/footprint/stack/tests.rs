use super::worst_case;

/// The bound for the first of some routines, which are laid out at 0x100, 0x200 and so on.
fn bound(routines: &[(&str, &[&str])]) -> Result<u64, String> {
    let mut disassembly = String::new();
    for (start, (name, code)) in (0x100..).step_by(0x100).zip(routines) {
        disassembly += &format!("{start:08x} <{name}>:\n");
        for (address, line) in (start..).step_by(4).zip(*code) {
            disassembly += &format!("    {address:x}:\t{line}\n");
        }
        disassembly += "\n";
    }
    worst_case(&disassembly, 0x100, &[0x201, 7]).map_err(|error| error.to_string())
}

#[test]
fn a_frame_is_everything_that_lowers_the_stack_pointer() {
    let code = [
        "push\t{r4, r5, lr}",
        "stmdb\tsp!, {r8, r9}",
        "str.w\tfp, [sp, #-4]!",
        "vpush\t{d8-d10}",
        "sub\tsp, #40\t@ 0x28",
        "add\tsp, #40\t@ 0x28",
    ];
    assert_eq!(bound(&[("f", &code)]), Ok(12 + 8 + 4 + 24 + 40));
}

#[test]
fn a_large_frame_comes_from_the_literal_pool() {
    let code = [
        "ldr\tr6, [pc, #4]\t@ (108 <f+0x8>)",
        "add\tsp, r6",
        ".word\t0xfffff800",
    ];
    assert_eq!(bound(&[("f", &code)]), Ok(2048));
}

#[test]
fn a_call_keeps_the_frame_and_a_tail_call_does_not() {
    let via = |branch| bound(&[("f", &["push\t{r7, lr}", branch]), ("g", &["sub\tsp, #16"])]);
    assert_eq!(via("bl\t200 <g>"), Ok(24));
    assert_eq!(via("blne\t200 <g>"), Ok(24));
    assert_eq!(via("b.w\t200 <g>"), Ok(16));
    assert_eq!(via("blx\tr3"), Ok(24));
    assert_eq!(via("bx\tr3"), Ok(16));
    assert_eq!(via("ble.w\t200 <g>"), Ok(16));
}

#[test]
fn assembly_falls_into_the_next_routine() {
    let add: &[_] = &["push\t{r4, lr}", "pop\t{r4, pc}"];
    assert_eq!(
        bound(&[("__sub", &["eor.w\tr3, r3, #1"]), ("__add", add)]),
        Ok(8)
    );
}

#[test]
fn what_has_no_bound_is_refused() {
    let refusal = |line| bound(&[("f", &[line])]).unwrap_err();
    assert_eq!(refusal("bl\t100 <f>"), "f is recursive");
    assert_eq!(
        refusal("sub.w\tsp, sp, r0"),
        "f: `sub sp, sp, r0` has no bound"
    );
    assert_eq!(refusal("mov\tsp, r4"), "f: `mov sp, r4` has no bound");
}
