//! The one pass over two histograms: their totals, and sums of a logarithm under each.
//!
//! The sums are exact, so they have the same bits in whatever order a processor adds them.

use super::Fixed;
use super::kernel::{ONE, log2, plain_loop};
use crate::error::check_lengths;
use crate::{Error, Result};

/// The bins whose [`Digits`] cannot overflow.
const BLOCK: usize = 1 << 15;

/// The bits of a pseudo-count.
#[derive(Clone, Copy, PartialEq)]
pub struct Smoothing(u64);

impl Smoothing {
    pub const NONE: Self = Self(0);

    /// `None` for a pseudo-count of 0.
    #[inline]
    pub fn new(pseudo_count: Fixed) -> Result<Option<Self>> {
        match pseudo_count {
            Fixed::ZERO => Ok(None),
            _ => Ok(Some(Self(pseudo_count.parameter(1 << 16)?))),
        }
    }

    /// log₂ of a count plus the pseudo-count.
    #[inline(always)]
    fn log2(self, count: u32) -> i32 {
        if self == Self::NONE {
            return log2(count);
        }
        smoothed_log2(count, self.0)
    }
}

#[inline(never)]
fn smoothed_log2(count: u32, pseudo_count: u64) -> i32 {
    let smoothed = (u64::from(count) << Fixed::FRACTION_BITS) + pseudo_count;
    let (leading, dropped) = match (smoothed >> 32) as u32 {
        0 => (smoothed, 0),
        ..0x200 => (smoothed >> 9, 9),
        ..0x2_0000 => (smoothed >> 17, 17),
        _ => (smoothed >> 25, 25),
    };
    log2(leading as u32) + (dropped - Fixed::FRACTION_BITS as i32) * ONE
}

/// Σ count and Σ count·log over a block, for each 16-bit digit of the counts. For the high digit of
/// narrow counts, the compiler drops the work.
#[derive(Default)]
struct Digits {
    totals: [u32; 2],
    logs: [i64; 2],
}

impl Digits {
    /// Takes a logarithm between −128 and 128.
    #[inline(always)]
    fn add(&mut self, count: u32, log: i32) {
        let (low, high) = (count & 0xffff, count >> 16);
        self.totals = [self.totals[0] + low, self.totals[1] + high];
        self.logs = [
            self.logs[0] + product(low as i32, log),
            self.logs[1] + product(high as i32, log),
        ];
    }
}

/// Added to a sum, this is one `smlal` on a Cortex-M3 or M4, and on Helium one `vmlaldava` for four
/// bins. Where the multiplier gives only 32 bits, the logarithm is split.
#[inline(always)]
fn product(digit: i32, log: i32) -> i64 {
    if cfg!(bregman_narrow_multiplier) {
        return (i64::from(digit * (log >> 15)) << 15) + i64::from(digit * (log & 0x7fff));
    }
    i64::from(digit) * i64::from(log)
}

/// One side's Σ count and Σ count·log.
#[derive(Default)]
pub struct Side {
    pub total: u128,
    pub logs: i128,
}

impl Side {
    #[inline(always)]
    fn add(&mut self, Digits { totals, logs }: Digits) {
        self.total += u128::from(u64::from(totals[0]) + (u64::from(totals[1]) << 16));
        self.logs += i128::from(logs[0]) + (i128::from(logs[1]) << 16);
    }

    /// Adds the pseudo-count to each of the bins, given their Σ log. The counts are then in units
    /// of 2⁻²⁴.
    #[inline(never)]
    fn smooth(&mut self, Smoothing(bits): Smoothing, bins: usize, logs: i64) {
        self.total = (self.total << Fixed::FRACTION_BITS) + u128::from(bits) * bins as u128;
        self.logs = (self.logs << Fixed::FRACTION_BITS) + i128::from(bits) * i128::from(logs);
    }
}

/// Which sums a score wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// log₂ p under p.
    Entropy,
    /// log₂(p/q) under p.
    Kl,
    /// log₂(p/q) under each side.
    Jeffreys,
}

/// The sums of p and of q, or `None` if a logarithm that has weight is infinite.
#[inline(always)]
pub fn sums<C: Copy>(
    wanted: Wanted,
    [p, q]: [&[C]; 2],
    widen: impl Fn(C) -> u32,
    smoothing: Smoothing,
) -> Result<Option<[Side; 2]>> {
    check_lengths(p, q)?;
    let ([mut p_side, mut q_side], mut logs, mut unmatched) = (<[Side; 2]>::default(), 0, 0);
    let mut rest = [p, q];
    while !rest[0].is_empty() {
        let (mut p_digits, mut q_digits) = (Digits::default(), Digits::default());
        let block = rest[0].len().min(BLOCK);
        for (&p, &q) in rest[0].iter().zip(rest[1]).take(block) {
            let (p, q) = (widen(p), widen(q));
            let mut log = smoothing.log2(p);
            if wanted != Wanted::Entropy {
                log -= smoothing.log2(q);
                unmatched |= if q == 0 { p } else { 0 };
            }
            p_digits.add(p, log);
            if wanted == Wanted::Jeffreys {
                unmatched |= if p == 0 { q } else { 0 };
                q_digits.add(q, log);
            } else {
                q_digits.add(q, 0);
            }
            logs += i64::from(log);
            plain_loop();
        }
        p_side.add(p_digits);
        q_side.add(q_digits);
        rest = rest.map(|side| side.get(block..).unwrap_or_default());
    }
    if smoothing != Smoothing::NONE {
        p_side.smooth(smoothing, p.len(), logs);
        if wanted != Wanted::Entropy {
            q_side.smooth(smoothing, p.len(), logs);
        }
    } else if p_side.total == 0 || q_side.total == 0 {
        return Err(Error::AllZero);
    } else if unmatched != 0 {
        return Ok(None);
    }
    Ok(Some([p_side, q_side]))
}
