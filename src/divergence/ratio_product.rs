//! Itakura–Saito with one logarithm a block: Σ (r − 1) − ln Π r, with r = p/q.
//!
//! Each bin costs about an ulp of 1, so this form serves only spectra that are well apart.

use core::f64::consts::LN_2;

use super::bins::Bins;
use super::powers::is_empty;
use crate::math::pairs::{Pairs, load, tail};
use crate::math::{
    Float, Kernel, Lanes, Map, Mask, Ratio, Sum, choose, cold, dispatch, huge, keep_shape, tiny,
};

/// The vectors multiplied together before the product's exponent is set aside.
const GROUP: usize = 4;
/// The groups in a plain sum.
const BLOCK: usize = 16;

/// The score of p and `gain`·q, if this form can prove it. The gain is within 2^±20.
#[inline(always)]
pub fn itakura_saito<T: Float>(bins: Bins<T>, gain: impl Map<T>) -> Option<T> {
    let n = bins.p.len();
    if cfg!(bregman_small) || n < GROUP || bins.seem_within(T::of(0.125), gain) {
        return None;
    }
    // The error is within 3n + 13 Σ|r − 1| half-ulps, and Σ|r − 1| ≤ score + √(2n·score).
    let score = dispatch(n, Product(bins, gain))?;
    (score * T::of(20.0) >= T::from_count(n) && score <= T::MAX).then_some(score)
}

struct Product<'a, T, G>(Bins<'a, T>, G);

impl<T: Float, G: Map<T>> Kernel<T> for Product<'_, T, G> {
    type Output = Option<T>;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Option<T> {
        let Bins { p, q, .. } = self.0;
        let (mut groups, singles) = Pairs::new::<L>(p, q).grouped::<GROUP>();
        let (mut score, mut block) = (Sum::default(), Block::<L>::new());
        loop {
            for (p, q) in groups.take(BLOCK).iter() {
                let [a, b] = self.ratios::<L>([load(&p[0], &q[0]), load(&p[1], &q[1])])?;
                let [c, d] = self.ratios::<L>([load(&p[2], &q[2]), load(&p[3], &q[3])])?;
                block.add((a + b) + (c + d) - L::of(4.0), (a * b) * (c * d))?;
            }
            if groups.is_empty() {
                break;
            }
            score.add(block.score());
            block = Block::new();
        }
        for (p, q) in singles.iter() {
            block.add_one(self.occupied(load(p, q))?)?;
            keep_shape();
        }
        if let Some((p, q, counted)) = tail::<L>(p, q) {
            block.add_one(choose!(counted, [L::of(1.0); 2], self.occupied((p, q))?))?;
        }
        Some(score.total() + block.score())
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.0.p, self.0.q])
    }
}

impl<T: Float, G: Map<T>> Product<'_, T, G> {
    /// The bin with its gain, or 1 over 1 if it is empty on both sides. `None` if it is otherwise not
    /// positive.
    #[inline(always)]
    fn occupied<L: Lanes<Scalar = T>>(&self, (p, q): (L, L)) -> Option<[L; 2]> {
        let (small, bin) = (p.either_below(q, tiny()), [p, self.1.apply(q)]);
        if !small.any() {
            return Some(bin);
        }
        cold();
        if small.and(is_empty(p, q).not()).any() {
            return None;
        }
        Some(choose!(small, [L::of(1.0); 2], bin))
    }

    #[inline(always)]
    fn ratios<L: Lanes<Scalar = T>>(&self, [a, b]: [(L, L); 2]) -> Option<[L; 2]> {
        let (a, b) = (self.occupied(a)?, self.occupied(b)?);
        Some(L::quotients([a[0], b[0]], [a[1], b[1]]))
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
    fn add(&mut self, excess: L, product: L) -> Option<()> {
        if product
            .outside(L::power_of_two::<-80, -900>(), huge())
            .any()
        {
            return None;
        }
        let (mantissa, lift) = (self.mantissa * product).align(L::of(1.0), 1.0);
        *self = Self {
            excess: self.excess + excess,
            mantissa,
            lift: self.lift + lift,
        };
        Some(())
    }

    #[inline(always)]
    fn add_one(&mut self, [p, q]: [L; 2]) -> Option<()> {
        self.add(p / q - L::of(1.0), p / q)
    }

    #[inline(always)]
    fn score(&self) -> L::Scalar {
        let ln_mantissa = Ratio::new(self.mantissa, L::of(1.0)).ln();
        (self.lift.mul_add(L::of(LN_2), self.excess) - ln_mantissa).total()
    }
}
