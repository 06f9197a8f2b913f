//! The input of a score, and the search for what is wrong with it.

use crate::error::{Error, Result, check_lengths};
use crate::math::{self, Float, Lanes, Map, Pass, Single, keep_shape};

/// Two slices of one valid length, and `EXTRA` more pairs after them: the multinoulli keeps its
/// implied class apart. A score of one slice has it on both sides.
#[derive(Clone, Copy)]
pub struct Bins<'a, T, const EXTRA: usize = 0> {
    pub p: &'a [T],
    pub q: &'a [T],
    extra: [(T, T); EXTRA],
}

impl<'a, T: Float> Bins<'a, T> {
    #[inline(always)]
    pub fn new(p: &'a [T], q: &'a [T]) -> Result<Self> {
        check_lengths(p, q)?;
        Ok(Self { p, q, extra: [] })
    }

    #[inline(always)]
    pub fn with_last(self, p_last: T, q_last: T) -> Bins<'a, T, 1> {
        let (p, q, extra) = (self.p, self.q, [(p_last, q_last)]);
        Bins { p, q, extra }
    }
}

impl<T: Float, const EXTRA: usize> Bins<'_, T, EXTRA> {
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
        let pairs = self.p.iter().copied().zip(self.q.iter().copied());
        pairs.chain(self.extra)
    }

    /// The elements of p.
    #[inline(always)]
    pub fn left(self) -> impl Iterator<Item = T> {
        self.p
            .iter()
            .copied()
            .chain(self.extra.into_iter().map(|(p, _)| p))
    }

    #[inline(always)]
    pub fn sum<const N: usize>(self, pass: impl Pass<T, N>) -> [T; N] {
        let mut sums = math::sum(pass, self.p, self.q);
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
        let greater = |top, &(p, _): &(T, T)| Single::<T>::splat(top).max(Lanes::splat(p)).total();
        self.extra.iter().fold(math::greatest(self.p), greater)
    }

    /// A guess from three bins that p is within this fraction of `gain`·q, so that a pass for distant
    /// inputs would be wasted. A wrong guess costs only time.
    #[inline(always)]
    pub fn seem_within(self, fraction: T, gain: impl Map<T>) -> bool {
        let n = self.p.len();
        for i in [n / 2, 1, n - 2] {
            let (p, q) = (
                Single::<T>::load_at(self.p, i),
                gain.apply(Lanes::load_at(self.q, i)),
            );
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
    pub fn settle(self, score: T) -> Result<T> {
        if score.is_finite() {
            return Ok(T::ZERO.max(score));
        }
        self.check_weights().map(|()| T::INFINITY)
    }
}

/// Names the first element that is not finite and at least 0.
#[cold]
#[inline(never)]
pub fn check_weights<T: Float>(weights: &[T]) -> Result<()> {
    for &weight in weights {
        check_weight(weight)?;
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
