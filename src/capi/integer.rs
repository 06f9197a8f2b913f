//! The C functions on integer inputs.
