//! Passes in two stages, around the division of a [`Ratio`]. A microcontroller's FPU takes 14 cycles
//! to divide, so there two bins share one division.

use super::blocks::{accumulate, add};
use super::pairs::load;
use super::pass::{unroll, unrolled};
use super::{Lanes, Pass, Ratio};

/// A bin as far as it can be taken with no quotient.
#[derive(Clone, Copy)]
pub struct Begun<L, const N: usize> {
    /// The terms, of which the first is incomplete.
    pub terms: [L; N],
    pub weight: L,
    pub ratio: Ratio<L>,
}

/// A pass in two stages. The implementations must be `#[inline(always)]`.
pub trait Stages<T, const N: usize>: Copy {
    /// As [`Pass::UNROLL`]. Above 1 the divisions are shared: see [`Lanes::quotients`].
    const UNROLL: usize = 1;

    /// The first stage, which does not read the ratio's quotient.
    fn begin<L: Lanes<Scalar = T>>(self, p: L, q: L) -> Begun<L, N>;

    /// `sum` plus the rest of the first term.
    fn finish<L: Lanes<Scalar = T>>(weight: L, ratio: Ratio<L>, sum: L) -> L;
}

/// [`Stages`] as a [`Pass`].
#[derive(Clone, Copy)]
pub struct Staged<S>(pub S);

impl<T, S: Stages<T, N>, const N: usize> Pass<T, N> for Staged<S> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; N] {
        finished::<L, S, N>(self.0.begin(p, q))
    }

    #[inline(always)]
    fn sums<L: Lanes<Scalar = T>>(self, p: &[T], q: &[T]) -> [L; N] {
        match const { (L::WIDTH, unroll::<L>(S::UNROLL, 2)) } {
            (_, 1) => unrolled::<L, N, 1>(self, p, q),
            (1, 2) => self.shared::<L, N, 2>(p, q),
            (1, _) => self.shared::<L, N, 4>(p, q),
            _ => unrolled::<L, N, 2>(self, p, q),
        }
    }
}

impl<S> Staged<S> {
    #[inline(always)]
    fn shared<L: Lanes, const N: usize, const UNROLL: usize>(
        self,
        p: &[L::Scalar],
        q: &[L::Scalar],
    ) -> [L; N]
    where
        S: Stages<L::Scalar, N>,
    {
        accumulate::<L, N, UNROLL>(
            self,
            [p, q],
            #[inline(always)]
            |p, q| {
                let first = self.two([load(&p[0], &q[0]), load(&p[1], &q[1])]);
                if const { UNROLL == 2 } {
                    return first;
                }
                add(first, self.two([load(&p[2], &q[2]), load(&p[3], &q[3])]))
            },
        )
    }

    #[inline(always)]
    fn two<L: Lanes, const N: usize>(self, [a, b]: [(L, L); 2]) -> [L; N]
    where
        S: Stages<L::Scalar, N>,
    {
        let (mut a, mut b) = (self.0.begin(a.0, a.1), self.0.begin(b.0, b.1));
        [a.ratio, b.ratio] = Ratio::together([a.ratio, b.ratio]);
        add(finished::<L, S, N>(a), finished::<L, S, N>(b))
    }
}

#[inline(always)]
fn finished<L: Lanes, S: Stages<L::Scalar, N>, const N: usize>(mut bin: Begun<L, N>) -> [L; N] {
    bin.terms[0] = S::finish(bin.weight, bin.ratio, bin.terms[0]);
    bin.terms
}
