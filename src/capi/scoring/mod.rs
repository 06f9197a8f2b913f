//! The C functions of the scoring layer.
