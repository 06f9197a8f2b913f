//! The weights on their way from the prior.

use super::constraint::{Constraint, LOWER, SCALE, SLACK, UPPER};
use super::rolled;
use crate::math::{Exp, Float, Lanes, Map, Single, huge, keep_shape, ln_ratio, map, tiny};
use crate::{Error, Result};

/// The vectors of workspace that the weights take.
pub const VECTORS: usize = 4;

/// x = prior · exp(`exponents`)/`unit`.
///
/// x is updated by factors, since an exponent of 70 would cost it as many ulps. The exponents bring
/// back a weight that left the type's range on the way.
pub struct Weights<'p, 'a, T> {
    prior: &'p [T],
    unit: T,
    pub x: &'a mut [T],
    /// −∞ for a bin that is known to be empty.
    pub exponents: &'a mut [T],
    /// A change in the exponents.
    pub change: &'a mut [T],
    pub spare: &'a mut [T],
}

/// A power of two within a factor 3/2 of 1/`x`, as far as normal numbers reach.
#[inline(never)]
pub fn reciprocal_power<T: Float>(x: T) -> T {
    let least = Single::<T>::power_of_two::<-125, -1021>();
    let x = Single::<T>::splat(x)
        .max(least)
        .min(Lanes::power_of_two::<125, 1021>());
    x.align(Lanes::of(1.0), 1.0)
        .1
        .nearest_power_of_two()
        .0
        .total()
}

impl<'p, 'a, T: Float> Weights<'p, 'a, T> {
    /// For valid weights, and room for [`VECTORS`] as many.
    pub fn new(prior: &'p [T], mut room: &'a mut [T]) -> Result<Self> {
        let mut next = || {
            room.split_off_mut(..prior.len())
                .ok_or(Error::BufferTooSmall)
        };
        let (x, exponents, change, spare) = (next()?, next()?, next()?, next()?);
        exponents.fill(T::ZERO);
        for (exponent, &weight) in exponents.iter_mut().zip(prior) {
            if weight == T::ZERO {
                *exponent = -T::INFINITY;
            }
            keep_shape();
        }
        Ok(Self {
            prior,
            unit: T::ONE,
            x,
            exponents,
            change,
            spare,
        })
    }

    /// Sets the weights to the prior, and puts them and the bounds in a unit that leaves room on
    /// either side. Until now a bound lacks its row's scale.
    pub fn start(&mut self, rows: &mut [Constraint<T>]) -> Result<()> {
        let binding = |row: &Constraint<T>| row[LOWER].max(-row[UPPER]).max(T::ZERO);
        let heaviest = rolled(self.prior.iter()).fold(T::ZERO, |most, &x| most.max(x));
        let mut level =
            rolled(rows.iter()).fold(T::ZERO, |most, row| most.max(binding(row) * row[SCALE]));
        if level == T::ZERO {
            level = heaviest;
        }
        let [far, further] = [
            Single::<T>::power_of_two::<40, 400>().total(),
            Single::<T>::power_of_two::<80, 800>().total(),
        ];
        let needed = level.max(heaviest) / further;
        let factor = reciprocal_power(T::ONE.min(level * far).max(needed.min(level * further)));
        self.unit = T::ONE / factor;
        for row in rows.iter_mut().filter(|row| row[SCALE] != T::ZERO) {
            keep_shape();
            // The factor that brings the bound nearer 1 comes first.
            let (small, large) = (row[SCALE].min(factor), row[SCALE].max(factor));
            let scaled = |x: T| {
                if x.abs() > T::ONE {
                    x * small * large
                } else {
                    x * large * small
                }
            };
            let binds = binding(row) > T::ZERO;
            (row[LOWER], row[UPPER], row[SLACK]) =
                (scaled(row[LOWER]), scaled(row[UPPER]), scaled(row[SLACK]));
            if binding(row) >= huge::<Single<T>>().total() || binds && binding(row) == T::ZERO {
                return Err(Error::Unrepresentable);
            }
        }
        let most = huge::<Single<T>>().total();
        for ((x, &exponent), &prior) in self.x.iter_mut().zip(&*self.exponents).zip(self.prior) {
            let weight = (prior * factor).min(most);
            *x = if exponent == T::ZERO { weight } else { T::ZERO };
            keep_shape();
        }
        Ok(())
    }

    /// The logarithm of the weight of a bin that is not known to be empty, at any magnitude.
    #[inline(never)]
    pub fn ln(&self, bin: usize) -> T {
        let prior = self.prior.get(bin).copied().unwrap_or(T::ONE);
        self.exponents.get(bin).copied().unwrap_or_default() + ln_ratio(prior, self.unit)
    }

    /// Adds t times the change to the exponents.
    #[inline(never)]
    pub fn advance(&mut self, t: T) {
        let bins = self
            .spare
            .iter_mut()
            .zip(&mut *self.exponents)
            .zip(&*self.change);
        for ((growth, exponent), &change) in bins {
            (*growth, *exponent) = (t * change, *exponent + t * change);
            keep_shape();
        }
        map(Exp, self.spare);
        let [least, most] = [tiny::<Single<T>>(), huge()].map(Lanes::total);
        let (is_ordinary, mut any_lost) = (|x: T| (least < x) & (x < most), false);
        for ((x, &growth), &exponent) in self.x.iter_mut().zip(&*self.spare).zip(&*self.exponents) {
            let kept = is_ordinary(*x) & is_ordinary(growth) & (*x * growth < most);
            *x = if kept { *x * growth } else { T::ZERO };
            any_lost |= !kept & (exponent > -T::INFINITY);
            keep_shape();
        }
        for bin in 0..if any_lost { self.x.len() } else { 0 } {
            keep_shape();
            if self.x.get(bin) == Some(&T::ZERO) && self.may_have_weight(bin) {
                let weight = Exp.at(self.ln(bin)).min(most);
                self.x.get_mut(bin).into_iter().for_each(|x| *x = weight);
            }
        }
    }

    pub fn may_have_weight(&self, bin: usize) -> bool {
        self.exponents
            .get(bin)
            .is_some_and(|&exponent| exponent > -T::INFINITY)
    }

    /// The weights in the caller's unit.
    pub fn finish(self) -> Result<&'a mut [T]> {
        let most = huge::<Single<T>>().total();
        for x in &mut *self.x {
            if !(*x < most && (*x * self.unit).is_finite()) {
                return Err(Error::Unrepresentable);
            }
            *x *= self.unit;
            keep_shape();
        }
        Ok(self.x)
    }
}
