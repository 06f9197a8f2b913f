//! The small families' straight-line code against 237-bit arithmetic, on its quick paths, its careful
//! ones, and the borders between them.

mod arrays;
mod close;
mod model;
mod plane;
mod scores;
