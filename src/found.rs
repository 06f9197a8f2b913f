//! What a search finds.

/// An index, of a reference or of a bin, and its divergence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Match<T> {
    /// The position, from 0.
    pub index: usize,
    /// The divergence, in nats.
    pub divergence: T,
}
