//! Two slices, walked together a vector at a time.

use super::Lanes;

/// Pairs of whole vectors, or of groups of them. Their width is in their type, so that a loop over
/// them has one counter and no bounds check.
#[derive(Clone, Copy)]
pub struct Pairs<'a, V> {
    p: &'a [V],
    q: &'a [V],
}

impl<'a, V> Pairs<'a, V> {
    /// The whole vectors of two slices.
    #[inline(always)]
    pub fn new<L: Lanes<Array = V>>(p: &'a [L::Scalar], q: &'a [L::Scalar]) -> Self {
        let (p, q) = (L::arrays(p), L::arrays(q));
        let n = p.len().min(q.len());
        Self {
            p: &p[..n],
            q: &q[..n],
        }
    }

    /// The groups of `N`, and the vectors that are left over.
    #[inline(always)]
    pub fn grouped<const N: usize>(self) -> (Pairs<'a, [V; N]>, Self) {
        let ((p, p_left), (q, q_left)) = (self.p.as_chunks(), self.q.as_chunks());
        (
            Pairs { p, q },
            Self {
                p: p_left,
                q: q_left,
            },
        )
    }

    /// Splits off the first `n`, or all if there are fewer.
    #[inline(always)]
    pub fn take(&mut self, n: usize) -> Self {
        // The lengths are equal. Saying so lets the compiler keep just one.
        let length = self.p.len().min(self.q.len());
        let n = n.min(length);
        let ((p, p_after), (q, q_after)) =
            (self.p[..length].split_at(n), self.q[..length].split_at(n));
        *self = Self {
            p: p_after,
            q: q_after,
        };
        Self { p, q }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.p.is_empty() || self.q.is_empty()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (&'a V, &'a V)> {
        self.p.iter().zip(self.q)
    }
}

/// A vector of each side.
#[inline(always)]
pub fn load<L: Lanes>(p: &L::Array, q: &L::Array) -> (L, L) {
    (L::load(p.as_ref()), L::load(q.as_ref()))
}

/// If the length is no multiple of the width: the last vector of each side, and the lanes of it that
/// whole vectors have already covered.
#[inline(always)]
pub fn tail<L: Lanes>(p: &[L::Scalar], q: &[L::Scalar]) -> Option<(L, L, L::Mask)> {
    let n = p.len().min(q.len());
    if n.is_multiple_of(L::WIDTH) {
        return None;
    }
    let at = n.wrapping_sub(L::WIDTH);
    Some((
        L::load_at(p, at),
        L::load_at(q, at),
        L::first(L::WIDTH - n % L::WIDTH),
    ))
}
