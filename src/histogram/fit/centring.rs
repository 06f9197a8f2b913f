//! What is done to dense constraints before the solver sees them.
//!
//! Where they fix the total of the weights, each feature is measured from its value nearest the
//! mean that is asked for. That is exact, and leaves no trace of an offset. A row of one sign whose
//! sum must be 0 then empties its bins.

use super::constraint::*;
use super::dense::Dense;
use super::rolled;
use super::tolerance;
use super::weights::{Weights, reciprocal_power};
use crate::math::{Float, Lanes, Single, Sum, greatest_magnitude, keep_shape};
use crate::{Error, Result};

/// The total of the weights, as the constraints fix it.
#[derive(Clone, Copy)]
struct Total<T> {
    rounded: T,
    lost: T,
    /// Whether it is the sum of several constraints' targets, and so has all their rounding.
    is_derived: bool,
}

impl<T: Float> Dense<'_, T> {
    /// Sets up the constraints, and marks the bins that one of them empties.
    #[inline(never)]
    pub fn centre(&self, rows: &mut [Constraint<T>], weights: &mut Weights<T>) -> Result<()> {
        for row in &mut *rows {
            keep_shape();
            (*row, row[SCALE]) = ([T::ZERO; FIELDS], T::ONE);
        }
        let mut total = None;
        // Every round but the last is done with one more constraint.
        for _ in 0..=rows.len() {
            keep_shape();
            total = total.or_else(|| self.total(rows, weights));
            let mut emptied = false;
            for (index, row) in rows.iter_mut().enumerate() {
                keep_shape();
                if row[SCALE] != T::ZERO {
                    self.centre_row(index, row, weights.exponents, total)?;
                    emptied |= empty_bins(self.row(index), row, weights.exponents)?;
                }
            }
            if !emptied {
                break;
            }
        }
        Ok(())
    }

    /// Sets each multiplier to that of the constraint as it was given.
    pub fn restore_multipliers(rows: &mut [Constraint<T>]) {
        let mut shifted = T::ZERO;
        for row in &mut *rows {
            keep_shape();
            if row[SCALE] != T::ZERO {
                row[MULTIPLIER] *= row[SCALE];
            }
            shifted += row[MULTIPLIER] * row[SHIFT];
        }
        for row in rows.iter_mut().filter(|row| row[SHARE] != T::ZERO) {
            keep_shape();
            row[MULTIPLIER] -= shifted * row[SHARE];
        }
    }

    /// Looks for an equation that is level on every bin, or else for some that share the bins out
    /// as a table's rows do, and marks them.
    fn total(&self, rows: &mut [Constraint<T>], weights: &mut Weights<T>) -> Option<Total<T>> {
        for is_derived in [false, true] {
            let mut left = rolled(weights.exponents.iter())
                .filter(|&&x| x == T::ZERO)
                .count();
            let mut sum = Sum::default();
            weights.spare.fill(T::ZERO);
            for (index, row) in rows.iter_mut().enumerate() {
                row[SHARE] = T::ZERO;
                let [lower, upper] = self.bounds(index);
                let features = self.row(index);
                if lower == upper
                    && let Some((level, covered)) = level(features, weights)
                    && (is_derived || covered == left)
                {
                    let part = lower / level;
                    sum.add(part);
                    sum.add(minus_product(lower, part, level) / level);
                    (row[SHARE], left) = (T::ONE / level, left.saturating_sub(covered));
                    for (taken, &feature) in weights.spare.iter_mut().zip(features) {
                        *taken += feature.abs();
                        keep_shape();
                    }
                }
            }
            let rounded = sum.total();
            if left == 0 && rounded > T::ZERO && rounded.is_finite() {
                sum.add(-rounded);
                return Some(Total {
                    rounded,
                    lost: sum.total(),
                    is_derived,
                });
            }
        }
        rolled(rows.iter_mut()).for_each(|row| row[SHARE] = T::ZERO);
        None
    }

    /// Sets a constraint's shift, scale, range and bounds.
    fn centre_row(
        &self,
        index: usize,
        row: &mut Constraint<T>,
        exponents: &[T],
        total: Option<Total<T>>,
    ) -> Result<()> {
        let features = || in_use(self.row(index), exponents);
        let first = features().next().unwrap_or_default();
        let (least, most) = features().fold((first, first), |(a, b), x| (a.min(x), b.max(x)));
        let bounds = self.bounds(index);
        ([row[LOWER], row[UPPER]], row[SHIFT], row[SLACK]) = (bounds, T::ZERO, T::ZERO);

        // A derived total is too rough to turn a small share into a large one less the rest.
        let has_offset = least > T::ZERO || most < T::ZERO;
        if let Some(total) = total
            && row[SHARE] == T::ZERO
            && (has_offset || !total.is_derived)
        {
            let [low, high] = bounds.map(|bound| (bound / total.rounded).max(least).min(most));
            let mean = T::of(0.5) * low + T::of(0.5) * high;
            let rank = |x: T| ((x - mean).abs(), x);
            let shift =
                features().fold(least, |best, x| if rank(x) < rank(best) { x } else { best });
            let offset = (shift * total.rounded).abs();
            if offset < T::MAX * T::of(0.25) {
                [row[LOWER], row[UPPER]] = bounds.map(|bound| match bound.is_finite() {
                    true => minus_product(bound, shift, total.rounded) - shift * total.lost,
                    false => bound,
                });
                // A bound is good to an ulp at best. It is allowed more while the spread dwarfs that.
                let generous = offset * tolerance() * T::of(0.25);
                let unseen = (most - least) * total.rounded * T::of(1.0 / 1024.0);
                let slack = if least == most {
                    generous
                } else {
                    generous.min(unseen)
                };
                (row[SHIFT], row[SLACK]) = (shift, slack.max(offset * T::EPSILON));
            }
        }
        let halves = [least, most].map(|x| T::of(0.5) * x - T::of(0.5) * row[SHIFT]);
        // The greatest entry is then from 3/8 to 3/4, unless an empty bin's would near overflow.
        let headroom = Single::<T>::power_of_two::<-80, -800>().total();
        let floor = greatest_magnitude(self.row(index)) * headroom;
        row[SCALE] = T::of(0.25) * reciprocal_power(halves[1].max(-halves[0]).max(floor));
        [row[LEAST], row[MOST]] = [least, most].map(|x| x * row[SCALE] - row[SHIFT] * row[SCALE]);
        match row[MOST].max(-row[LEAST]) <= T::ONE {
            true => Ok(()),
            false => Err(Error::Unrepresentable),
        }
    }
}

