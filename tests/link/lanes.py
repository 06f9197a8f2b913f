"""Checks build.rs against the code that rustc emits, for every target that rustc knows.

Where rustc calls a routine to add two floats, build.rs must choose software; where it uses Helium
to add four, Helium. The Cortex-M and Cortex-R targets are also tried with each core and some features.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent

FLAGS = """
    thumbv7em-none-eabi cpu=cortex-m4 feature=+soft-float
    thumbv7em-none-eabi cpu=cortex-m4 feature=-fpregs
    thumbv7em-none-eabi feature=+vfp4d16sp
    thumbv7em-none-eabihf cpu=cortex-m7 feature=-fp64
    thumbv7em-none-eabihf feature=+fp-armv8d16
    thumbv8m.main-none-eabi cpu=cortex-m33 feature=-vfp2sp
    thumbv8m.main-none-eabihf cpu=cortex-m33 feature=-dsp
    thumbv8m.main-none-eabihf cpu=cortex-m55 feature=-mve.fp
    thumbv8m.main-none-eabihf cpu=cortex-m55 feature=-mve
    thumbv8m.main-none-eabihf cpu=cortex-m55 feature=-dsp
    thumbv8m.main-none-eabihf cpu=cortex-m55 feature=-fp64
    thumbv8m.main-none-eabihf feature=+mve
    thumbv8m.main-none-eabihf feature=+mve.fp
    armv7r-none-eabi feature=+vfp3d16sp
    riscv32imac-unknown-none-elf feature=+f
    riscv32imac-unknown-none-elf feature=+d
    riscv32imac-unknown-none-elf feature=+d,-d
    riscv32imafc-unknown-none-elf feature=+d
    riscv64imac-unknown-none-elf feature=+f
"""
CORES = {
    "thumbv6m-none-eabi": r"cortex-m[01]\w*|sc000",
    "thumbv7m-none-eabi": r"cortex-m3|sc300",
    "thumbv7em-none-eabi": r"cortex-m[47]",
    "thumbv7em-none-eabihf": r"cortex-m[47]",
    "thumbv8m.base-none-eabi": r"cortex-m23",
    "thumbv8m.main-none-eabi": r"cortex-m[3-9]\d\w*|star-\w+",
    "thumbv8m.main-none-eabihf": r"cortex-m[3-9]\d\w*|star-\w+",
    "armv7r-none-eabi": r"cortex-r\w+",
}
# rustc needs to be told these targets' processors.
NAMED_CPU = {"avr-none": "cpu=atmega328p", "amdgcn-amd-amdhsa": "cpu=gfx900"}


def rustc(*arguments: str) -> str:
    return subprocess.check_output(["rustc", *arguments], text=True)


def cases() -> list[list[str]]:
    """Each is a target, then its flags without their `-Ctarget-`."""
    targets = rustc("--print=target-list").split()
    lines = [f"{target} {NAMED_CPU.get(target, '')}" for target in targets]
    cpus = rustc("--print=target-cpus", "--target=thumbv7m-none-eabi").split()
    for target, pattern in CORES.items():
        lines += [f"{target} cpu={cpu}" for cpu in cpus if re.fullmatch(pattern, cpu)]
    return [line.split() for line in lines + FLAGS.strip().splitlines()]


def chosen(script: Path, target: str, flags: list[str]) -> str:
    """What build.rs prints, given what stable Cargo would tell it."""
    command = ["rustc", "--print=cfg", f"--target={target}", *flags]
    cfg = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    told = {"TARGET": target, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    for key in set(re.findall(r"^(\w+)=", cfg, re.MULTILINE)):
        values = re.findall(f'^{key}="(.*)"', cfg, re.MULTILINE)
        told[f"CARGO_CFG_{key.upper()}"] = ",".join(values)
    return subprocess.check_output([script], env=told, text=True)


def emitted(target: str, flags: list[str]) -> str:
    """The assembly of arithmetic.rs, and any errors."""
    command = [
        "rustc",
        "--edition=2024",
        "--crate-type=lib",
        "--emit=asm=-",
        "-Awarnings",
    ]
    command += [f"--target={target}", *flags, str(HERE / "arithmetic.rs")]
    unstable = os.environ | {"RUSTC_BOOTSTRAP": "1"}
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(
            command,
            cwd=folder,
            env=unstable,
            capture_output=True,
            text=True,
            check=False,
        )
    return run.stdout + run.stderr


def fault(script: Path, case: list[str]) -> str | None:
    target, flags = case[0], [f"-Ctarget-{flag}" for flag in case[1:]]
    choice = chosen(script, target, flags)
    if ("cargo::error=" in choice) != target.startswith(("avr", "msp430")):
        return f"{case}: only the 16-bit targets are to be refused"
    # rustc cannot emit Xtensa code, or floating point for BPF.
    if "cargo::error=" in choice or target.startswith(("xtensa", "bpf")):
        return None
    code = emitted(target, flags)
    if "single" not in code or "error:" in code:
        return f"{case}: {code[:300]}"
    truth = {
        "bregman_soft_float": r"__addsf3|__aeabi_fadd",
        "bregman_soft_double": r"__adddf3|__aeabi_dadd",
        'bregman_vectors="helium"': r"(?s)\.eabi_attribute\s+48, 2.*vadd\.f32\s+q",
        "bregman_dsp": r"has_dsp|\.eabi_attribute\s+46, 1",
    }
    wrong = [
        name
        for name, pattern in truth.items()
        if (f"cargo::rustc-cfg={name}\n" in choice) != bool(re.search(pattern, code))
    ]
    return f"{case}: build.rs is wrong about {wrong}" if wrong else None


def main() -> None:
    every = cases()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        script = Path(folder, "build")
        rustc("--edition=2024", "-o", str(script), str(HERE / "../../build.rs"))
        faults = list(filter(None, pool.map(lambda case: fault(script, case), every)))
    if faults:
        sys.exit("\n".join(faults))
    print(f"build.rs agrees with rustc on {len(every)} targets and cores.")


if __name__ == "__main__":
    main()
