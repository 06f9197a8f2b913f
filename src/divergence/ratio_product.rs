//! Itakura–Saito with one logarithm a block: Σ (r − 1) − ln Π r, with r = p/q.
//!
//! Each bin costs about an ulp of 1, so this form serves only spectra that are well apart.

use core::f64::consts::LN_2;

use super::bins::Bins;
use crate::math::{
    Float, Kernel, Lanes, Mask, Pairs, Ratio, Single, Sum, choose, cold, dispatch, huge, tiny,
};

/// The vectors multiplied together before the product's exponent is set aside.
const GROUP: usize = 4;
/// The groups in a plain sum.
const BLOCK: usize = 16;

/// The score, if this form can prove it.
#[inline(always)]
pub fn itakura_saito<T: Float>(bins: Bins<T>) -> Option<T> {
    let n = bins.p.len();
    if cfg!(bregman_small) || n < GROUP || seem_close(bins) {
        return None;
    }
    // The error is within n + 18 Σ|r − 1| half-ulps, and Σ|r − 1| ≤ score + √(2n·score).
    let score = dispatch(n, Product(bins))?;
    (score * T::of(24.0) >= T::from_count(n) && score <= T::MAX).then_some(score)
}

/// A guess from three bins that this pass would be wasted. A wrong guess costs only time.
#[inline(always)]
fn seem_close<T: Float>(bins: Bins<T>) -> bool {
    let n = bins.p.len();
    [n / 2, 1, n - 2].into_iter().all(|i| {
        let [p, q] = [bins.p, bins.q].map(|side| Single::<T>::load_at(side, i));
        (p - q).abs().le(q * Lanes::of(0.125))
    })
}

struct Product<'a, T>(Bins<'a, T>);

impl<T: Float> Kernel<T> for Product<'_, T> {
    type Output = Option<T>;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Option<T> {
        let all = Pairs::new(self.0.p, self.0.q);
        let (mut left, mut groups) = (all, 0);
        let mut score = Sum::default();
        let mut block = Block::<L>::new();
        while let Some(run) = left.take(GROUP * L::WIDTH) {
            if groups == BLOCK {
                score.add(block.score());
                (block, groups) = (Block::new(), 0);
            }
            let mut group = Group::of(run.vectors(0))?;
            for i in 1..GROUP {
                group = group.and(Group::of(run.vectors(i))?);
            }
            block.add(group)?;
            groups += 1;
        }
        while let Some(run) = left.take(L::WIDTH) {
            block.add(Group::of(run.vectors(0))?)?;
        }
        if let Some((p, q, counted)) = all.tail::<L>() {
            let [p, q] = choose!(counted, [L::of(1.0); 2], [p, q]);
            block.add(Group::of((p, q))?)?;
        }
        Some(score.total() + block.score())
    }
}

/// Σ (r − 1) and Π r over a few bins.
#[derive(Clone, Copy)]
struct Group<L> {
    excess: L,
    product: L,
}

impl<L: Lanes> Group<L> {
    /// `None` for a bin that is not positive, unless it is empty on both sides.
    #[inline(always)]
    fn of((p, q): (L, L)) -> Option<Self> {
        let (zero, one) = (L::of(0.0), L::of(1.0));
        let small = p.below(tiny()).or(q.below(tiny()));
        let mut product = p / q;
        if small.any() {
            cold();
            if small.and(p.eq(zero).and(q.eq(zero)).not()).any() {
                return None;
            }
            product = choose!(small, one, product);
        }
        let excess = product - one;
        Some(Self { excess, product })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            excess: self.excess + other.excess,
            product: self.product * other.product,
        }
    }
}

/// Σ (r − 1), and Π r as `mantissa` / 2^`lift`.
struct Block<L> {
    excess: L,
    mantissa: L,
    lift: L,
}

impl<L: Lanes> Block<L> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            excess: L::of(0.0),
            mantissa: L::of(1.0),
            lift: L::of(0.0),
        }
    }

    /// `None` if the product is extreme. If it underflowed on the way and came back, some ratio is
    /// so large that the logarithm does not matter.
    #[inline(always)]
    fn add(&mut self, group: Group<L>) -> Option<()> {
        if group
            .product
            .outside(L::power_of_two::<-80, -900>(), huge())
            .any()
        {
            return None;
        }
        let (mantissa, lift) = (self.mantissa * group.product).align(L::of(1.0));
        *self = Self {
            excess: self.excess + group.excess,
            mantissa,
            lift: self.lift + lift,
        };
        Some(())
    }

    #[inline(always)]
    fn score(&self) -> L::Scalar {
        let ln_mantissa = Ratio::new(self.mantissa, L::of(1.0)).ln();
        (self.lift.mul_add(L::of(LN_2), self.excess) - ln_mantissa).total()
    }
}
