"""Checks that archives hold only sections, relocations and attributes that old linkers know.

The lists are subsets of binutils' own: for Arm as it stood early in 2016, for AArch64 in 2012, and
for RISC-V in 2015. For a core that is newer than that, the bar is the first release that supports it,
by binutils' NEWS files.
"""

import re
import subprocess
import sys

SECTIONS = "NULL PROGBITS NOBITS SYMTAB STRTAB REL RELA ARM_ATTRIBUTES X86_64_UNWIND"

RELOCATIONS = {
    "ARM": "ABS32 THM_CALL THM_JUMP24 THM_JUMP19 THM_MOVW_ABS_NC THM_MOVT_ABS",
    # Not GOTPCRELX or REX_GOTPCRELX, which new assemblers write and old linkers reject.
    "X86_64": "64 PC32 PLT32 GOTPCREL",
    "AARCH64": "ABS64 PREL32 CALL26 JUMP26 ADR_PREL_PG_HI21 ADD_ABS_LO12_NC LDST8_ABS_LO12_NC "
    "LDST16_ABS_LO12_NC LDST32_ABS_LO12_NC LDST64_ABS_LO12_NC LDST128_ABS_LO12_NC",
    "RISCV": "32 BRANCH JAL CALL CALL_PLT HI20 LO12_I LO12_S RVC_BRANCH RVC_JUMP",
}

# Not ABI_enum_size or ABI_PCS_wchar_t, over which linkers warn.
ATTRIBUTES = """
    conformance CPU_name CPU_arch CPU_arch_profile CPU_unaligned_access ARM_ISA_use THUMB_ISA_use
    FP_arch FP_HP_extension DIV_use ABI_PCS_R9_use ABI_PCS_GOT_use ABI_FP_denormal
    ABI_FP_exceptions ABI_FP_number_model ABI_FP_16bit_format ABI_align_needed ABI_align_preserved
    ABI_HardFP_use ABI_VFP_args ABI_optimization_goals
"""
NEWER_ATTRIBUTES = {
    "v8-M.mainline": "DSP_extension",  # 2.27
    "v8.1-M.mainline": "DSP_extension MVE_arch",  # 2.33
}


def novelties(archive: str) -> set[str]:
    """What the archive holds beyond the lists."""
    command = [
        "readelf",
        "--wide",
        "--sections",
        "--relocs",
        "--arch-specific",
        archive,
    ]
    listing = subprocess.check_output(command, text=True)

    sections = set(
        re.findall(r"^ +\[ *\d+\] \S* +(\w+) +[0-9a-f]{8}", listing, re.MULTILINE)
    )
    relocations = set(re.findall(r"\bR_[A-Z0-9_]+", listing))
    attributes = set(re.findall(r"\bTag_(\w+):", listing))
    assert "PROGBITS" in sections and relocations, "readelf's output was not understood"

    sections -= set(SECTIONS.split())
    for machine, names in RELOCATIONS.items():
        relocations -= {f"R_{machine}_{name}" for name in names.split()}
    attributes -= set(ATTRIBUTES.split())
    for architecture, names in NEWER_ATTRIBUTES.items():
        if f"Tag_CPU_arch: {architecture}" in listing:
            attributes -= set(names.split())
    return sections | relocations | attributes


def main() -> None:
    for archive in sys.argv[1:]:
        if found := novelties(archive):
            sys.exit(
                f"an old linker may reject {archive}, for {', '.join(sorted(found))}"
            )
    print(f"{len(sys.argv) - 1} archives suit old linkers.")


if __name__ == "__main__":
    main()
