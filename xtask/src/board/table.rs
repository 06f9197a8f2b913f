//! The boards: one for each bundle.
//!
//! QEMU warns unless an MPS board's Ethernet port is plugged in, so it gets an isolated network.

use super::{Board, Family, Libc};

const ARM: Family = Family {
    prefix: "arm-none-eabi-",
    qemu: "qemu-system-arm",
    libc: Libc::Newlib,
};
const RISC_V: Family = Family {
    prefix: "riscv64-unknown-elf-",
    qemu: "qemu-system-riscv32",
    libc: Libc::Picolibc,
};
const AARCH64: Family = Family {
    prefix: "aarch64-linux-gnu-",
    qemu: "qemu-system-aarch64",
    libc: Libc::Picolibc,
};

/// Every board, the host first. Where flags suit several archives, the earliest is the fastest.
pub const BOARDS: [&Board; 13] = [
    &HOST,
    &M55,
    &M7,
    &M33,
    &M4F,
    &M33_NO_DSP,
    &M7_SOFTFP,
    &M4F_SOFTFP,
    &M3,
    &M0,
    &RV32IMAFC,
    &RV32IMC,
    &A53,
];

pub const HOST: Board = Board {
    name: "host",
    family: None,
    triple: None,
    cpu: None,
    flags: "",
    machine: "",
    boot: None,
    flash: 0,
    ram: 0,
};

/// A true Armv6-M, which faults where the hardware would, with its memories enlarged.
pub const M0: Board = Board {
    name: "m0",
    triple: Some("thumbv6m-none-eabi"),
    flags: "-mthumb -mcpu=cortex-m0plus -mfloat-abi=soft",
    machine: "-M microbit -global nrf51-soc.flash-size=0x200000 -global nrf51-soc.sram-size=0x200000",
    ..M3
};

const M3: Board = Board {
    name: "m3",
    family: Some(ARM),
    triple: Some("thumbv7m-none-eabi"),
    cpu: None,
    flags: "-mthumb -mcpu=cortex-m3 -mfloat-abi=soft",
    machine: "-M mps2-an385 -nic user,restrict=on",
    boot: None,
    flash: 0,
    ram: 0x2000_0000,
};

pub const M4F: Board = Board {
    name: "m4f",
    triple: Some("thumbv7em-none-eabihf"),
    flags: "-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard",
    machine: "-M mps2-an386 -nic user,restrict=on",
    ..M3
};

const M4F_SOFTFP: Board = Board {
    name: "m4f-softfp",
    triple: Some("thumbv7em-none-eabi"),
    cpu: Some("cortex-m4"),
    flags: "-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp",
    ..M4F
};

const M7: Board = Board {
    name: "m7",
    cpu: Some("cortex-m7"),
    flags: "-mthumb -mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard",
    machine: "-M mps2-an500 -nic user,restrict=on",
    ..M4F
};

const M7_SOFTFP: Board = Board {
    name: "m7-softfp",
    triple: Some("thumbv7em-none-eabi"),
    flags: "-mthumb -mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=softfp",
    ..M7
};

const M33: Board = Board {
    name: "m33",
    triple: Some("thumbv8m.main-none-eabihf"),
    flags: "-mthumb -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard",
    machine: "-M mps2-an505 -nic user,restrict=on",
    flash: 0x1000_0000,
    ram: 0x3800_0000,
    ..M3
};

const M33_NO_DSP: Board = Board {
    name: "m33-nodsp",
    cpu: Some("generic"),
    flags: "-mthumb -mcpu=cortex-m33+nodsp -mfpu=fpv5-sp-d16 -mfloat-abi=hard",
    machine: "-M mps2-an505 -global iotkit.CPU0_DSP=false -nic user,restrict=on",
    ..M33
};

pub const M55: Board = Board {
    name: "m55",
    cpu: Some("cortex-m55"),
    flags: "-mthumb -mcpu=cortex-m55 -mfloat-abi=hard",
    machine: "-M mps3-an547 -nic user,restrict=on",
    // The memory at 0 holds only 512 KB.
    boot: Some(0),
    flash: 0x0100_0000,
    ram: 0x2100_0000,
    ..M33
};

pub const RV32IMC: Board = Board {
    name: "rv32imc",
    family: Some(RISC_V),
    triple: Some("riscv32imc-unknown-none-elf"),
    cpu: None,
    flags: "-march=rv32imc -mabi=ilp32",
    machine: "-M virt -bios none -cpu rv32,a=off,f=off,d=off -nic none",
    boot: None,
    flash: 0x8000_0000,
    ram: 0x8020_0000,
};

const RV32IMAFC: Board = Board {
    name: "rv32imafc",
    triple: Some("riscv32imafc-unknown-none-elf"),
    flags: "-march=rv32imafc -mabi=ilp32f",
    machine: "-M virt -bios none -cpu rv32,d=off -nic none",
    ..RV32IMC
};

pub const A53: Board = Board {
    name: "aarch64",
    family: Some(AARCH64),
    triple: Some("aarch64-unknown-none"),
    cpu: None,
    flags: "-mcpu=cortex-a53 -fno-pie -static",
    machine: "-M virt -cpu cortex-a53 -nic none",
    boot: None,
    flash: 0x4020_0000,
    ram: 0x4040_0000,
};
