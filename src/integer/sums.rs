//! The one pass over histograms: their totals, and sums of a logarithm under each.
//!
//! The sums are exact, so they have the same bits in whatever order a processor adds them.

use super::kernel::{mean, plain_loop};
use super::smoothing::{Plain, PseudoCount, Smoothing};
use super::{Fixed, Tally};
use crate::error::check_lengths;
use crate::math::dsp::{Products, VECTORS};
use crate::math::keep_shape;
use crate::{Error, Result};

/// The most bins that [`Products`] takes.
const BLOCK: usize = 1 << 15;

/// A score that is a function of [`Sums`].
pub trait Score {
    const SIDES: usize = 2;

    /// Adds a bin.
    fn step(smoothing: impl Smoothing, block: &mut Block, p: u32, q: u32);
    fn of(sums: &mut Sums) -> Fixed;
}

/// It is inlined, so that a pseudo-count of 0 links no smoothing loop.
#[inline(always)]
pub fn score<S: Score, C: Tally>([p, q]: [&[C]; 2], pseudo_count: Fixed) -> Result<Fixed> {
    let (smoothing, mut sums) = (PseudoCount::new(pseudo_count)?, Sums::default());
    check_lengths(p, q)?;
    while sums.bins < p.len() {
        match smoothing {
            Some(smoothing) => sums.add_block::<S, C, _>(p, q, smoothing),
            None => sums.add_block::<S, C, _>(p, q, Plain),
        }
        keep_shape();
    }
    for side in [&mut sums.p, &mut sums.q].into_iter().take(S::SIDES) {
        match smoothing {
            Some(_) => side.smooth(pseudo_count.to_bits(), p.len(), sums.logs),
            // The total is then below 2⁵⁶.
            None if side.total as u64 == 0 => return Err(Error::AllZero),
            None => {}
        }
    }
    Ok(match sums.unmatched {
        0 => S::of(&mut sums),
        _ => Fixed::INFINITY,
    })
}

/// Σ count and Σ count·log over a block, for each 16-bit digit of the counts. For the high digit of
/// narrow counts, the compiler drops the work.
#[derive(Default)]
pub struct Digits {
    totals: [u32; 2],
    logs: [Products; 2],
}

impl Digits {
    /// Takes a logarithm between −128 and 128.
    #[inline(always)]
    pub fn add(&mut self, count: u32, log: i32) {
        let (low, high) = (count & 0xffff, count >> 16);
        self.totals = [self.totals[0] + low, self.totals[1] + high];
        self.logs[0].add(low, log);
        self.logs[1].add(high, log);
    }
}

/// What a score gathers from the bins of a block.
#[derive(Default)]
pub struct Block {
    pub p: Digits,
    pub q: Digits,
    /// Σ log, which is what a pseudo-count weighs.
    logs: i64,
    /// Not 0 if a logarithm that has weight is infinite.
    unmatched: u32,
}

impl Block {
    /// Takes what a bin's logarithm needs beyond its counts. With no pseudo-count it may be
    /// `infinite`, which matters if its `weight` is not 0.
    #[inline(always)]
    pub fn note<M: Smoothing>(&mut self, _: M, log: i32, infinite: bool, weight: u32) {
        if M::SMOOTHS {
            self.logs += i64::from(log);
        } else if VECTORS {
            self.unmatched |= if infinite { weight } else { 0 };
        } else if infinite {
            self.unmatched |= weight;
            keep_shape();
        }
    }
}

/// One side's Σ weight and Σ weight·log.
#[derive(Default)]
pub struct Side {
    pub total: u128,
    pub logs: i128,
}

impl Side {
    /// The plain loops on narrow counts share this code. The others have no stack to spare for a call.
    #[inline(always)]
    fn add<C, M: Smoothing>(&mut self, Digits { totals, logs }: &Digits) {
        if size_of::<C>() > 2 || M::SMOOTHS {
            self.total += u128::from(u64::from(totals[0]) + (u64::from(totals[1]) << 16));
            self.logs += i128::from(logs[0].total()) + (i128::from(logs[1].total()) << 16);
        } else if totals[0] != 0 {
            self.add_narrow(totals[0], logs[0].total());
        }
    }

    #[inline(never)]
    fn add_narrow(&mut self, total: u32, logs: i64) {
        self.total += u128::from(total);
        self.logs += i128::from(logs);
    }

    /// Adds a pseudo-count to each of the bins, given their Σ log. The weights are then in units
    /// of 2⁻²⁴.
    #[inline(never)]
    fn smooth(&mut self, pseudo_count: u64, bins: usize, logs: i64) {
        let added = u128::from(pseudo_count) * bins as u128;
        self.total = (self.total << Fixed::FRACTION_BITS) + added;
        let added = i128::from(pseudo_count) * i128::from(logs);
        self.logs = (self.logs << Fixed::FRACTION_BITS) + added;
    }

    #[inline(always)]
    pub fn mean(&self) -> i64 {
        mean(&self.logs, &self.total)
    }
}

/// The sums over all the blocks.
#[derive(Default)]
pub struct Sums {
    pub p: Side,
    pub q: Side,
    logs: i64,
    unmatched: u32,
    bins: usize,
}

impl Sums {
    /// Adds the next block. The loop has a frame of its own, or the 128-bit sums would take its
    /// registers.
    #[inline(never)]
    fn add_block<S: Score, C: Tally, M: Smoothing>(&mut self, p: &[C], q: &[C], smoothing: M) {
        let (start, mut block) = (self.bins, Block::default());
        self.bins = p.len().min(start + BLOCK);
        let (Some(p), Some(q)) = (p.get(start..self.bins), q.get(start..self.bins)) else {
            return;
        };
        for (&p, &q) in p.iter().zip(q) {
            S::step(smoothing, &mut block, p.into(), q.into());
            plain_loop();
        }
        (self.logs, self.unmatched) = (self.logs + block.logs, self.unmatched | block.unmatched);
        self.p.add::<C, M>(&block.p);
        self.q.add::<C, M>(&block.q);
    }
}
