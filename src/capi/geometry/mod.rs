//! The C functions of the geometry layer.
