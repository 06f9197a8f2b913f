//! Sums that keep their rounding error.

use super::lanes::MAX_WIDTH;
use super::reductions::LONG;
use super::{Float, Kernel, Lanes, WIDE, choose, dispatch, keep_shape};

/// a − b rounded, and what the rounding lost (Knuth's TwoSum).
#[inline(always)]
pub fn two_difference<L: Lanes>(a: L, b: L) -> (L, L) {
    let difference = a - b;
    // In software a comparison is cheaper than the steps that it saves (Dekker's FastTwoSum).
    if !L::NATIVE {
        let lost = choose!(
            a.abs().below(b.abs()),
            a - (difference + b),
            (a - difference) - b
        );
        return (difference, lost);
    }
    let taken = a - difference;
    (difference, (a - (difference + taken)) + (taken - b))
}

/// a + b rounded, and what the rounding lost.
#[inline]
pub fn two_sum<T: Float>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let added = sum - a;
    (sum, (a - (sum - added)) + (b - added))
}

/// A sum with about twice the precision of `T`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum<T> {
    rounded: T,
    lost: T,
}

impl<T: Float> Sum<T> {
    /// The sum of these terms, which is +∞ if it overflows.
    #[inline]
    pub fn of(terms: impl Iterator<Item = T>) -> T {
        let mut sum = Self::default();
        for term in terms {
            sum.add(term);
            keep_shape();
        }
        T::INFINITY.min(sum.total())
    }

    /// Adds `x`.
    #[inline]
    pub fn add(&mut self, x: T) {
        let (rounded, lost) = two_sum(self.rounded, x);
        self.rounded = rounded;
        self.lost += lost;
    }

    /// The sum so far.
    #[inline]
    pub fn total(self) -> T {
        self.rounded + self.lost
    }
}

/// `total` − Σ `values`, rounded once.
#[inline]
pub fn remainder<T: Float>(total: T, values: &[T]) -> T {
    let mut sum = Sum::default();
    sum.add(total);
    let mut left = values;
    if WIDE && values.len() >= LONG {
        (sum, left) = dispatch(values.len(), Subtraction(sum, values));
    }
    for &x in left {
        sum.add(-x);
        keep_shape();
    }
    sum.total()
}

/// Subtracts the whole vectors of a slice from a sum, and gives what is left of the slice.
struct Subtraction<'a, T>(Sum<T>, &'a [T]);

impl<'a, T: Float> Kernel<T> for Subtraction<'a, T> {
    type Output = (Sum<T>, &'a [T]);

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Self::Output {
        let (Self(mut sum, values), [mut rounded, mut lost]) = (self, [L::of(0.0); 2]);
        let vectors = L::arrays(values);
        for x in vectors {
            let step = two_difference(rounded, L::load(x.as_ref()));
            (rounded, lost) = (step.0, lost + step.1);
        }
        let mut lanes = [T::ZERO; MAX_WIDTH];
        rounded.store(&mut lanes);
        lanes.iter().take(L::WIDTH).for_each(|&x| sum.add(x));
        sum.lost += lost.total();
        (
            sum,
            values.get(vectors.len() * L::WIDTH..).unwrap_or_default(),
        )
    }
}

/// The values are multiples of 2⁻⁴⁰, so `f64` adds them exactly.
#[test]
fn a_remainder_survives_cancellation() {
    let mut rng = fastrand::Rng::with_seed(1);
    for n in 1..=100 {
        let values: [f32; 100] =
            core::array::from_fn(|_| (1.0 + rng.f32()) / (1 << rng.u8(..16)) as f32);
        let exact: f64 = values[..n].iter().map(|&x| f64::from(x)).sum();
        let rounded = exact as f32;
        let error = f64::from(remainder(rounded, &values[..n])) - (f64::from(rounded) - exact);
        assert!(error.abs() <= 1e-12 * exact, "{n} values: {error:e}");
    }
}
