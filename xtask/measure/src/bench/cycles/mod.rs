//! Estimates cycles from a sequence of instructions, with no wait states.
//!
//! The rules are those of Arm's technical reference manuals: for the Cortex-M4, DDI 0439D, sections
//! 3.3 and 7.2.3. docs/performance.md lists them.

use xtask::board::{M0, M4F};

/// A core that has timing rules.
#[derive(Clone, Copy, PartialEq)]
pub enum Core {
    M4F,
    M0Plus,
}

impl Core {
    pub fn of(board: &str) -> Option<Self> {
        let cores = [(M4F.name, Self::M4F), (M0.name, Self::M0Plus)];
        Some(cores.into_iter().find(|entry| entry.0 == board)?.1)
    }
}

/// What the rules need to know of an instruction. Sets of FPU registers have a bit for each single.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// Its cycles when nothing around it matters.
    cycles: u64,
    /// Whether it loads or stores one word, which takes 1 cycle straight after a load of one.
    pipelines: bool,
    loads: bool,
    /// Whether it waits for a division or a root to end.
    uses_fpu: bool,
    divides: bool,
    /// The result of floating-point arithmetic, which is ready a cycle late.
    late: u64,
    /// The registers that it needs at once, as a multiply-accumulate does not need its addend.
    reads: u64,
}

impl Timing {
    /// From a line of `objdump`.
    pub fn new(core: Core, mnemonic: &str, operands: &str) -> Self {
        let is = |stems: &[&str]| stems.iter().any(|stem| mnemonic.starts_with(stem));
        let multiple = is(&["ldm", "stm", "push", "pop", "vldm", "vstm", "vpush", "vpop"]);
        let single = is(&["ldr", "str", "vldr", "vstr"]);
        if core == Core::M0Plus {
            let links = mnemonic == "bl" || is(&["pop"]) && operands.contains("pc");
            let cycles = match () {
                () if multiple => 1 + words(operands),
                () if single => 2,
                () => 1,
            };
            return Self {
                cycles: cycles + u64::from(links),
                ..Self::default()
            };
        }

        let (first, rest) = operands.split_once(',').unwrap_or((operands, ""));
        let double = is(&["ldrd", "strd"]) || single && first.starts_with('d');
        let divides = is(&["vdiv", "vsqrt"]);
        let accumulates = is(&["vfm", "vfnm", "vmla", "vmls", "vnmla", "vnmls"]);
        let arithmetic = divides || accumulates || is(&["vadd", "vsub", "vmul", "vnmul", "vcvt"]);
        let offset = rest.split(',').nth(1).unwrap_or_default();
        let cycles = match () {
            () if multiple => 1 + words(operands),
            () if double || accumulates => 3,
            () if is(&["str"]) && !is_core_register(offset) => 1,
            () if single => 2,
            () if is(&["vmov"]) && operands.split(',').any(is_core_register) => 2,
            () if is(&["sdiv", "udiv"]) => 7,
            () => 1,
        };
        Self {
            cycles,
            pipelines: single && !double,
            loads: is(&["ldr", "vldr"]) && !double,
            uses_fpu: is(&["v"]),
            divides,
            late: if arithmetic { singles(first) } else { 0 },
            reads: match () {
                () if is(&["vstr", "vstm", "vpush", "vcmp"]) => singles(operands),
                () if is(&["vldm", "vpop"]) => 0,
                () => singles(rest),
            },
        }
    }
}

/// The cycles that the FPU takes over a division or a root.
const DIVISION: u64 = 14;

/// Counts the cycles of instructions in the order that they ran.
pub struct Clock {
    core: Core,
    now: u64,
    fpu_free_at: u64,
    last: Timing,
}

impl Clock {
    pub fn new(core: Core) -> Self {
        Self {
            core,
            now: 0,
            fpu_free_at: 0,
            last: Timing::default(),
        }
    }

    pub fn run(&mut self, timing: Timing) {
        if timing.uses_fpu {
            self.now = self.cycles() + u64::from(self.last.late & timing.reads != 0);
        }
        if timing.divides {
            self.fpu_free_at = self.now + DIVISION;
        }
        let overlaps = timing.pipelines && self.last.loads;
        self.now += if overlaps { 1 } else { timing.cycles };
        self.last = timing;
    }

    /// The last instruction branched.
    pub fn branch(&mut self) {
        self.now += if self.core == Core::M4F { 2 } else { 1 };
        self.last = Timing::default();
    }

    /// The cycles until all that has run is finished.
    pub fn cycles(&self) -> u64 {
        self.now.max(self.fpu_free_at)
    }
}

fn is_core_register(operand: &str) -> bool {
    let name = operand.trim_matches([' ', ']']);
    name.starts_with('r') || ["sl", "fp", "ip", "lr"].contains(&name)
}

/// The FPU registers among operands such as `s1, d2` or `r0!, {s4-s7}`.
fn singles(operands: &str) -> u64 {
    // The first single of a register, and the one after its last.
    let span = |name: &str| {
        let (bank, number) = name.trim_matches([' ', '{', '}']).split_at_checked(1)?;
        let (number, width) = (
            number.parse::<u32>().ok()?,
            ["s", "d"].iter().position(|&b| b == bank)? as u32 + 1,
        );
        Some((number * width, (number + 1) * width))
    };
    let set = |item: &str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some((1 << span(last)?.1) - (1 << span(first)?.0))
    };
    operands
        .split(',')
        .filter_map(set)
        .fold(0, |all, set: u64| all | set)
}

/// The 32-bit words in a register list such as `{r4, r5}` or `{d8-d11}`.
fn words(operands: &str) -> u64 {
    let list = operands.split(['{', '}']).nth(1).unwrap_or_default();
    match singles(list) {
        0 => list.split(',').count() as u64,
        set => set.count_ones().into(),
    }
}

#[cfg(test)]
mod tests;
