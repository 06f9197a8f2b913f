//! A bound on a function's stack, from the Thumb disassembly of all that it links.
//!
//! A routine's frame is the sum of everything in it that lowers the stack pointer. An indirect call
//! counts as the deepest routine that a table points at. Whatever cannot be bounded (recursion, a
//! frame of variable size) is an error.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

struct Instruction<'a> {
    address: u64,
    /// Without its `.n` or `.w`.
    mnemonic: &'a str,
    operands: &'a str,
    comment: &'a str,
}

struct Routine<'a> {
    name: &'a str,
    code: Vec<Instruction<'a>>,
}

/// The depth of each routine that has been met, by address. None while it is being worked out.
type Depths = BTreeMap<u64, Option<u64>>;

/// The most bytes of stack that a call of the routine at `entry` can use. `constants` are the
/// words of the image's data, among which are the Thumb addresses in its tables.
pub fn worst_case(disassembly: &str, entry: u64, constants: &[u64]) -> Result<u64> {
    let routines = parse(disassembly);
    let methods = constants.iter().map(|word| word ^ 1);
    let methods = Vec::from_iter(methods.filter(|address| routines.contains_key(address)));
    depth(&routines, &methods, entry, &mut Depths::new())
}

/// Whether any routine calls or jumps through a pointer.
pub fn calls_indirectly(disassembly: &str) -> bool {
    let indirect = |routine: &Routine| routine.code.iter().any(|line| line.is_indirect(routine));
    parse(disassembly).values().any(indirect)
}

impl Instruction<'_> {
    /// libgcc's assembly returns through other registers than `lr`.
    fn is_indirect(&self, routine: &Routine) -> bool {
        let jump = self.mnemonic.starts_with("bx") && !routine.name.starts_with("__");
        self.mnemonic.starts_with("blx") || jump && self.operands != "lr"
    }
}

/// The routines by address.
fn parse(disassembly: &str) -> BTreeMap<u64, Routine<'_>> {
    let routines = disassembly.split("\n\n").filter_map(|text| {
        let mut lines = text.lines();
        let (address, name) = lines.next()?.strip_suffix(">:")?.split_once(" <")?;
        let code = lines.filter_map(|line| {
            let mut fields = line.split('\t');
            Some(Instruction {
                address: hex(fields.next()?.trim().strip_suffix(':')?)?,
                mnemonic: fields.next()?.trim_end_matches(".n").trim_end_matches(".w"),
                operands: fields.next().unwrap_or_default(),
                comment: fields.next().unwrap_or_default(),
            })
        });
        Some((
            hex(address)?,
            Routine {
                name,
                code: code.collect(),
            },
        ))
    });
    routines.collect()
}

fn depth(
    routines: &BTreeMap<u64, Routine>,
    methods: &[u64],
    entry: u64,
    depths: &mut Depths,
) -> Result<u64> {
    let (&start, routine) = routines
        .range(..=entry)
        .next_back()
        .context("no such routine")?;
    let end = routines
        .range(start + 1..)
        .next()
        .map_or(u64::MAX, |(&next, _)| next);
    // libgcc's assembly jumps and falls from one routine into another, with its frame in place.
    let assembly = routine.name.starts_with("__");
    if let Some(known) = depths.get(&start) {
        ensure!(known.is_some() || assembly, "{} is recursive", routine.name);
        return Ok(known.unwrap_or(0));
    }

    depths.insert(start, None);
    let (mut frame, mut deepest_call, mut deepest_tail_call) = (0, 0, 0);
    for (index, instruction) in routine.code.iter().enumerate() {
        frame += lowering(routine, index)?;
        let Instruction {
            mnemonic, operands, ..
        } = *instruction;
        if instruction.is_indirect(routine) {
            let deepest = match mnemonic.starts_with("blx") {
                true => &mut deepest_call,
                false => &mut deepest_tail_call,
            };
            for &method in methods {
                *deepest = depth(routines, methods, method, depths)?.max(*deepest);
            }
        }
        let target = operands
            .split_once(" <")
            .and_then(|(address, _)| hex(address));
        let call = mnemonic.starts_with("bl") && mnemonic.len() % 2 == 0; // not ble, bls or blt
        match target.filter(|_| mnemonic.starts_with('b')) {
            Some(target) if (start..end).contains(&target) && !(call && target == start) => {}
            Some(target) if call || assembly => {
                deepest_call = deepest_call.max(depth(routines, methods, target, depths)?);
            }
            Some(target) => {
                deepest_tail_call =
                    deepest_tail_call.max(depth(routines, methods, target, depths)?);
            }
            None => {}
        }
    }
    if assembly && falls_through(routine) {
        deepest_call = deepest_call.max(depth(routines, methods, end, depths)?);
    }
    let total = deepest_tail_call.max(frame + deepest_call);
    depths.insert(start, Some(total));
    Ok(total)
}

