//! Codebooks, learning and alarms.

#[cfg(feature = "capi")]
#[allow(dead_code)]
pub(crate) mod rows;
