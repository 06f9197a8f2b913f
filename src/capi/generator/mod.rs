//! The C functions of the generator layer.
