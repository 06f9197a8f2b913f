//! A score with a bound on its error, and the test of that bound against the contract.

use crate::math::soft::Soft;
use crate::math::soft::logarithm::POINT;
use crate::math::{Float, Lanes};

/// The part of a pass's error that is a share of the value: at most 7e-7 in the pass, and 2⁻²³ in
/// the last steps and the rounding to `f32`.
pub const RELATIVE_ERROR: f32 = 1e-6;

/// A score that is off by at most `error`·2⁻³⁸ + [`RELATIVE_ERROR`]·`size`.
pub struct Estimate {
    pub score: Soft,
    /// What the contract's tolerance is a share of.
    pub size: Soft,
    pub error: u32,
}

impl Estimate {
    #[inline(always)]
    pub fn new(score: Soft, error: u32) -> Self {
        let size = score;
        Self { score, size, error }
    }

    /// The score, if its fixed error fits in what [`RELATIVE_ERROR`] leaves of the tolerance.
    #[inline(never)]
    pub fn proven(&self) -> Option<f32> {
        let share = Soft::splat(<f32 as Float>::TOLERANCE - RELATIVE_ERROR);
        let error = Soft::from_parts(self.error, 30 - POINT as i32);
        error.le(self.size * share).then(|| self.score.total())
    }
}
