//! The one pass over histograms: their totals, and sums of a logarithm under each.
//!
//! The sums are exact, so they have the same bits in whatever order a processor adds them.

use super::Fixed;
use super::kernel::{mean, plain_loop, wide_product};
use crate::math::dsp::{Products, VECTORS};
use crate::math::keep_shape;
use crate::{Error, Result};

/// The most bins that [`Products`] takes.
const BLOCK: usize = 1 << 15;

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
    pub logs: i64,
    /// Not 0 if a logarithm that has weight is infinite.
    unmatched: u32,
}

impl Block {
    /// Notes that the logarithm is `infinite`, which matters if its `weight` is not 0.
    #[inline(always)]
    pub fn note_gap(&mut self, infinite: bool, weight: u32) {
        if VECTORS {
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
    #[inline(always)]
    fn add(&mut self, Digits { totals, logs }: &Digits) {
        if totals[0] != 0 {
            self.add_digit(totals[0], logs[0].total());
        }
        if totals[1] != 0 {
            self.total += u128::from(totals[1]) << 16;
            self.logs += i128::from(logs[1].total()) << 16;
        }
    }

    #[inline(never)]
    fn add_digit(&mut self, total: u32, logs: i64) {
        self.total += u128::from(total);
        self.logs += i128::from(logs);
    }

    /// Adds a pseudo-count to each of the bins, given their Σ log. The weights are then in units
    /// of 2⁻²⁴.
    #[inline(never)]
    fn smooth(&mut self, pseudo_count: u64, bins: usize, logs: i64) {
        let added = u128::from(pseudo_count) * bins as u128;
        self.total = (self.total << Fixed::FRACTION_BITS) + added;
        let added = wide_product(pseudo_count, logs);
        self.logs = (self.logs << Fixed::FRACTION_BITS) + added;
    }

    #[inline(always)]
    pub fn mean(&self) -> i64 {
        mean(self.logs, self.total)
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
    /// Runs `step` on each bin of two slices of one valid length.
    #[inline(always)]
    pub fn gather<C: Copy + Into<u32>>(
        &mut self,
        [p, q]: [&[C]; 2],
        step: impl Fn(&mut Block, u32, u32) + Copy,
    ) {
        while self.bins < p.len() {
            self.add_block(p, q, step);
            keep_shape();
        }
    }

    /// The loop has a frame of its own, or the 128-bit sums would take its registers.
    #[inline(never)]
    fn add_block<C: Copy + Into<u32>>(
        &mut self,
        p: &[C],
        q: &[C],
        step: impl Fn(&mut Block, u32, u32),
    ) {
        let (start, mut block) = (self.bins, Block::default());
        self.bins = p.len().min(start + BLOCK);
        let (Some(p), Some(q)) = (p.get(start..self.bins), q.get(start..self.bins)) else {
            return;
        };
        for (&p, &q) in p.iter().zip(q) {
            step(&mut block, p.into(), q.into());
            plain_loop();
        }
        (self.logs, self.unmatched) = (self.logs + block.logs, self.unmatched | block.unmatched);
        self.p.add(&block.p);
        self.q.add(&block.q);
    }

    /// Checks that the sides are not empty, or adds the pseudo-count to them. Tells whether the
    /// score is finite.
    #[inline(always)]
    pub fn finish(&mut self, pseudo_count: u64, sides: usize) -> Result<bool> {
        for side in [&mut self.p, &mut self.q].into_iter().take(sides) {
            match pseudo_count {
                0 if side.total as u64 == 0 => return Err(Error::AllZero),
                0 => {}
                bits => side.smooth(bits, self.bins, self.logs),
            }
        }
        Ok(self.unmatched == 0)
    }
}
