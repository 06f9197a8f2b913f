//! What a search finds.

use duplicate::duplicate_item;

use crate::Match;

/// An index, of a reference or of a bin, and its divergence.
#[duplicate_item(name Real; [bregman_match_f32] [f32]; [bregman_match_f64] [f64])]
#[repr(C)]
pub struct name {
    /// The position, from 0.
    pub index: usize,
    /// The divergence, in nats.
    pub divergence: Real,
}

// An array of these is cast to one of `Match`, which has the same fields.
const _: () = assert!(size_of::<bregman_match_f32>() == size_of::<Match<f32>>());
const _: () = assert!(size_of::<bregman_match_f64>() == size_of::<Match<f64>>());
