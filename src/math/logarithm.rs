//! The logarithm of a ratio, with one division and no cancellation.

use core::f64::consts::{LN_2, SQRT_2};

use super::lanes::without_lowest;
use super::soft::Soft;
use super::{Coefficients, Float, Lanes, Single, choose};

/// The relative error of [`Ratio::ln`] in `f32`, which `sweeps` checks.
#[cfg(test)]
pub const LN_ERROR: f64 = 6e-7;

/// The least number that the kernels take as it is. Differences of larger ones are normal, so
/// flush-to-zero cannot touch them.
#[inline(always)]
pub fn tiny<L: Lanes>() -> L {
    L::power_of_two::<-100, -960>()
}

/// The greatest number that the kernels take as it is. Sums of a few such numbers are finite.
#[inline(always)]
pub fn huge<L: Lanes>() -> L {
    L::power_of_two::<100, 960>()
}

/// m in (3/4, 3/2] and the integer k with 2ᵏx = m, for any positive finite x.
#[inline(always)]
pub fn split<L: Lanes>(x: L) -> (L, L) {
    let [x, lift] = choose!(
        x.below(tiny()),
        [x * L::power_of_two::<64, 64>(), L::of(64.0)],
        [x, L::of(0.0)],
    );
    let (mantissa, k) = x.align(L::of(1.0), 1.0);
    (mantissa, k + lift)
}

/// p/q as 2ᵏ(1 + s)/(1 − s), with |s| ≤ 1/5, so that ln(p/q) = k ln 2 + 2 atanh s.
///
/// The quotient itself is never formed, so it cannot overflow or lose a small gap.
#[derive(Clone, Copy)]
pub struct Ratio<L> {
    /// k ln 2. It is 0 when p and q are within a factor 4/3.
    pub octaves: L,
    /// 2ᵏq.
    pub aligned: L,
    /// p − 2ᵏq, which is exact.
    pub gap: L,
    /// p + 2ᵏq.
    sum: L,
    /// The gap over the sum.
    pub s: L,
}

impl<L: Lanes> Ratio<L> {
    /// For p and q from [`tiny`] to [`huge`].
    #[inline(always)]
    pub fn new(p: L, q: L) -> Self {
        Self::with_gap(p, q, None)
    }

    /// As [`new`](Self::new), for a p or q that was rounded, given their true difference.
    #[inline(always)]
    pub fn with_gap(p: L, q: L, difference: Option<L>) -> Self {
        let (aligned, octaves) = q.align(p, LN_2);
        let gap = match difference {
            Some(difference) => choose!(octaves.eq(L::of(0.0)), difference, p - aligned),
            None => p - aligned,
        };
        let sum = p + aligned;
        Self {
            octaves,
            aligned,
            gap,
            sum,
            s: gap.quotient(sum),
        }
    }

    /// For p and q within a factor 3/2, from their difference and their sum.
    #[inline(always)]
    pub fn near(gap: L, sum: L) -> Self {
        let aligned = (sum - gap) * L::of(0.5);
        Self {
            octaves: L::of(-0.0),
            aligned,
            gap,
            sum,
            s: gap.quotient(sum),
        }
    }

    /// The same two ratios, by [`Lanes::quotients`].
    #[inline(always)]
    pub fn together([a, b]: [Self; 2]) -> [Self; 2] {
        let s = L::quotients([a.gap, b.gap], [a.sum, b.sum]);
        [Self { s: s[0], ..a }, Self { s: s[1], ..b }]
    }

    /// For any positive finite p and q. `aligned` and `gap` are scaled by a common power of two.
    #[inline(always)]
    pub fn of_any(p: L, q: L) -> Self {
        let ((p, p_lift), (q, q_lift)) = (split(p), split(q));
        Self::new(p, q).times_two_to(q_lift - p_lift)
    }

    /// The ratio times 2 to an integer power.
    #[inline(always)]
    pub fn times_two_to(self, exponent: L) -> Self {
        let octaves = self.octaves + exponent * L::of(LN_2);
        Self { octaves, ..self }
    }

    /// 2 atanh(s)/s − 2, which is about 2s²/3.
    #[inline(always)]
    pub fn tail(self) -> L {
        let z = self.s * self.s;
        z * z.polynomial(const { without_lowest(L::Scalar::ATANH, 1) })
    }

    /// ln(p/q).
    #[inline(always)]
    pub fn ln(self) -> L {
        let series = (self.s * self.s).polynomial(L::Scalar::ATANH);
        self.s.mul_add(series, self.octaves)
    }
}

/// ln(c/x) for many x and one c, with no division where a short polynomial will do.
#[derive(Clone, Copy)]
pub struct LnOver<T> {
    c: T,
    /// −1/c.
    reciprocal: T,
    /// √2·c.
    top: T,
}

impl<T: Float> LnOver<T> {
    /// The relative error, which `sweeps` checks in `f32`.
    #[cfg(test)]
    pub const ERROR: f64 = 1.8e-6;

    /// For c from 2⁻⁶⁰ to 2⁶⁴.
    #[inline(always)]
    pub fn new(c: T) -> Self {
        let (reciprocal, top) = (-T::ONE / c, c * T::of(SQRT_2));
        Self { c, reciprocal, top }
    }

    /// x/c, to two roundings.
    #[inline(always)]
    pub fn share(self, x: T) -> T {
        -x * self.reciprocal
    }

    /// k ln 2 − ln(1 − g), where 2ᵏx = c(1 − g) is within a factor √2 of c. On IEEE 754 lanes it is
    /// finite for an x that is 0 or subnormal too.
    #[inline(always)]
    pub fn of<L: Lanes<Scalar = T>>(self, x: L) -> L {
        if T::LN.is_empty() {
            return Ratio::new(L::splat(self.c), x).ln();
        }
        let (aligned, octaves) = x.align_under(L::splat(self.top), LN_2);
        let g = (aligned - L::splat(self.c)) * L::splat(self.reciprocal);
        octaves + g.times_polynomial(T::LN)
    }
}

/// ln(p/q) for positive finite p and q.
pub fn ln_ratio<T: Float>(p: T, q: T) -> T {
    Ratio::<Single<T>>::of_any(Lanes::splat(p), Lanes::splat(q))
        .ln()
        .total()
}

/// ln(1 + x) for x > −1, up to [`huge`].
#[inline]
pub fn ln_1p<T: Float>(x: T) -> T {
    let [x, one] = [x, T::ONE].map(Single::<T>::splat);
    if let Some(ln) = x.tabulated(Soft::ln_1p) {
        return ln.total();
    }
    Ratio::with_gap(one + x, one, Some(x)).ln().total()
}
