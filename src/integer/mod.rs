//! Scores on integer inputs, with no floating-point operation.
