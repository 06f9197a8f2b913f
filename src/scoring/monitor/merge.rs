//! Clusters of frames: how far apart two are, and making them one.
//!
//! A bin is a point in the η coordinates of the gamma distributions, the mean of x and of log x, so
//! merging is averaging, and nothing of the frames themselves need be kept.

use super::lasting::{MAX_CHANGE, excess};
use super::level::{EMPTY, FINER, Level, MAX_LEVEL, OCTAVE, divergence, level, quotient};
use super::memory::Trace;
use super::regime::{Bin, EMPTY_SPREAD, FLOOR_DEPTH, REGIME_FRAMES, SPREAD_BITS, Summary};
use crate::integer::kernel::{ONE, POINT};
use crate::math::keep_shape;

/// The bits of a cluster's share in a merge.
const SHARE_BITS: u32 = 10;
const WHOLE: u32 = 1 << SHARE_BITS;
/// In a distance, a cluster weighs at most this many frames. Otherwise two large clusters of one
/// speed would be dearer to merge than two speeds that were seldom seen.
const MAX_WEIGHT: u32 = 8;

/// A regime, a candidate or the frame at hand.
pub struct Cluster<'a> {
    pub summary: &'a Summary,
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
    #[inline(never)]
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
            keep_shape();
        }
        let [a, b] = [self.summary, summary].map(|summary| summary.frames.min(MAX_WEIGHT));
        sum * u64::from(quotient((64 * a * b).into(), a + b))
    }

    /// Adds this, less `gain`, to another cluster.
    ///
    /// A share or a step in a spread may be far below the last bit. Each is rounded up or down by a
    /// sequence that `seed` starts, in proportion, so that a mean neither stalls nor drifts.
    #[inline(never)]
    pub fn merge_into(&self, gain: Level, summary: &mut Summary, bins: &mut [Bin], seed: u32) {
        let mut dither = Dither(seed.wrapping_mul(Dither::STEP));
        let added = self.summary;
        if summary.frames == 0 {
            *summary = Summary {
                frames: 0,
                ..*added
            };
        }
        let frames = summary.frames.saturating_add(added.frames);
        let fine_share = quotient(u64::from(added.frames) << 31, frames);
        let share = (fine_share + (dither.next() >> (SHARE_BITS + 1))) >> (31 - SHARE_BITS);
        let share = share.min(WHOLE);
        let lowered = |loud: Level| (loud - gain).clamp(-MAX_LEVEL, MAX_LEVEL);
        let floor = summary.floor.min(lowered(added.floor));

        let (mut apart, mut flickers) = (0, 0);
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
            *bin = blend(*bin, other, share, dither.next());
            // Only zeros among its powers bring a mean under the least positive power.
            if bin.spread > EMPTY_SPREAD / 4
                && (floor + 1..floor + FLOOR_DEPTH).contains(&bin.level)
            {
                flickers = 1;
            }
            keep_shape();
        }

        if added.frames > summary.frames {
            (summary.typical, summary.deviation) = (added.typical, added.deviation);
            summary.roughness = added.roughness;
        }
        summary.loudness +=
            (lowered(added.loudness) - summary.loudness) / WHOLE as Level * share as Level;
        summary.lasting = MAX_CHANGE.min(summary.lasting.max(added.lasting) + apart);
        (summary.frames, summary.floor, summary.flickers) = (frames, floor, flickers);
        summary.fed = seed as u16;
    }
}

/// The bin of `a`'s and `b`'s frames together, of which `b` has `share`.
#[inline(always)]
fn blend(a: Bin, b: Bin, share: u32, dither: u32) -> Bin {
    // Every error is then in proportion to the smaller share, p.
    let (a, b, share) = if share > WHOLE / 2 {
        (b, a, WHOLE - share)
    } else {
        (a, b, share)
    };
    if share == 0 {
        return Bin::new(a.level, a.spread);
    }
    // Beyond a gap of 9 octaves, the mean rises as the louder bin does.
    let gap = (b.level - a.level).max(-32 * OCTAVE);
    let (gap, beyond) = (gap.min(9 * OCTAVE), (gap - 9 * OCTAVE).max(0));
    // The mean rises by log₂(1 + y ln 2), where y = p (2ᵗ − 1)/ln 2. Each has 22 fractional bits.
    let ratio = ((divergence(gap) + (1 << (FINER - 1))) >> FINER) as i32 + gap;
    let y = ((i64::from(ratio) * i64::from(share)) >> (SHARE_BITS - FINER)) as i32;
    let rise = match y.abs() < ONE / 16 {
        // By its series, since a level's error would add up over many frames. ln 2 is 710/1024.
        true => y - (((((y >> 4) * (y >> 4)) >> 8) * 355) >> 16),
        false => level((ONE + (y >> 10) * 710) as u32, -(POINT as i32)) << FINER,
    };

    // The spread is the mean of the two, and Jensen's gap: the rise less that of the mean level.
    const _: () = assert!(SPREAD_BITS + SHARE_BITS == POINT);
    let within = (WHOLE - share) * u32::from(a.spread) + share * u32::from(b.spread);
    let jensen = rise - (((gap >> 2) * share as i32) >> (SHARE_BITS - FINER - 2));
    let jensen =
        jensen + (beyond.min(32 * OCTAVE) >> (SHARE_BITS - FINER)) * (WHOLE - share) as i32;
    let spread = (within + (dither >> (32 - SHARE_BITS))).saturating_add_signed(jensen);
    Bin::new(
        (a.level + beyond + ((rise + (1 << (FINER - 1))) >> FINER)).clamp(-MAX_LEVEL, MAX_LEVEL),
        (spread >> SHARE_BITS).min(u16::MAX.into()) as u16,
    )
}

/// Pseudo-random fractions, with 32 bits.
struct Dither(u32);

impl Dither {
    const STEP: u32 = 0x9e37_79b9;

    #[inline(always)]
    fn next(&mut self) -> u32 {
        self.0 = (self.0 ^ self.0 >> 15)
            .wrapping_mul(Self::STEP)
            .wrapping_add(1);
        self.0
    }
}
