//! The equations of flats, as borrowed rows, and their residuals.

use super::tolerance;
use crate::generator::check_finite;
use crate::math::{Lanes, Pass, all, keep_shape, sum};
use crate::{Coordinates, Error, Float, Result};

/// A flat's normal and offset, borrowed.
pub type Row<'a, T> = (&'a [T], T);

/// Equations that can be read many times.
pub trait Rows<'a, T: 'a>: Iterator<Item = Row<'a, T>> + Clone {}

impl<'a, T: 'a, I: Iterator<Item = Row<'a, T>> + Clone> Rows<'a, T> for I {}

/// Refuses an equation that is not finite, or has no normal.
pub fn check_row<T: Float>((normal, offset): Row<T>) -> Result<()> {
    check_finite(normal)?;
    check_finite(&[offset])?;
    if all(normal, |x| x == T::ZERO) {
        Err(Error::ZeroVector)
    } else {
        Ok(())
    }
}

/// How far a point is from meeting an equation.
#[derive(Clone, Copy)]
pub struct Residual<T> {
    /// offset − normal·x.
    pub shortfall: T,
    /// The sum of the magnitudes of its terms.
    pub size: T,
}

impl<T: Float> Residual<T> {
    /// The shortfall over the size; +∞ if either overflowed.
    pub fn relative(self) -> T {
        match self.size.is_finite() {
            true if self.shortfall == T::ZERO => T::ZERO,
            true => self.shortfall.abs() / self.size,
            false => T::INFINITY,
        }
    }

    /// Whether the equation counts as met.
    pub fn is_small(self) -> bool {
        self.relative() <= tolerance()
    }
}

/// The residual of `x`.
#[inline(always)]
pub fn residual<P: Coordinates>(row: Row<P::Real>, x: &P) -> Residual<P::Real> {
    residual_of_values(row, x.values())
}

/// The residual of a point with these values.
#[inline(never)]
pub fn residual_of_values<T: Float>((normal, offset): Row<T>, x: &[T]) -> Residual<T> {
    #[derive(Clone, Copy)]
    struct Terms;

    impl<T> Pass<T, 2> for Terms {
        #[inline(always)]
        fn terms<L: Lanes>(self, normal: L, x: L) -> [L; 2] {
            [normal * x, (normal * x).abs()]
        }
    }
    let [value, size] = sum(Terms, normal, x);
    Residual {
        shortfall: offset - value,
        size: size + offset.abs(),
    }
}

/// The greatest relative residual.
#[inline(never)]
pub fn worst<P: Coordinates>(rows: &[Row<P::Real>], x: &P) -> P::Real {
    rows.iter().fold(P::Real::ZERO, |worst, &row| {
        keep_shape();
        worst.max(residual(row, x).relative())
    })
}
