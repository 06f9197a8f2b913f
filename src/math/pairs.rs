//! Two slices, walked together a vector at a time.

use super::element::Shape;
use super::{Element, Lanes, Mask, Vector};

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
    pub fn new<L: Lanes<Array: Shape<Of<E> = V>>, E: Element>(p: &'a [E], q: &'a [E]) -> Self {
        let (p, q) = (L::Array::arrays(p), L::Array::arrays(q));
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
    pub fn iter(self) -> impl ExactSizeIterator<Item = (&'a V, &'a V)> {
        self.p.iter().zip(self.q)
    }
}

/// A vector of each side.
#[inline(always)]
pub fn load<L: Lanes, E: Element<Real = L::Scalar>>(p: &Vector<L, E>, q: &Vector<L, E>) -> (L, L) {
    (E::lanes(p.as_ref()), E::lanes(q.as_ref()))
}

/// Up to four vectors of each side.
#[inline(always)]
pub fn load_group<L: Lanes, E: Element<Real = L::Scalar>, const GROUP: usize>(
    p: &[Vector<L, E>; GROUP],
    q: &[Vector<L, E>; GROUP],
) -> [(L, L); GROUP] {
    let mut bins = [load::<L, E>(&p[0], &q[0]); GROUP];
    written_out!(i < GROUP, [1 2 3], {
        bins[i] = load::<L, E>(&p[i], &q[i]);
    });
    bins
}

/// The vector of each side from `at`, and the lanes of it that do not count. One that would run
/// past the end starts earlier instead, or if the slices are too short for that, repeats their first
/// bin.
#[inline(always)]
pub fn vector_from<L: Lanes, E: Element<Real = L::Scalar>>(
    [p, q]: [&[E]; 2],
    at: usize,
) -> (L, L, L::Mask) {
    let n = p.len().min(q.len());
    if n < L::WIDTH
        && let (Some(p), Some(q)) = (padded(&p[..n]), padded(&q[..n]))
    {
        return (p, q, L::first(n).not());
    }
    let from = match L::WIDTH {
        1 => at,
        _ => at.min(n.saturating_sub(L::WIDTH)),
    };
    (
        E::lanes(p[..n].get(from..).unwrap_or_default()),
        E::lanes(q[..n].get(from..).unwrap_or_default()),
        L::first(at - from),
    )
}

#[inline(always)]
fn padded<L: Lanes, E: Element<Real = L::Scalar>>(short: &[E]) -> Option<L> {
    let short = E::reals(short)?;
    let (lanes, first) = (L::load_short(short)?, L::splat(*short.first()?));
    Some(L::select(L::first(short.len()), lanes, first))
}
