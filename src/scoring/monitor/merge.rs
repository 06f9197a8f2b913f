//! Clusters of frames: how far apart two are, and making them one.
//!
//! A bin is a point in the η coordinates of the gamma distributions, the mean of x and of log x, so
//! merging is averaging, and nothing of the frames themselves need be kept.

use super::lasting::{MAX_CHANGE, excess};
use super::level::{EMPTY, FINER, LEVEL_BITS, Level, MAX_LEVEL, OCTAVE, quotient};
use super::memory::Trace;
use super::regime::{Bin, EMPTY_SPREAD, FLOOR_DEPTH, REGIME_FRAMES, SPREAD_BITS, Summary};
use crate::integer::kernel;

/// The bits of a cluster's share in a merge.
const SHARE_BITS: u32 = 10;
const WHOLE: u32 = 1 << SHARE_BITS;
/// In a distance, a cluster weighs at most this many frames. Otherwise two large clusters of one
/// speed would be dearer to merge than two speeds that were seldom seen.
const MAX_WEIGHT: u32 = 8;

/// A regime, a candidate or the frame at hand.
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub summary: Summary,
    pub bins: Bins<'a>,
}

#[derive(Clone, Copy)]
pub enum Bins<'a> {
    Learned(&'a [Bin]),
    /// The frame, and whether an empty bin is exactly at the floor, as when the caller set that.
    Frame(&'a [Trace], bool),
}

impl Cluster<'_> {
    /// Bin `index`, with no weight.
    #[inline(always)]
    fn bin(&self, index: usize) -> Bin {
        let (level, spread) = match self.bins {
            Bins::Learned(bins) => return bins.get(index).copied().unwrap_or_default(),
            Bins::Frame(traces, is_exact) => match traces.get(index).map(|trace| trace.level) {
                Some(EMPTY) | None => (self.summary.floor, if is_exact { 0 } else { EMPTY_SPREAD }),
                Some(level) => (level, 0),
            },
        };
        Bin {
            level,
            spread,
            weight: 0,
        }
    }

    /// What it costs to merge this, less `gain`, with another cluster: Ward's criterion on levels,
    /// which is the Bregman information of the merge to second order.
    #[inline(never)]
    pub fn distance(&self, gain: Level, summary: &Summary, bins: &[Bin]) -> u64 {
        let mut sum = 0;
        for (index, bin) in bins.iter().enumerate() {
            let own = self.bin(index).level;
            // Two empty bins are alike, wherever their floors stand.
            if own > self.summary.floor || bin.level > summary.floor {
                let gap = (own - gain - bin.level)
                    .unsigned_abs()
                    .min(32 * OCTAVE as u32)
                    >> 8;
                sum += u64::from(gap * gap);
            }
        }
        let [a, b] = [&self.summary, summary].map(|summary| summary.frames.min(MAX_WEIGHT));
        sum * u64::from((64 * a * b).checked_div(a + b).unwrap_or(0))
    }

    /// Adds this, less `gain`, to another cluster.
    ///
    /// A share or a step in a spread may be far below the last bit. Each is rounded up or down by a
    /// sequence that `seed` starts, in proportion, so that a mean neither stalls nor drifts.
    #[inline(never)]
    pub fn merge_into(&self, gain: Level, summary: &mut Summary, bins: &mut [Bin], seed: u32) {
        let mut dither = Dither(seed.wrapping_mul(Dither::STEP));
        let added = self.summary;
        let frames = summary.frames.saturating_add(added.frames);
        let fine_share = quotient(u64::from(added.frames) << 32, frames.into());
        let share =
            ((fine_share + u64::from(dither.next() >> SHARE_BITS)) >> (32 - SHARE_BITS)) as u32;
        let share = share.min(WHOLE);
        let lowered = |level: Level| (level - gain).clamp(-MAX_LEVEL, MAX_LEVEL);
        let floor = match summary.frames {
            0 => added.floor,
            _ => summary.floor.min(lowered(added.floor)),
        };

        let (mut apart, mut flicker) = (0, floor);
        for (index, bin) in bins.iter_mut().enumerate() {
            let mut other = self.bin(index);
            // A bin that was always empty follows the floor down.
            other.level = if other.level > added.floor {
                lowered(other.level)
            } else {
                floor
            };
            if bin.level <= summary.floor {
                bin.level = floor;
            }
            if added.frames >= REGIME_FRAMES {
                apart = MAX_CHANGE.min(apart + excess((other.level - bin.level).abs()));
            }
            *bin = match share {
                0 => *bin,
                WHOLE => Bin::new(other.level, other.spread),
                _ => blend(*bin, other, share, dither.next()),
            };
            // Only zeros among its powers bring a mean under the least positive power.
            if bin.spread > EMPTY_SPREAD / 4
                && (floor + 1..floor + FLOOR_DEPTH).contains(&bin.level)
            {
                flicker = floor + FLOOR_DEPTH + 2 * OCTAVE;
            }
        }

        let mix = |a: i32, b: i32| a + ((i64::from(b - a) * i64::from(share)) >> SHARE_BITS) as i32;
        if added.frames > summary.frames {
            (summary.typical, summary.deviation) = (added.typical, added.deviation);
            summary.roughness = added.roughness;
        }
        summary.loudness = mix(summary.loudness, lowered(added.loudness));
        summary.lasting = MAX_CHANGE.min(summary.lasting.max(added.lasting) + apart);
        (summary.frames, summary.floor, summary.flicker) = (frames, floor, flicker.min(MAX_LEVEL));
        summary.fed = seed;
    }
}

/// The bin of `a`'s and `b`'s frames together, of which `b` has `share`, from 1 to `WHOLE` − 1.
#[inline(always)]
fn blend(a: Bin, b: Bin, share: u32, dither: u32) -> Bin {
    let (high, low, low_share) = match b.level > a.level {
        true => (b, a, WHOLE - share),
        false => (a, b, share),
    };
    let gap = (high.level - low.level).min(256 * OCTAVE);
    // The mean over the higher power, with 31 fractional bits.
    let lower = kernel::small_exp2(-gap << FINER) as u32 >> 1;
    let mean = ((WHOLE - low_share) << (31 - SHARE_BITS)) + low_share * lower;
    let drop = (31 * kernel::ONE - kernel::log2(mean)) as u32;

    // The spread is the mean of the two, and Jensen's gap between the levels. With 22 bits:
    const _: () = assert!(SPREAD_BITS + SHARE_BITS == kernel::POINT);
    let within = (WHOLE - low_share) * u32::from(high.spread) + low_share * u32::from(low.spread);
    let log_drop = (u64::from(low_share) * gap as u64) >> (SHARE_BITS + LEVEL_BITS - kernel::POINT);
    let spread = (within + log_drop as u32 + (dither >> (32 - SHARE_BITS))).saturating_sub(drop);
    Bin::new(
        high.level - ((drop + (1 << (FINER - 1))) >> FINER) as Level,
        (spread >> SHARE_BITS).min(u16::MAX.into()) as u16,
    )
}

/// Evenly spread fractions, with 32 bits: the multiples of the golden ratio.
struct Dither(u32);

impl Dither {
    const STEP: u32 = 0x9e37_79b9;

    #[inline(always)]
    fn next(&mut self) -> u32 {
        // Mixed, so that no bin's rounding follows the rounding of the share.
        self.0 = (self.0 ^ self.0 >> 15)
            .wrapping_mul(Self::STEP)
            .wrapping_add(1);
        self.0
    }
}
