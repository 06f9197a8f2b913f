version: "@VERSION@"
description: "@DESCRIPTION@"
license: MIT OR Apache-2.0
# The RISC-V chips.
targets: [esp32c2, esp32c3, esp32c5, esp32c6, esp32c61, esp32h2, esp32p4]
dependencies:
  idf: ">=5.0"
files:
  exclude: ["lib/arm/**/*", "lib/aarch64/**/*"]
