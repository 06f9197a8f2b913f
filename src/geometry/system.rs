//! Several flats' equations: which of them are needed, and what they ask of a step.

use heapless::{Vec, VecView};

use super::basis::Metric;
use super::equation::{Equation, InPlace};
use super::equations::{Row, Rows, residual};
use super::{Flat, Paired};
use crate::generator::{Entries, Vector};
use crate::math::keep_shape;
use crate::{Coordinates, Error, Float, Result};

/// The most flats in one call from Rust.
pub const MAX_FLATS: usize = 256;

/// The rows of some flats, and room to work on them.
pub struct System<'w, 'a, P: Coordinates> {
    /// Their order changes.
    pub rows: &'w mut [Row<'a, P::Real>],
    /// The first so many are in use, and the rest follow from them.
    pub rank: usize,
    pub work: &'w mut VecView<Equation<P::Dual>>,
}

/// How to set up the equations on a step.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Care {
    /// As they are, which is enough while little cancels.
    Plain,
    /// Each first loses its entries in the coordinates that the earlier ones move most freely, whose
    /// rounding would hide the rest.
    Reduced,
    /// And none asks for more than its rounding can tell.
    Lenient,
}

/// What setting up the equations showed.
#[derive(Clone, Copy)]
pub struct Survey<T> {
    /// The greatest relative residual of an equation that is free of an offset of its row's.
    pub hidden: Option<T>,
    /// The same, less what rounding explains.
    pub beyond_rounding: T,
}

/// Runs `solve` on at most `K` rows.
#[inline(always)]
pub fn with_rows<'a, P: Coordinates, R, const K: usize>(
    rows: impl Rows<'a, P::Real>,
    solve: impl FnOnce(&mut System<'_, 'a, P>) -> R,
) -> R {
    let (mut list, mut work) = (Vec::<_, K>::new(), Vec::<_, K>::new());
    for row in rows {
        _ = list.push(row);
        keep_shape();
    }
    solve(&mut System {
        rank: list.len(),
        rows: &mut list,
        work: work.as_mut_view(),
    })
}

/// Runs `solve` on the flats, with about as much stack as their number needs.
#[inline(always)]
pub fn with_flats<'a, P: Coordinates, R>(
    flats: &'a [Flat<P>],
    solve: impl FnOnce(&mut System<'_, 'a, P>) -> Result<R>,
) -> Result<R> {
    #[inline(never)]
    fn framed<'a, P: Coordinates, R, const K: usize>(
        flats: &'a [Flat<P>],
        solve: impl FnOnce(&mut System<'_, 'a, P>) -> R,
    ) -> R {
        with_rows::<P, R, K>(flats.iter().map(Flat::row), solve)
    }
    match flats.len() {
        0..=2 => framed::<P, _, 2>(flats, solve),
        3..=4 => framed::<P, _, 4>(flats, solve),
        5..=16 => framed::<P, _, 16>(flats, solve),
        17..=64 => framed::<P, _, 64>(flats, solve),
        65..=MAX_FLATS => framed::<P, _, MAX_FLATS>(flats, solve),
        _ => Err(Error::TooManyConstraints),
    }
}

