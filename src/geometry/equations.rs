//! The equations of flats, as borrowed rows: their residuals, and which of them are needed.

use heapless::Vec;

use super::Paired;
use super::basis::Basis;
use super::tolerance;
use crate::generator::{Entries, Vector, check_finite};
use crate::math::{Lanes, Pass, all, dot, sum};
use crate::{Coordinates, Error, Float, Result};

/// A flat's normal and offset, borrowed. The normal may have one more entry, for the implied class.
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
#[inline]
pub fn residual<P: Coordinates>((normal, offset): Row<P::Real>, x: &P) -> Residual<P::Real> {
    let (normal, last) = normal
        .split_at_checked(x.values().len())
        .unwrap_or((normal, &[]));
    let last = last
        .first()
        .map_or(P::Real::ZERO, |&last| last * x.implied());
    let Residual { shortfall, size } = residual_of_values((normal, offset), x.values());
    Residual {
        shortfall: shortfall - last,
        size: size + last.abs(),
    }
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

/// Fills `out` with the normal of a row, free of the implied class.
fn normal_of<P: Coordinates>((normal, _): Row<P::Real>, out: P) -> P {
    let last = normal.get(out.values().len()).copied().unwrap_or_default();
    out.load(normal.iter().map(|&a| a - last))
}

/// The greatest relative residual.
#[inline(never)]
pub fn worst<'a, P: Coordinates>(rows: impl Rows<'a, P::Real>, x: &P) -> P::Real {
    rows.fold(P::Real::ZERO, |worst, row| {
        worst.max(residual(row, x).relative())
    })
}

/// Adds the equations that a step from `x` must meet. Each is first made a pure number, so that
/// no unit makes its square overflow, unless the point is too near 0 for that.
pub fn equate<'a, P: Coordinates, G: Paired<P>, const K: usize>(
    basis: &mut Basis<P, G, K>,
    mut rows: impl Rows<'a, P::Real>,
    x: &P,
) -> Option<()> {
    rows.try_for_each(|row: Row<_>| {
        let residual = residual(row, x);
        [P::Real::ONE / residual.size, P::Real::ONE]
            .into_iter()
            .find_map(|scale| {
                let normal = normal_of(row, x.blank_dual()).map(|a| a * scale);
                basis.push(normal.vector(), residual.shortfall * scale)
            })
    })
}

/// The rows whose normals are not, to within rounding, combinations of earlier ones.
///
/// Each row and then each column is scaled to a greatest entry of 1, so no unit matters.
pub fn independent<'a, P: Coordinates, const K: usize>(
    like: &P,
    rows: impl Rows<'a, P::Real>,
) -> impl Rows<'a, P::Real> {
    let needed = needed::<P, K>(like, rows.clone());
    rows.enumerate()
        .filter(move |&(i, _)| needed.get(i) == Some(&true))
        .map(|(_, row)| row)
}

#[inline(never)]
fn needed<'a, P: Coordinates, const K: usize>(like: &P, rows: impl Rows<'a, P::Real>) -> [bool; K] {
    let scaled = |row| {
        let row = normal_of(row, like.blank());
        let greatest = row.magnitude();
        row.map(|x| x / greatest)
    };
    let columns = like.blank().map(|_| P::Real::MIN_POSITIVE);
    let columns = rows.clone().fold(columns, |most, row| {
        most.zip(&scaled(row), |most, x| most.max(x.abs()))
    });

    let mut units = Vec::<P, K>::new();
    let mut needed = [false; K];
    for (needed, row) in needed.iter_mut().zip(rows) {
        let mut row = scaled(row).zip(&columns, |x, most| x / most);
        let whole = dot(row.values(), row.values());
        for unit in units.iter().chain(&units) {
            let share = dot(row.values(), unit.values());
            row = row.plus(-share, unit);
        }
        let left = dot(row.values(), row.values());
        if left > whole * Float::by_precision(4e-12, 1e-26) {
            let scale = P::Real::ONE / left.sqrt();
            *needed = units.push(row.map(|x| x * scale)).is_ok();
        }
    }
    needed
}
