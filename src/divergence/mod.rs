//! Scores over slices.
