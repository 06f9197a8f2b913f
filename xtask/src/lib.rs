//! Builds the archive, and runs C programs on it. The heavier tools, in the packages `header` and
//! `measure`, stand on this one, so that a user who wants only an archive compiles none of them.

#![allow(missing_docs, reason = "only the packages beside it use this library")]

pub mod archive;
pub mod board;
pub mod dist;
pub mod parts;
pub mod program;
pub mod target;
pub mod tool;
