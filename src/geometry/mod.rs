//! The dually flat geometry of a generator.
