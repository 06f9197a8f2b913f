//! Follows an image through QEMU's trace, and gives the cost of each measured statement.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use xtask::board::Board;
use xtask::tool;

use super::cycles::{Clock, Core, Timing};

/// What one measured statement executed.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub instructions: u64,
    /// On the cores that have timing rules.
    pub cycles: Option<u64>,
}

#[derive(Clone, Copy)]
struct Instruction {
    /// The address after it.
    next: u64,
    timing: Timing,
    function: Marker,
}

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Start,
    Stop,
    Other,
}

/// Runs an image. Returns what it printed, and the cost of each measurement.
pub fn run(board: &Board, image: &Path) -> Result<(String, Vec<Cost>)> {
    let instructions = disassemble(board, image)?;
    let printed = image.with_extension("txt");
    let mut qemu = board.runner(image)?;
    qemu.args(["-d", "in_asm,exec,nochain"])
        .stdin(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = qemu
        .stdout(fs_err::File::create(&printed)?.into_file())
        .spawn()?;
    let mut log = BufReader::with_capacity(1 << 20, child.stderr.take().context("no trace")?);

    // QEMU lists a straight run of instructions when it translates it, a line each:
    //     0xADDRESS: ...
    // Then, and whenever it runs it again, it names the translation:
    //     Trace 0: 0xTRANSLATION [BASE/ADDRESS/FLAGS/FLAGS] SYMBOL
    let (mut listed, mut blocks) = (Vec::new(), BTreeMap::new());
    let mut meter = Meter::new(Core::of(board.name));
    let mut line = String::new();
    while log.read_line(&mut line)? > 0 {
        if let Some(translation) = number_after("Trace 0: 0x", &line) {
            if !listed.is_empty() {
                blocks.insert(translation, std::mem::take(&mut listed));
            }
            blocks
                .get(&translation)
                .into_iter()
                .flatten()
                .for_each(|step| meter.run(step));
        } else if let Some(address) = number_after("0x", &line) {
            listed.extend(instructions.get(&address).map(|&known| (address, known)));
        }
        line.clear();
    }
    let (status, printed) = (child.wait()?, fs_err::read_to_string(printed)?);
    ensure!(
        status.success(),
        "the benchmark failed after {:?}",
        printed.lines().last()
    );
    Ok((printed, meter.costs))
}

fn number_after(prefix: &str, line: &str) -> Option<u64> {
    u64::from_str_radix(line.strip_prefix(prefix)?.split([' ', ':']).next()?, 16).ok()
}

/// Adds up what runs between `bench_start` and `bench_stop`.
struct Meter {
    core: Option<Core>,
    costs: Vec<Cost>,
    /// The measurement under way: its instructions, and its clock.
    open: Option<(u64, Option<Clock>)>,
    /// Where the last instruction leads unless it branches.
    expected: u64,
}

impl Meter {
    fn new(core: Option<Core>) -> Self {
        Self {
            core,
            costs: Vec::new(),
            open: None,
            expected: 0,
        }
    }

    fn run(&mut self, &(address, instruction): &(u64, Instruction)) {
        match (instruction.function, &mut self.open) {
            (Marker::Start, open) => *open = Some((0, self.core.map(Clock::new))),
            (Marker::Stop, open) => {
                self.costs
                    .extend(open.take().map(|(instructions, clock)| Cost {
                        instructions,
                        cycles: clock.as_ref().map(Clock::cycles),
                    }))
            }
            (Marker::Other, Some((count, clock))) => {
                if let Some(clock) = clock {
                    if *count > 0 && address != self.expected {
                        clock.branch();
                    }
                    clock.run(instruction.timing);
                }
                *count += 1;
            }
            (Marker::Other, None) => {}
        }
        self.expected = instruction.next;
    }
}

fn disassemble(board: &Board, image: &Path) -> Result<BTreeMap<u64, Instruction>> {
    let mut instructions = BTreeMap::new();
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
            let timing = |core| Timing::new(core, mnemonic, operands.first().unwrap_or(&""));
            let timing = Core::of(board.name).map(timing).unwrap_or_default();
            instructions.insert(
                address,
                Instruction {
                    next,
                    timing,
                    function,
                },
            );
        }
    }
    Ok(instructions)
}
