//! The one pass over histograms: their totals, and sums of a logarithm under each.
//!
//! The sums are exact, so they have the same bits in whatever order a processor adds them.

use super::Fixed;
use super::kernel::{mean, plain_loop};
use super::smoothing::Smoothing;
use crate::error::check_lengths;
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
        self.add_digit(totals[0], logs[0].total());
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
        let added = i128::from(pseudo_count) * i128::from(logs);
        self.logs = (self.logs << Fixed::FRACTION_BITS) + added;
    }

    #[inline(never)]
    pub fn mean(&self) -> i64 {
        mean(self.logs, self.total)
    }
}

/// The sums of the first `SIDES` sides, and the rest of [`Block`]'s.
struct Sums<const SIDES: usize> {
    sides: [Side; SIDES],
    logs: i64,
    unmatched: u32,
}

impl<const SIDES: usize> Sums<SIDES> {
    /// The loop has a frame of its own, or the 128-bit sums would take its registers.
    #[inline(never)]
    fn add<C: Copy + Into<u32>>(&mut self, p: &[C], q: &[C], step: impl Fn(&mut Block, u32, u32)) {
        let mut block = Block::default();
        for (&p, &q) in p.iter().zip(q) {
            step(&mut block, p.into(), q.into());
            plain_loop();
        }
        (self.logs, self.unmatched) = (self.logs + block.logs, self.unmatched | block.unmatched);
        for (side, digits) in self.sides.iter_mut().zip([block.p, block.q]) {
            side.add(&digits);
        }
    }
}

/// The `score` of the first `SIDES` sides, whose sums `step` gathers.
#[inline(always)]
pub fn score<C: Copy + Into<u32>, const SIDES: usize>(
    [p, q]: [&[C]; 2],
    smoothing: impl Smoothing,
    step: impl Fn(&mut Block, u32, u32) + Copy,
    score: impl Fn(&[Side; SIDES]) -> Fixed,
) -> Result<Fixed> {
    check_lengths(p, q)?;
    let mut sums = Sums {
        sides: core::array::from_fn(|_| Side::default()),
        logs: 0,
        unmatched: 0,
    };
    for start in (0..p.len().div_ceil(BLOCK)).map(|block| block * BLOCK) {
        let [p, q] = [p, q].map(|side| side.get(start..).unwrap_or_default());
        sums.add(p.get(..BLOCK).unwrap_or(p), q, step);
        keep_shape();
    }
    let Sums {
        sides,
        logs,
        unmatched,
    } = &mut sums;
    match smoothing.pseudo_count() {
        Some(bits) => sides
            .iter_mut()
            .for_each(|side| side.smooth(bits, p.len(), *logs)),
        None if sides.iter().any(|side| side.total as u64 == 0) => return Err(Error::AllZero),
        None if *unmatched != 0 => return Ok(Fixed::INFINITY),
        None => {}
    }
    Ok(score(sides))
}
