//! What a monitor keeps, and views of it whose sizes are known only at run time.
//!
//! Every type here is `repr(C)`, is aligned to 4 bytes and takes any bits, so C can hold it as words.

use super::level::Level;
use super::regime::{Bin, Score, Summary};
use super::settings::{DEFAULT_SENSITIVITY, Gain};

/// All that does not grow with the bins or the regimes.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct State {
    /// The caller's noise floor, or [`EMPTY`](super::level::EMPTY).
    pub floor: Level,
    /// In percent.
    pub sensitivity: u16,
    /// A [`Gain`].
    pub gain: u8,
    /// A [`Readiness`](super::Readiness).
    pub readiness: u8,
    /// The frames learned, up to the most that the type holds.
    pub frames: u32,
    /// The same, wrapping.
    pub clock: u32,
    /// The regimes, which fill the first slots. Candidates come after them.
    pub regimes: u32,
    /// The allowance and the threshold of a [restored baseline](super::baseline), as totals, each
    /// low word first. Otherwise 0.
    pub calibration: [[u32; 2]; 2],
    /// The slot that is left for a candidate when every regime is in use.
    pub spare: Summary,
    /// The score of the latest frame that joined a regime.
    pub previous: Score,

    /// [`FRESH`], [`LEARNING`] or [`WATCHING`].
    pub activity: u8,
    /// The regime of the latest reading.
    pub nearest: u8,
    /// The frames in [`Trace::recent`], or 0 if there is no evidence.
    pub run: u8,
    /// The part of the bins whose [`Trace::lasting`] takes in the next frame.
    pub turn: u8,
    /// The lasting change in the parts before it.
    pub change: u32,
    /// The limit of the nearest regime, or 0 if it is yet to be worked out.
    pub limit: Score,
    /// What was taken off the levels of the latest frame that was judged.
    pub fitted_gain: Level,
    /// The bits of a [`Fixed`](crate::integer::Fixed) from 0 to 2.
    pub evidence: u32,
    /// The lasting change in all the bins, as `evidence` is.
    pub lasting: u32,
}

impl State {
    pub fn new(floor: Level) -> Self {
        Self {
            floor,
            sensitivity: DEFAULT_SENSITIVITY as u16,
            gain: Gain::Watched as u8,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn ignores_gain(&self) -> bool {
        self.gain == Gain::Ignored as u8
    }
}

/// One bin of the frames at hand.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Trace {
    /// The frame that is being learned or judged.
    pub level: Level,
    /// Its mean gap from its regime since the evidence began to grow.
    pub recent: i16,
    /// The same over the last 64 or so frames that looked healthy.
    pub lasting: i16,
}

/// What the latest frame was for. The traces mean nothing from one of these to the next.
pub const FRESH: u8 = 0;
pub const LEARNING: u8 = 1;
pub const WATCHING: u8 = 2;

/// A monitor, to read. It has no use for the candidates.
pub struct View<'a> {
    pub state: &'a State,
    pub summaries: &'a [Summary],
    pub bins: &'a [Bin],
    pub traces: &'a [Trace],
}

/// A monitor, to change.
pub struct Engine<'a> {
    pub state: &'a mut State,
    /// One for each regime that there is room for.
    pub summaries: &'a mut [Summary],
    /// A row for each summary.
    pub bins: &'a mut [Bin],
    /// The row of [`State::spare`].
    pub spare: &'a mut [Bin],
    pub traces: &'a mut [Trace],
}

impl View<'_> {
    #[inline(always)]
    pub fn regime(&self, index: usize) -> Option<(&Summary, &[Bin])> {
        let n = self.traces.len();
        Some((
            self.summaries.get(index)?,
            self.bins.get(index * n..)?.get(..n)?,
        ))
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.summaries.len() + 1
    }

    #[inline(always)]
    pub fn regimes(&self) -> usize {
        self.state.regimes as usize
    }

    /// The summary in slot number `slot`. The spare is the last.
    #[inline(always)]
    pub fn summary(&self, slot: usize) -> &Summary {
        self.summaries.get(slot).unwrap_or(&self.state.spare)
    }

    #[inline(never)]
    pub fn row(&self, slot: usize) -> &[Bin] {
        let n = self.spare.len();
        let row = self.bins.get(slot * n..).and_then(|rest| rest.get(..n));
        row.unwrap_or(self.spare)
    }

    /// A slot, to change, and the traces beside it.
    #[inline(never)]
    pub fn slot_mut(&mut self, slot: usize) -> (&mut Summary, &mut [Bin], &mut [Trace]) {
        let n = self.spare.len();
        let row = self.bins.get_mut(slot * n..);
        (
            self.summaries
                .get_mut(slot)
                .unwrap_or(&mut self.state.spare),
            row.and_then(|rest| rest.get_mut(..n)).unwrap_or(self.spare),
            self.traces,
        )
    }

    /// Slots `first` and `second`, if they are in that order.
    #[inline(never)]
    pub fn pair_mut(
        &mut self,
        first: usize,
        second: usize,
    ) -> Option<[(&mut Summary, &mut [Bin]); 2]> {
        let n = self.spare.len();
        let (summaries, later_summaries) = self.summaries.split_at_mut_checked(second)?;
        let (bins, later_bins) = self.bins.split_at_mut_checked(second * n)?;
        Some([
            (
                summaries.get_mut(first)?,
                bins.get_mut(first * n..)?.get_mut(..n)?,
            ),
            (
                later_summaries.first_mut().unwrap_or(&mut self.state.spare),
                later_bins.get_mut(..n).unwrap_or(self.spare),
            ),
        ])
    }

    /// Drops all that was learned, and takes up `state`.
    #[inline(never)]
    pub fn start(&mut self, state: State) {
        *self.state = state;
        self.summaries.fill(Summary::default());
        self.reset();
    }
}
