version: "@VERSION@"
description: "@DESCRIPTION@"
license: MIT OR Apache-2.0
dependencies:
  idf: ">=5.0"
files:
  exclude: ["lib/arm/**/*", "lib/aarch64/**/*"]