fn falls_through(routine: &Routine) -> bool {
    let padding = |mnemonic: &str| mnemonic == "nop" || mnemonic.starts_with('.');
    let last = routine
        .code
        .iter()
        .rfind(|instruction| !padding(instruction.mnemonic));
    last.is_some_and(|last| !matches!(last.mnemonic, "b" | "bx") && !last.operands.contains("pc"))
}

/// How many bytes one instruction takes from the stack.
fn lowering(routine: &Routine, index: usize) -> Result<u64> {
    let Instruction {
        mnemonic, operands, ..
    } = routine.code[index];
    let immediate = |text: &str| {
        text.rsplit_once('#')?
            .1
            .trim_start_matches('-')
            .parse()
            .ok()
    };
    let bytes =
        if mnemonic.contains("push") || operands.starts_with("sp!") && mnemonic.contains("stmdb") {
            register_bytes(operands)
        } else if let Some(offset) = operands
            .strip_suffix("]!")
            .filter(|to| to.contains("[sp, #-"))
        {
            immediate(offset)
        } else if operands.starts_with("sp, ") && mnemonic.starts_with("sub") {
            immediate(operands)
        } else if let ("add", Some(register)) = (mnemonic, operands.strip_prefix("sp, r")) {
            // Armv6-M makes a large frame by adding a negative constant from the literal pool.
            literal(routine, index, register).map(|step| step.min(0).unsigned_abs().into())
        } else if mnemonic == "mov" && operands.starts_with("sp, ") {
            // An epilogue restores the pointer from r7. Anything else may be aligning it.
            let before = &routine.code[index.saturating_sub(3)..=index];
            before
                .iter()
                .any(|instruction| instruction.operands.contains(", r7"))
                .then_some(0)
        } else {
            Some(0)
        };
    match bytes {
        Some(bytes) => Ok(bytes),
        None => bail!("{}: `{mnemonic} {operands}` has no bound", routine.name),
    }
}

/// The size of a list such as `{r4, lr}` or `{d8-d11}`.
fn register_bytes(operands: &str) -> Option<u64> {
    let list = operands.split_once('{')?.1.strip_suffix('}')?;
    let sizes = list.split(", ").map(|item| {
        let count = match item.split_once('-') {
            Some((first, last)) => {
                last[1..].parse::<u64>().ok()? - first[1..].parse::<u64>().ok()? + 1
            }
            None => 1,
        };
        Some(count * if item.starts_with('d') { 8 } else { 4 })
    });
    sizes.sum()
}

/// The constant that the instruction before `index` loads into the register of that number.
fn literal(routine: &Routine, index: usize, register: &str) -> Option<i32> {
    let load = routine.code.get(index.checked_sub(1)?)?;
    load.operands.strip_prefix(&format!("r{register}, [pc"))?;
    let address = hex(load.comment.split_once('(')?.1.split_once(' ')?.0)?;
    let word = routine.code.iter().find(|word| word.address == address)?;
    hex(word.operands.strip_prefix("0x")?).map(|bits| bits as i32)
}

fn hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

#[cfg(test)]
mod tests;
