//! The running means that centroids are made of. Each bin keeps what its rounding lost.

use super::features::ln_or_zero;
use crate::math::{Float, Kernel, Lanes, Mask, Single, choose, keep_shape, two_difference};
use crate::scoring::compact::dispatch;

/// A mean that is about to take in a frame.
pub struct Mean<'a, T> {
    pub values: &'a mut [T],
    pub losses: &'a mut [T],
    /// The frame's share of the new mean.
    pub step: T,
    /// The old mean's share. If that is 0, the storage is not read.
    pub keep: T,
}

impl<T: Float> Mean<'_, T> {
    #[inline(never)]
    pub fn blend(self, kind: impl Kind<T>, frame: &[T]) {
        if self.keep == T::ZERO {
            self.values.fill(T::ZERO);
            self.losses.fill(T::ZERO);
        }
        dispatch(frame.len(), Blend(self, kind, frame));
    }
}

/// A way to average.
pub trait Kind<T>: Copy {
    /// One bin's mean and loss after it takes in `x`. The implementation must be `#[inline(always)]`.
    fn moved<L: Lanes<Scalar = T>>(self, mean: [L; 2], x: L, shares: Shares<T>) -> [L; 2];
}

#[derive(Clone, Copy)]
pub struct Shares<T> {
    step: T,
    keep: T,
    /// The least mean for which adding a difference is accurate. Past half way none is: the
    /// difference would cancel the old mean.
    least: T,
}

struct Blend<'a, T, K>(Mean<'a, T>, K, &'a [T]);

impl<T: Float, K: Kind<T>> Kernel<T> for Blend<'_, T, K> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(mut self) {
        let whole = self.2.len() - self.2.len() % L::WIDTH;
        self.bins::<L>(0, whole);
        if L::WIDTH > 1 {
            self.bins::<Single<T>>(whole, self.2.len());
        }
    }
}

impl<T: Float, K: Kind<T>> Blend<'_, T, K> {
    #[inline(always)]
    fn bins<L: Lanes<Scalar = T>>(&mut self, from: usize, to: usize) -> Option<()> {
        let Mean { step, keep, .. } = self.0;
        let least = if step > T::of(0.5) {
            T::MAX
        } else {
            T::MIN_POSITIVE
        };
        let values = self.0.values.get_mut(from..to)?.chunks_exact_mut(L::WIDTH);
        let losses = self.0.losses.get_mut(from..to)?.chunks_exact_mut(L::WIDTH);
        for ((value, lost), x) in values
            .zip(losses)
            .zip(self.2.get(from..to)?.chunks_exact(L::WIDTH))
        {
            let mean = [L::load(value), L::load(lost)];
            let mean = self.1.moved(mean, L::load(x), Shares { step, keep, least });
            mean[0].store(value);
            mean[1].store(lost);
            keep_shape();
        }
        Some(())
    }
}

/// The arithmetic mean. Where it would underflow to 0, it is as much of `floor` as the old mean or
/// the frame's `original` bin reaches.
#[inline(always)]
fn arithmetic<L: Lanes>(
    [mean, lost]: [L; 2],
    x: L,
    shares: Shares<L::Scalar>,
    [original, floor]: [L; 2],
) -> [L; 2] {
    let (zero, most, step) = (L::of(0.0), L::splat(Float::MAX), L::splat(shares.step));
    let (sum, loss) = two_difference(mean, (mean - x + lost) * step - lost);
    let unusual = sum.abs().outside(L::splat(shares.least), most).rarely();
    if !unusual.any() {
        return [sum, loss];
    }
    let x = x.min(most);
    let plain = (mean * L::splat(shares.keep) + x * step)
        .max(mean.min(x))
        .min(mean.max(x));
    let plain = choose!(plain.eq(zero), original.max(mean).min(floor).abs(), plain);
    choose!(unusual, [plain, zero], [sum, loss])
}

/// The arithmetic mean, with this floor.
#[derive(Clone, Copy)]
pub struct Arithmetic<T>(T);

impl<T: Float> Arithmetic<T> {
    /// A bin that any frame has is not empty in the mean, or that frame would be infinitely far.
    pub fn of_weights() -> Self {
        Self(T::MIN_POSITIVE)
    }

    pub fn of_reals() -> Self {
        Self(T::ZERO)
    }
}

impl<T: Float> Kind<T> for Arithmetic<T> {
    #[inline(always)]
    fn moved<L: Lanes<Scalar = T>>(self, mean: [L; 2], x: L, shares: Shares<T>) -> [L; 2] {
        arithmetic(mean, x, shares, [x, L::splat(self.0)])
    }
}

/// The arithmetic mean of weights, each multiplied by two factors.
#[derive(Clone, Copy)]
pub struct Rescaled<T>(Option<T>, T);

impl<T: Float> Rescaled<T> {
    #[inline(always)]
    pub fn by([first, second]: [T; 2]) -> Self {
        Self((first != T::ONE).then_some(first), second)
    }
}

impl<T: Float> Kind<T> for Rescaled<T> {
    #[inline(always)]
    fn moved<L: Lanes<Scalar = T>>(self, mean: [L; 2], x: L, shares: Shares<T>) -> [L; 2] {
        let scaled = match self.0 {
            Some(first) => x * L::splat(first),
            None => x,
        };
        arithmetic(
            mean,
            scaled * L::splat(self.1),
            shares,
            [x, L::splat(T::MIN_POSITIVE)],
        )
    }
}

/// The mean of the logarithms, which stays −∞ in a bin that was ever empty.
#[derive(Clone, Copy)]
pub struct Geometric;

impl<T: Float> Kind<T> for Geometric {
    #[inline(always)]
    fn moved<L: Lanes<Scalar = T>>(self, mean: [L; 2], x: L, shares: Shares<T>) -> [L; 2] {
        let (zero, empty) = (L::of(0.0), L::splat(-T::INFINITY));
        choose!(
            x.eq(zero).or(mean[0].eq(empty)),
            [empty, zero],
            arithmetic(mean, ln_or_zero(x), shares, [zero; 2])
        )
    }
}

/// The harmonic mean h, with no reciprocal that could overflow. With d = keep·x + step·h it becomes
/// x·h/d, which is h + step·h·(x − h)/d. The sum is taken unless it would cancel most of h.
#[derive(Clone, Copy)]
pub struct Harmonic;

impl<T: Float> Kind<T> for Harmonic {
    #[inline(always)]
    fn moved<L: Lanes<Scalar = T>>(self, [h, lost]: [L; 2], x: L, shares: Shares<T>) -> [L; 2] {
        let zero = L::of(0.0);
        if shares.keep == T::ZERO {
            return [x.abs(), zero];
        }
        let (from_x, from_h) = (x * L::splat(shares.keep), h * L::splat(shares.step));
        let d = from_x + from_h;
        let (sum, loss) = two_difference(h, (h - x + lost) / d * from_h - lost);
        let falls = from_x.le(from_h).or(sum.outside(zero, L::splat(T::MAX)));
        if !falls.any() {
            return [sum, loss];
        }
        let (low, high) = (x.min(h).abs(), x.max(h));
        let product = choose!(d.eq(zero), low, (x * (h / d)).max(low).min(high));
        choose!(falls, [product, zero], [sum, loss])
    }
}
