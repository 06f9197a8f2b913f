//! Convex generators and their coordinates.
