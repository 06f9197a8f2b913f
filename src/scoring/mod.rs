//! Codebooks, learning and alarms.
