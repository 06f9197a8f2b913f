//! Itakura–Saito with one logarithm a block: Σ (r − 1) − ln Π r, with r = p/q.
//!
//! Let S be the score and A = Σ|r − 1|. A ratio is off by up to 8 roundings, and its term by that much
//! of |r − 1|. The sum of a group and its power of two cost 4 more of A, and with the product, 5
//! roundings of 1 a bin. The running sums cost 26 of S. Since A ≤ S + √(2nS), the error is within
//! 5m + 12(1 + √(2m)) + 26 roundings of S, where m = n/S. That is within [`Float::TOLERANCE`] up to
//! m = 13, so this form serves only spectra that are well apart.

use core::f64::consts::LN_2;
use core::ops::Mul;

use super::attempt::Attempt;
use super::bins::Bins;
use crate::math::{
    Admits, Element, Float, Lanes, Map, Mask, Ratio, Single, Tally, WIDE, choose, huge, leftovers,
    one_by_one, tiny, two_difference, walk,
};

/// The vectors multiplied together before the product's exponent is set aside.
const GROUP: usize = 4;
/// The greatest m.
const MOST_BINS_A_NAT: f64 = 13.0;

/// The score of `gain`·p and q, if this form can prove it. The gain is within 2^±20.
#[inline(always)]
pub fn itakura_saito<T: Float>(bins: &Bins<T>, gain: impl Map<T>) -> Option<T> {
    // With no FPU, a pass in fixed point has already been tried.
    if cfg!(bregman_small) || Single::<T>::TABULATED {
        return None;
    }
    bins.attempt(Product(gain))
}

#[derive(Clone, Copy)]
struct Product<G>(G);

impl<T: Float, G: Map<T>> Attempt<T> for Product<G> {
    const HAS_FEW: bool = WIDE || size_of::<G>() == 0;

    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        const { assert!(EXTRA == 0) };
        if !FEW && bins.p.len() >= 8 && bins.swapped().seem_within(T::of(0.125), self.0) {
            return None;
        }
        let ratios = Ratios::new(self.0);
        let admits = Admits::Powers(tiny::<Single<T>>().total());
        let ratios = match FEW {
            true => one_by_one(ratios, admits, [bins.p, bins.q])?,
            false => walk::<L, E, _, GROUP>(ratios, admits, [bins.p, bins.q])?,
        };
        let score = match leftovers::<L, E>([bins.p, bins.q]) {
            Some(left) => one_by_one(ratios.narrowed(), admits, left)?.score(),
            None => ratios.score(),
        };
        let least = T::from_count(bins.p.len()) * T::of(1.0 / MOST_BINS_A_NAT);
        let [least, most] = [least, T::MAX].map(Single::<T>::splat);
        (!Single::<T>::splat(score).outside(least, most)).then_some(score)
    }
}

/// A product below this may have lost digits, and makes the score NaN.
#[inline(always)]
fn least_product<L: Lanes>() -> L {
    L::power_of_two::<-80, -900>()
}

/// Whether a product is below that, or is NaN.
#[inline(always)]
fn is_lost<L: Lanes>(product: L) -> L::Mask {
    product.outside(least_product(), L::splat(Float::INFINITY))
}

/// The score of the blocks that have ended. This one's is `excess` − ln `mantissa`.
#[derive(Clone, Copy)]
struct Ratios<L, G> {
    gain: G,
    total: L,
    excess: L,
    mantissa: L,
}

impl<L: Lanes, G: Map<L::Scalar>> Ratios<L, G> {
    #[inline(always)]
    fn new(gain: G) -> Self {
        Self {
            gain,
            total: L::of(-0.0),
            excess: L::of(0.0),
            mantissa: L::of(1.0),
        }
    }

    #[inline(always)]
    fn ratios(&self, a: (L, L), b: (L, L)) -> [L; 2] {
        let [a, b] = L::quotients([a.0, b.0], [a.1, b.1]);
        [self.gain.apply(a), self.gain.apply(b)]
    }

    /// Takes more of the sum, and the product so far, which is `unchecked` unless it is known to be
    /// above [`least_product`]. If it overflowed, or underflowed on the way and came back, some ratio
    /// is so large that the logarithm does not matter.
    #[inline(always)]
    fn add(&mut self, excess: L, product: L, unchecked: bool) {
        let lift;
        (self.mantissa, lift) = product.align(L::of(1.0), L::octave());
        self.excess = self.excess + lift.mul_add(L::of(LN_2 / L::octave()), excess);
        if unchecked {
            self.excess = L::select(is_lost(product), L::splat(Float::NAN), self.excess);
        }
    }

    /// The same, in one lane.
    #[inline(always)]
    fn narrowed(self) -> Ratios<Single<L::Scalar>, G> {
        let mut narrow = Ratios::new(self.gain);
        let excess = Lanes::splat((self.total + self.excess).total());
        narrow.add(excess, Lanes::splat(self.mantissa.reduce(Mul::mul)), false);
        narrow
    }

    #[inline(always)]
    fn score(mut self) -> L::Scalar {
        (self.total + self.block()).total()
    }

    /// Takes the score of this block.
    #[inline(always)]
    fn block(&mut self) -> L {
        let one = L::of(1.0);
        let ln = Ratio::near(self.mantissa - one, self.mantissa + one).ln();
        self.mantissa = one;
        self.excess - ln
    }
}

impl<L: Lanes, G: Map<L::Scalar>> Tally<L, GROUP> for Ratios<L, G> {
    const SIGNS_SUFFICE: bool = true;

    #[inline(always)]
    fn group(&mut self, [a, b, c, d]: [(L, L); GROUP], doubt: i32) -> bool {
        let [a, b] = self.ratios(a, b);
        let (sum, product) = ((a + b) - L::of(GROUP as f64), a * b);
        let [c, d] = self.ratios(c, d);
        let (sum, product) = (sum + (c + d), self.mantissa * (product * (c * d)));
        // An empty or infinite bin makes the product 0, or NaN if another ratio overflows it.
        let doubt = doubt
            | match L::WIDTH {
                1 => product.sign_if_below(least_product()) | huge::<L>().sign_if_below(product),
                _ => -i32::from(is_lost(product).any()),
            };
        if L::BRANCHES && doubt < 0 {
            return false;
        }
        self.add(sum, product, !L::BRANCHES);
        true
    }

    #[inline(always)]
    fn one(&mut self, p: L, q: L, skipped: L::Mask) {
        let ratio = choose!(skipped, L::of(1.0), self.gain.apply(p.quotient(q)));
        self.add(ratio - L::of(1.0), self.mantissa * ratio, true);
    }

    /// The next block starts from what the total loses.
    #[inline(always)]
    fn carry(&mut self) {
        let score = self.block();
        (self.total, self.excess) = two_difference(self.total, L::of(-0.0) - score);
    }
}
