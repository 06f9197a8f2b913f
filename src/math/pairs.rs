//! Two slices, walked together.

use super::Lanes;

/// Two slices of one length. Unlike zipped `chunks_exact`, it leaves no panic in the code.
#[derive(Clone, Copy)]
pub struct Pairs<'a, T> {
    p: &'a [T],
    q: &'a [T],
}

impl<'a, T> Pairs<'a, T> {
    /// Cuts the longer slice to the length of the shorter.
    #[inline(always)]
    pub fn new(p: &'a [T], q: &'a [T]) -> Self {
        let n = p.len().min(q.len());
        Self {
            p: &p[..n],
            q: &q[..n],
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.p.len()
    }

    /// Splits off the first `n` pairs, if there are so many.
    #[inline(always)]
    pub fn take(&mut self, n: usize) -> Option<Self> {
        let (p, p_after) = self.p.split_at_checked(n)?;
        let (q, q_after) = self.q.get(..self.p.len())?.split_at_checked(n)?;
        *self = Self {
            p: p_after,
            q: q_after,
        };
        Some(Self { p, q })
    }

    /// The `i`th vector of each side.
    #[inline(always)]
    pub fn vectors<L: Lanes<Scalar = T>>(&self, i: usize) -> (L, L) {
        (
            L::load_at(self.p, i * L::WIDTH),
            L::load_at(self.q, i * L::WIDTH),
        )
    }

    /// If the length is no multiple of the width: the last vector of each side, and the lanes of it
    /// that whole vectors have already covered.
    #[inline(always)]
    pub fn tail<L: Lanes<Scalar = T>>(&self) -> Option<(L, L, L::Mask)> {
        let (n, at) = (self.len(), self.len().wrapping_sub(L::WIDTH));
        if n.is_multiple_of(L::WIDTH) {
            return None;
        }
        Some((
            L::load_at(self.p, at),
            L::load_at(self.q, at),
            L::first(L::WIDTH - n % L::WIDTH),
        ))
    }
}
