//! KL and entropy of histograms.

use super::Fixed;
use super::kernel::{ONE, log2, log2_wide, mean, nats, normalised_kl};
use crate::error::check_lengths;
use crate::{Error, Result};

/// A histogram's element: `u8` or `u16`.
pub trait Count: Copy + Into<u16> {}
impl Count for u8 {}
impl Count for u16 {}

/// Σ p̂ ln(p̂/q̂), where p̂ and q̂ are the counts over their totals.
///
/// # Errors
///
/// Empty, mismatched or overlong slices, and a histogram of zeros.
pub fn kl<C: Count>(p: &[C], q: &[C]) -> Result<Fixed> {
    Smoothing::NONE.kl(p, q)
}

/// [`kl`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`kl`], and a `pseudo_count` that is neither 0 nor from 2⁻¹⁶ to 2¹⁶.
pub fn smoothed_kl<C: Count>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    Smoothing::new(pseudo_count)?.kl(p, q)
}

/// −Σ p̂ ln p̂, where p̂ is the counts over their total.
///
/// # Errors
///
/// As [`kl`].
pub fn entropy<C: Count>(p: &[C]) -> Result<Fixed> {
    Smoothing::NONE.entropy(p)
}

/// [`entropy`] after adding `pseudo_count` to every bin.
///
/// # Errors
///
/// As [`smoothed_kl`].
pub fn smoothed_entropy<C: Count>(p: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    Smoothing::new(pseudo_count)?.entropy(p)
}

/// The bits of a pseudo-count. The methods are inlined, so that [`Self::NONE`] costs nothing.
#[derive(Clone, Copy, PartialEq)]
struct Smoothing(u64);

impl Smoothing {
    const NONE: Self = Self(0);

    fn new(pseudo_count: Fixed) -> Result<Self> {
        match pseudo_count {
            Fixed::ZERO => Ok(Self::NONE),
            _ => pseudo_count.parameter(1 << 16).map(Self),
        }
    }

    #[inline(always)]
    fn kl<C: Count>(self, p: &[C], q: &[C]) -> Result<Fixed> {
        check_lengths(p, q)?;
        let (p_total, q_total) = (self.total(p)?, self.total(q)?);
        let mut sum = WeightedSum::default();
        for (&p, &q) in p.iter().zip(q) {
            let (p, q) = (p.into(), q.into());
            if self == Self::NONE && q == 0 && p != 0 {
                return Ok(Fixed::INFINITY);
            }
            sum.add(p, self.log2(p) - self.log2(q));
        }
        let mean_log_ratio = mean(sum.total(self), p_total);
        Ok(normalised_kl(mean_log_ratio, p_total, q_total))
    }

    #[inline(always)]
    fn entropy<C: Count>(self, p: &[C]) -> Result<Fixed> {
        check_lengths(p, p)?;
        let total = self.total(p)?;
        let log_total = log2_wide(total) - self.point() as i32 * ONE;
        let mut sum = WeightedSum::default();
        for &p in p {
            sum.add(p.into(), log_total - self.log2(p.into()));
        }
        Ok(nats(mean(sum.total(self), total).max(0) as u64))
    }

    /// The fractional bits of a smoothed count.
    #[inline(always)]
    fn point(self) -> u32 {
        if self == Self::NONE {
            0
        } else {
            Fixed::FRACTION_BITS
        }
    }

    /// The sum of the smoothed counts.
    #[inline(always)]
    fn total<C: Count>(self, counts: &[C]) -> Result<u128> {
        let added = u128::from(self.0) * counts.len() as u128;
        match u128::from(sum(counts) << self.point()) + added {
            0 => Err(Error::AllZero),
            total => Ok(total),
        }
    }

    /// log₂ of a smoothed count.
    #[inline(always)]
    fn log2(self, count: u16) -> i32 {
        if self == Self::NONE {
            return log2(count.into());
        }
        let smoothed = (u64::from(count) << Fixed::FRACTION_BITS) + self.0;
        match u32::try_from(smoothed) {
            Ok(small) => log2(small) - 24 * ONE,
            Err(_) => log2((smoothed >> 9) as u32) - 15 * ONE,
        }
    }
}

#[inline(never)]
fn sum<C: Count>(counts: &[C]) -> u64 {
    counts.iter().map(|&count| u64::from(count.into())).sum()
}

/// Σ countᵢ · logᵢ, exactly. Each logarithm is split, so that the products fit 32 bits.
#[derive(Default)]
struct WeightedSum {
    high: i64,
    low: u64,
    unweighted: i64,
}

impl WeightedSum {
    /// Takes a logarithm between −128 and 128.
    #[inline(always)]
    fn add(&mut self, count: u16, log: i32) {
        self.high += i64::from(i32::from(count) * (log >> 14));
        self.low += u64::from(u32::from(count) * (log as u32 & 0x3fff));
        self.unweighted += i64::from(log);
    }

    /// The sum with smoothed counts for weights.
    #[inline(always)]
    fn total(self, smoothing: Smoothing) -> i128 {
        let counted = (i128::from(self.high) << 14) + i128::from(self.low);
        (counted << smoothing.point()) + i128::from(smoothing.0) * i128::from(self.unweighted)
    }
}
