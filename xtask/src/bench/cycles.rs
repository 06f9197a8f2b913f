//! Counts instructions from QEMU's trace, and estimates cycles from their mnemonics.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::board::{Board, M0, M4F};
use crate::tool;

/// What one measured statement executed.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub instructions: u64,
    /// On the cores that have a model.
    pub cycles: Option<u64>,
}

struct Instruction {
    /// The address after it.
    next: u64,
    cycles: u64,
    function: Marker,
}

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Start,
    Stop,
    Other,
}

/// The cycles that a taken branch adds, on the cores that have a model.
pub fn branch_penalty(board: &str) -> Option<u64> {
    let penalties = [(M4F.name, 2), (M0.name, 1)];
    penalties
        .iter()
        .find(|entry| entry.0 == board)
        .map(|entry| entry.1)
}

/// Runs an image. Returns what it printed, and the cost of each measurement.
pub fn trace(board: &Board, image: &Path) -> Result<(String, Vec<Cost>)> {
    let instructions = disassemble(board, image)?;
    let penalty = branch_penalty(board.name);
    let printed = image.with_extension("txt");
    let mut qemu = board.runner(image)?;
    let help = tool::output(Command::new(qemu.get_program()).arg("-help"))?;
    // The flag was renamed in QEMU 8.1.
    qemu.args(match help.contains("one-insn-per-tb") {
        true => &["-accel", "tcg,one-insn-per-tb=on"][..],
        false => &["-singlestep"],
    });
    qemu.args(["-d", "exec,nochain"])
        .stdin(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = qemu
        .stdout(fs_err::File::create(&printed)?.into_file())
        .spawn()?;
    let mut log = BufReader::with_capacity(1 << 20, child.stderr.take().context("no trace")?);

    let (mut costs, mut open, mut expected) = (Vec::new(), None::<Cost>, 0);
    let mut line = String::new();
    while log.read_line(&mut line)? > 0 {
        // Trace 0: HOST_ADDRESS [BASE/ADDRESS/FLAGS/FLAGS] SYMBOL
        let address = line
            .split('/')
            .nth(1)
            .and_then(|field| u64::from_str_radix(field, 16).ok());
        if let Some((address, instruction)) =
            address.and_then(|at| Some((at, instructions.get(&at)?)))
        {
            match (instruction.function, &mut open) {
                (Marker::Start, _) => open = Some(Cost::default()),
                (Marker::Stop, _) => costs.extend(open.take()),
                (Marker::Other, Some(cost)) => {
                    let branched = cost.instructions > 0 && address != expected;
                    let cycles = cost.cycles.unwrap_or(0) + instruction.cycles;
                    cost.cycles = penalty.map(|penalty| cycles + penalty * u64::from(branched));
                    cost.instructions += 1;
                }
                (Marker::Other, None) => {}
            }
            expected = instruction.next;
        }
        line.clear();
    }
    let (status, printed) = (child.wait()?, fs_err::read_to_string(printed)?);
    ensure!(
        status.success(),
        "the benchmark failed after {:?}",
        printed.lines().last()
    );
    Ok((printed, costs))
}

fn disassemble(board: &Board, image: &Path) -> Result<HashMap<u64, Instruction>> {
    let mut instructions = HashMap::new();
    let mut function = Marker::Other;
    for line in tool::output(board.tool("objdump")?.arg("-d").arg(image))?.lines() {
        if let Some((_, name)) = line
            .strip_suffix(">:")
            .and_then(|line| line.split_once('<'))
        {
            function = match name {
                "bench_start" => Marker::Start,
                "bench_stop" => Marker::Stop,
                _ => Marker::Other,
            };
        }
        // ADDRESS: BYTES MNEMONIC OPERANDS
        let fields = Vec::from_iter(line.split('\t').map(str::trim));
        let [address, bytes, mnemonic, operands @ ..] = &fields[..] else {
            continue;
        };
        if let Ok(address) = u64::from_str_radix(address.trim_end_matches(':'), 16) {
            let next = address + bytes.replace(' ', "").len() as u64 / 2;
            let cycles = cycles(mnemonic, operands.first().unwrap_or(&""));
            instructions.insert(
                address,
                Instruction {
                    next,
                    cycles,
                    function,
                },
            );
        }
    }
    Ok(instructions)
}

/// The cycles of a Cortex-M4 or M0+ instruction, with no wait states and no branch.
fn cycles(mnemonic: &str, operands: &str) -> u64 {
    let is = |stems: &[&str]| stems.iter().any(|stem| mnemonic.starts_with(stem));
    match () {
        () if is(&["vdiv", "vsqrt"]) => 14,
        () if is(&["sdiv", "udiv"]) => 7,
        () if is(&["vfm", "vfnm", "vmla", "vmls", "vnml", "ldrd", "strd"]) => 3,
        () if is(&["ldm", "stm", "push", "pop", "vldm", "vstm", "vpush", "vpop"]) => {
            1 + words(operands)
        }
        () if is(&["ldr", "str", "vldr", "vstr"]) => 2,
        () => 1,
    }
}

/// The 32-bit words in a register list such as `{r4, r5}` or `{d8-d11}`.
fn words(operands: &str) -> u64 {
    let list = operands.split(['{', '}']).nth(1).unwrap_or_default();
    let number = |register: &str| register[1..].parse::<u64>().unwrap_or(0);
    let words = |item: &str| {
        let count = item
            .split_once('-')
            .map_or(1, |(first, last)| number(last) - number(first) + 1);
        count * if item.starts_with('d') { 2 } else { 1 }
    };
    list.split(", ").map(words).sum()
}

#[test]
fn transfers_cost_a_cycle_a_word() {
    assert_eq!(cycles("vpush", "{d8-d11}"), 9);
    assert_eq!(cycles("ldmia.w", "sp!, {r4, r5, pc}"), 4);
    assert_eq!(cycles("vldmia", "r0!, {s2}"), 2);
}