impl<'a, P: Coordinates> System<'_, 'a, P> {
    /// The rows in use.
    #[inline(always)]
    pub fn needed(&self) -> &[Row<'a, P::Real>] {
        self.rows.get(..self.rank).unwrap_or_default()
    }

    /// Puts first, and in use, rows of which the other normals are combinations to within rounding.
    /// The first `urgent` are preferred. Gives the greatest misfit of another's offset, in units of
    /// its doubt.
    ///
    /// Rows that are independent in any units of the coordinates are so. The greatest entry of each
    /// column nearly always shows it, and a misfit asks the least for a second opinion.
    #[inline(never)]
    pub fn select(&mut self, like: &P, urgent: usize) -> P::Real {
        let mut misfit = self.eliminate(like, urgent, false);
        let rank = self.rank;
        if misfit > Float::of(16.0) {
            misfit = self.eliminate(like, urgent, true);
        }
        if self.rank < rank {
            misfit = self.eliminate(like, urgent, false);
        }
        misfit
    }

    /// Gaussian elimination with full pivoting. Each column's unit is its greatest or `least` share
    /// of a row. A row's `shortfall` holds the root sum of squares of what was added up in it, of
    /// which its rounding is an ε or two.
    #[inline(never)]
    fn eliminate(&mut self, like: &P, urgent: usize, least: bool) -> P::Real {
        let zero = P::Real::ZERO;
        let mut weights = like.blank_dual().map(|_| zero);
        self.work.clear();
        for &row in self.rows.iter() {
            let mut equation = Equation::new(row, like.blank_dual());
            equation.shrink(equation.normal.magnitude());
            let size = equation.normal.magnitude();
            weights.combine(&equation.normal, |weight, a| match (size / a).abs() {
                new if new.is_finite() && (weight == zero || (new > weight) == least) => new,
                _ => weight,
            });
            _ = self.work.push(equation);
        }
        for equation in self.work.iter_mut() {
            equation.shortfall = equation.choose_pivot(&weights);
            keep_shape();
        }

        self.rank = 0;
        while let Some((rest, rows)) = self
            .work
            .get_mut(self.rank..)
            .zip(self.rows.get_mut(self.rank..))
        {
            let (mut best, mut most) = (usize::MAX, zero);
            for (i, equation) in rest.iter_mut().enumerate() {
                let left = equation.choose_pivot(&weights) / equation.shortfall;
                if left > most.max(P::Real::EPSILON * Float::of(4.0)) {
                    (best, most) = (
                        i,
                        if self.rank + i < urgent {
                            P::Real::MAX
                        } else {
                            left
                        },
                    );
                }
                keep_shape();
            }
            if best >= rest.len().min(rows.len()) {
                let misfit = |equation: &Equation<_>| Float::abs(equation.offset / equation.doubt);
                return rest.iter().map(misfit).fold(zero, |most, misfit| {
                    keep_shape();
                    most.max(misfit)
                });
            }
            rest.swap(0, best);
            rows.swap(0, best);
            if let [pivot, later @ ..] = rest {
                for equation in later {
                    let whole = equation.shortfall;
                    let added = equation.eliminate(pivot) * pivot.shortfall / whole;
                    equation.shortfall = whole * (P::Real::ONE + added * added).sqrt();
                    keep_shape();
                }
            }
            self.rank += 1;
        }
        zero
    }

    /// Sets up the equations on a step from `x`. If `pure`, each is made a pure number, so that no
    /// unit makes its square overflow.
    #[inline(never)]
    pub fn equate<G: Paired<P>>(
        &mut self,
        metric: &Metric<P, G>,
        x: &P,
        care: Care,
        pure: bool,
    ) -> Survey<P::Real> {
        let zero = P::Real::ZERO;
        let mut survey = Survey {
            hidden: None,
            beyond_rounding: zero,
        };
        self.work.clear();
        for &row in self.rows.iter().take(self.rank) {
            let whole = residual(row, x);
            let mut equation = Equation::new(row, x.blank_dual());
            // The probabilities add up to 1, so a shift of all the entries is one of the offset.
            let normal = equation.normal.vector();
            let unshifted = normal.implied();
            equation.normal = metric.g.align(metric.eta, normal);
            let shift = equation.normal.implied() - unshifted;
            equation.offset += shift;
            equation.shortfall = whole.shortfall;

            let mut size = whole.size;
            if care > Care::Plain || shift != zero {
                for earlier in self.work.iter().filter(|_| care > Care::Plain) {
                    equation.eliminate(earlier);
                }
                // The form with the smaller terms has the truer shortfall.
                let reduced = equation.residual(x);
                let rounding = (equation.doubt + whole.size * P::Real::EPSILON) * Float::of(2.0);
                size = reduced.size;
                if size < whole.size * Float::of(0.25) {
                    equation.shortfall = reduced.shortfall;
                    let beyond = (reduced.shortfall.abs() - rounding) / size;
                    survey.hidden = Some(survey.hidden.unwrap_or(zero).max(reduced.relative()));
                    survey.beyond_rounding = survey.beyond_rounding.max(beyond);
                    if care == Care::Lenient {
                        equation.shortfall -= reduced.shortfall.min(rounding).max(-rounding);
                    }
                }
            }
            if pure {
                equation.shrink(size);
            }
            if care > Care::Plain {
                equation.choose_pivot(&metric.raise(&equation.normal));
            }
            _ = self.work.push(equation);
        }
        survey
    }

    /// Makes the equations orthonormal, and gives the determinant of their cosines, which is small
    /// if much has cancelled. `None` where the metric is singular.
    #[inline(never)]
    pub fn orthonormalise<G: Paired<P>>(&mut self, metric: &Metric<P, G>) -> Option<P::Real> {
        let mut determinant = P::Real::ONE;
        for i in 0..self.work.len() {
            let (units, rest) = self.work.split_at_mut_checked(i)?;
            let [whole, left] = metric.orthonormalise(units, rest.first_mut()?)?;
            determinant *= left / whole;
            keep_shape();
        }
        Some(determinant)
    }
}
