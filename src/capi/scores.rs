//! The C functions that score slices.