/// The features of the bins that may have weight.
fn in_use<T: Float>(features: &[T], exponents: &[T]) -> impl Iterator<Item = T> {
    let bins = rolled(features.iter().zip(exponents));
    bins.filter_map(|(&feature, &exponent)| (exponent == T::ZERO).then_some(feature))
}

#[inline(never)]
fn minus_product<T: Float>(a: T, b: T, c: T) -> T {
    let [a, b, c] = [a, b, c].map(Single::<T>::splat);
    a.minus_product(b, c).total()
}

/// The one value other than 0 that the features take, and on how many bins, if none of those is taken.
fn level<T: Float>(features: &[T], weights: &Weights<T>) -> Option<(T, usize)> {
    let (mut level, mut covered) = (None, 0);
    for ((&feature, &taken), &exponent) in features
        .iter()
        .zip(&*weights.spare)
        .zip(&*weights.exponents)
    {
        keep_shape();
        if feature != T::ZERO && exponent == T::ZERO {
            if taken != T::ZERO || *level.get_or_insert(feature) != feature {
                return None;
            }
            covered += 1;
        }
    }
    Some((level?, covered))
}

/// If a constraint leaves no weight to the bins whose entry is not 0, empties them and is done with
/// it. Tells whether there were any.
fn empty_bins<T: Float>(
    features: &[T],
    row: &mut Constraint<T>,
    exponents: &mut [T],
) -> Result<bool> {
    // How far a bound lies beyond 0, on a side that the row cannot reach.
    let unless = |reaches: bool, beyond: T| if reaches { -T::INFINITY } else { beyond };
    let beyond =
        unless(row[LEAST] < T::ZERO, -row[UPPER]).max(unless(row[MOST] > T::ZERO, row[LOWER]));
    if beyond > row[SLACK] {
        return Err(Error::Infeasible);
    }
    if beyond < T::ZERO && (row[LEAST] < T::ZERO || row[MOST] > T::ZERO) {
        return Ok(false);
    }
    let mut nearest = T::INFINITY;
    for (exponent, &feature) in exponents.iter_mut().zip(features) {
        keep_shape();
        if *exponent == T::ZERO && feature != row[SHIFT] {
            (*exponent, nearest) = (-T::INFINITY, nearest.min((feature - row[SHIFT]).abs()));
        }
    }
    // The true multiplier is infinite. This one takes those weights below the square of an ulp.
    let multiplier = (T::by_precision(32.0, 73.0) / nearest).min(T::MAX.sqrt());
    row[MULTIPLIER] = if row[MOST] > T::ZERO {
        -multiplier
    } else {
        multiplier
    };
    (row[LOWER], row[UPPER], row[SCALE]) = (-T::INFINITY, T::INFINITY, T::ZERO);
    Ok(row[LEAST] < T::ZERO || row[MOST] > T::ZERO)
}
