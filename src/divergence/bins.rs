//! The input of a score, and the search for what is wrong with it.

use crate::error::{Error, Result, check_lengths};
use crate::math::{self, Admits, Element, Float, Lanes, Map, Pass, Single, keep_shape};

/// Two slices of one valid length, and `EXTRA` more pairs after them: the multinoulli keeps its
/// implied class apart. A score of one slice has it on both sides. `FEW` bins are taken by scalars,
/// one at a time.
#[derive(Clone, Copy)]
pub struct Bins<'a, E: Element, const EXTRA: usize = 0, const FEW: bool = false> {
    pub p: &'a [E],
    pub q: &'a [E],
    extra: [(E::Real, E::Real); EXTRA],
}

impl<'a, T: Float, E: Element<Real = T>> Bins<'a, E> {
    #[inline(always)]
    pub fn new(p: &'a [E], q: &'a [E]) -> Result<Self> {
        check_lengths(p, q)?;
        Ok(Self { p, q, extra: [] })
    }

    #[inline(always)]
    pub fn with_last(self, p_last: T, q_last: T) -> Bins<'a, E, 1> {
        let (p, q, extra) = (self.p, self.q, [(p_last, q_last)]);
        Bins { p, q, extra }
    }
}

impl<'a, T: Float, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>
    Bins<'a, E, EXTRA, FEW>
{
    /// The same bins, as few or as many. Saying that the lengths are equal saves a register.
    #[inline(always)]
    pub fn regarded<const AS_FEW: bool>(self) -> Option<Bins<'a, E, EXTRA, AS_FEW>> {
        let (p, q, extra) = (self.p, self.q.get(..self.p.len())?, self.extra);
        Some(Bins { p, q, extra })
    }

    #[inline(always)]
    pub fn swapped(self) -> Self {
        let extra = self.extra.map(|(p, q)| (q, p));
        Self {
            p: self.q,
            q: self.p,
            extra,
        }
    }

    /// p on both sides.
    #[inline(always)]
    pub fn left_only(self) -> Self {
        Self { q: self.p, ..self }
    }

    #[inline(always)]
    pub fn pairs(self) -> impl Iterator<Item = (T, T)> {
        let pairs = self.p.iter().zip(self.q);
        pairs.map(|(p, q)| (p.real(), q.real())).chain(self.extra)
    }

    /// The elements of p.
    #[inline(always)]
    pub fn left(self) -> impl Iterator<Item = T> {
        let extra = self.extra.into_iter().map(|(p, _)| p);
        self.p.iter().map(|p| p.real()).chain(extra)
    }

    /// The bin at an index of the slices, or zeros if there is none.
    #[inline(always)]
    pub fn at(self, index: usize) -> [Single<T>; 2] {
        [self.p, self.q].map(|side| E::lanes(side.get(index..).unwrap_or_default()))
    }

    #[inline(always)]
    pub fn sum<const N: usize>(self, pass: impl Pass<T, N>) -> [T; N] {
        self.with_extra(pass, math::sum(pass, self.p, self.q))
    }

    /// The sums on the caller's lanes, or `None` if a bin is not admitted.
    #[inline(always)]
    pub fn quick_sum<L: Lanes<Scalar = T>, const N: usize>(
        self,
        pass: impl Pass<T, N>,
        admits: Admits<T>,
    ) -> Option<[T; N]> {
        let sums = math::quick_sums::<L, E, _, N>(pass, admits, [self.p, self.q], FEW)?;
        self.with_admitted_extra(pass, admits, sums)
    }

    /// The sums over the slices, and the extra pairs' terms if they are admitted.
    #[inline(always)]
    pub fn with_admitted_extra<const N: usize>(
        self,
        pass: impl Pass<T, N>,
        admits: Admits<T>,
        sums: [T; N],
    ) -> Option<[T; N]> {
        const { assert!(EXTRA <= 1) };
        match self.extra.first() {
            Some(&(p, q)) if !admits.screen(Single::<T>::splat(p), Lanes::splat(q), false)? => {
                Some(self.with_extra(pass, sums))
            }
            _ => Some(sums),
        }
    }

    #[inline(always)]
    fn with_extra<const N: usize>(self, pass: impl Pass<T, N>, mut sums: [T; N]) -> [T; N] {
        for (p, q) in self.extra {
            let terms = pass.terms(Single::<T>::splat(p), Single::<T>::splat(q));
            for i in 0..N {
                sums[i] += terms[i].total();
            }
        }
        sums
    }

    /// The greatest element of p; any element, or +∞, if one is NaN.
    #[inline(always)]
    pub fn greatest(self) -> T {
        self.or_greater_extra(math::greatest(self.p))
    }

    /// The same, on the caller's lanes.
    #[inline(always)]
    pub fn greatest_on<L: Lanes<Scalar = T>>(self) -> T {
        if FEW {
            return self.left().fold(-T::INFINITY, |top, x| {
                keep_shape();
                top.max(x)
            });
        }
        self.or_greater_extra(math::greatest_on::<L, E>(self.p))
    }

    #[inline(always)]
    fn or_greater_extra(self, top: T) -> T {
        let greater = |top, &(p, _): &(T, T)| Single::<T>::splat(top).max(Lanes::splat(p)).total();
        self.extra.iter().fold(top, greater)
    }

    /// A guess from three bins that p is within this fraction of `gain`·q, so that a pass for distant
    /// inputs would be wasted. A wrong guess costs only time.
    #[inline(always)]
    pub fn seem_within(self, fraction: T, gain: impl Map<T>) -> bool {
        let n = self.p.len();
        for i in [n / 2, n / 4, n - n / 4 - 1] {
            let [p, q] = self.at(i);
            let q = gain.apply(q);
            if !(p - q).abs().le(q * Lanes::splat(fraction)) {
                return false;
            }
        }
        true
    }

    /// Checks that p is weights.
    #[inline(always)]
    pub fn check_left(self) -> Result<()> {
        check_weights(self.p)?;
        for (p, _) in self.extra {
            check_weight(p)?;
        }
        Ok(())
    }

    /// Checks that both sides are weights.
    #[inline(always)]
    pub fn check_weights(self) -> Result<()> {
        self.check_left()?;
        self.swapped().check_left()
    }

    /// A sum of terms on weights, unless it is not finite: then the error, or +∞ if there is none.
    #[inline(always)]
    pub fn checked(self, score: T) -> Result<T> {
        if score.is_finite() {
            return Ok(T::ZERO.max(score));
        }
        self.check_weights().map(|()| T::INFINITY)
    }
}

/// Names the first element that is not finite and at least 0.
#[cold]
#[inline(never)]
pub fn check_weights<E: Element>(weights: &[E]) -> Result<()> {
    for &weight in weights {
        check_weight(weight.real())?;
        keep_shape();
    }
    Ok(())
}

#[inline(always)]
pub fn check_weight<T: Float>(weight: T) -> Result<()> {
    match weight {
        _ if Single::<T>::splat(weight).is_weight() => Ok(()),
        _ if weight < T::ZERO => Err(Error::Negative),
        _ if weight > T::ZERO => Err(Error::Infinite),
        _ => Err(Error::NotANumber),
    }
}
