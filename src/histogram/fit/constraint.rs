//! One constraint, lower ≤ a·x ≤ upper, with all that the solver keeps about it.
//!
//! Its numbers lie in the caller's workspace, so they are named by index.

use super::tolerance;
use crate::Float;

/// A positive multiplier holds a constraint at its lower bound, and a negative one at its upper.
pub type Constraint<T> = [T; FIELDS];

pub const LOWER: usize = 0;
pub const UPPER: usize = 1;
/// How far the rounding of an offset may have moved the bounds.
pub const SLACK: usize = 2;
/// The least and the greatest entry, on the bins that may have weight.
pub const LEAST: usize = 3;
pub const MOST: usize = 4;
/// An entry is (feature − `SHIFT`) · `SCALE`. A scale of 0 marks a constraint that is done with.
pub const SHIFT: usize = 5;
pub const SCALE: usize = 6;
/// The factors by which some rows add up to a row of ones.
pub const SHARE: usize = 7;
pub const MULTIPLIER: usize = 8;
/// a·x and |a|·x.
pub const VALUE: usize = 9;
pub const SIZE: usize = 10;
/// The reciprocal of the damped Hessian's diagonal, or 0 if the multiplier is held still.
pub const FREEDOM: usize = 11;
/// a²·x, and then what is added to it.
pub const DAMPING: usize = 12;
/// The change in the multiplier.
pub const STEP: usize = 13;
/// The conjugate gradients' direction, its product with the Hessian, and their residual.
pub const DIRECTION: usize = 14;
pub const PRODUCT: usize = 15;
pub const REMAINING: usize = 16;
/// The numbers in a constraint.
pub const FIELDS: usize = 17;

/// What follows from those numbers.
pub trait Fields<T> {
    /// The value that the constraint is held to, which is its own if it does not bind.
    fn target(&self) -> T;
    /// The target less the value.
    fn residual(&self) -> T;
    /// What a residual is measured against.
    fn magnitude(&self) -> T;
    /// The same, with room for the slack.
    fn eased_magnitude(&self) -> T;
    /// 1 if the multiplier must not fall below 0, −1 if it must not rise above, and else 0.
    fn side(&self) -> T;
    /// The multiple of `change` that brings the multiplier to such a limit from `from`, or +∞.
    fn room(&self, from: T, change: T) -> T;
}

impl<T: Float> Fields<T> for Constraint<T> {
    #[inline]
    fn target(&self) -> T {
        match self[MULTIPLIER] {
            _ if self[SCALE] == T::ZERO => self[VALUE],
            multiplier if multiplier > T::ZERO => self[LOWER],
            multiplier if multiplier < T::ZERO => self[UPPER],
            _ => self[VALUE].max(self[LOWER]).min(self[UPPER]),
        }
    }

    #[inline]
    fn residual(&self) -> T {
        self.target() - self[VALUE]
    }

    #[inline]
    fn magnitude(&self) -> T {
        self[SIZE].max(self.target().abs()).max(T::MIN_POSITIVE)
    }

    #[inline]
    fn eased_magnitude(&self) -> T {
        self.magnitude() + self[SLACK] * (T::ONE / tolerance())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn side(&self) -> T {
        match self.target() {
            _ if self[LOWER] == self[UPPER] => T::ZERO,
            target if target == self[LOWER] => T::ONE,
            _ => -T::ONE,
        }
    }

    #[inline]
    fn room(&self, from: T, change: T) -> T {
        match self.side() * change < T::ZERO {
            true => (-from / change).max(T::ZERO),
            false => T::INFINITY,
        }
    }
}
