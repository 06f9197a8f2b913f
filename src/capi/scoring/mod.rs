//! The C functions of the scoring layer.

pub(super) mod buffers;
