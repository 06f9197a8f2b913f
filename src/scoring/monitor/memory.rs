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
    pub sensitivity: u32,
    /// A [`Gain`].
    pub gain: u32,
    /// The frames learned, up to the most that the type holds.
    pub frames: u32,
    /// The same, wrapping.
    pub clock: u32,
    /// The regimes, which fill the first slots. Candidates come after them.
    pub regimes: u32,
    /// A [`Readiness`](super::Readiness).
    pub readiness: u32,
    /// The allowance and the threshold of a [restored baseline](super::baseline), as totals, each
    /// low word first. Otherwise 0.
    pub calibration: [[u32; 2]; 2],
    /// The bits of a [`Fixed`](crate::integer::Fixed) from 0 to 2.
    pub evidence: u32,
    /// The regime of the latest reading.
    pub nearest: u32,
    /// The frames in [`Trace::recent`] that the next one joins.
    pub run: u32,
    /// The lasting change so far, as `evidence` is.
    pub lasting: u32,
    /// 1 if the latest frame was learned, and 0 if it was judged.
    pub learning: u32,
    /// The score of the latest frame that joined a regime.
    pub previous: Score,
    /// The slot that is left for a candidate when every regime is in use.
    pub spare: Summary,
}

impl State {
    pub fn new(floor: Level) -> Self {
        Self {
            floor,
            sensitivity: DEFAULT_SENSITIVITY,
            gain: Gain::Watched as u32,
            ..Self::default()
        }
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
    /// The same over the last few dozen frames that looked healthy.
    pub lasting: i16,
}

/// A regime or a candidate.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub summary: &'a Summary,
    pub bins: &'a [Bin],
}

/// A monitor, to read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a State,
    /// One for each regime that there is room for.
    pub summaries: &'a [Summary],
    /// A row for each summary.
    pub bins: &'a [Bin],
    /// The row of [`State::spare`].
    pub spare: &'a [Bin],
    pub traces: &'a [Trace],
}

/// A monitor, to change. The fields are those of a [`View`].
pub struct Engine<'a> {
    pub state: &'a mut State,
    pub summaries: &'a mut [Summary],
    pub bins: &'a mut [Bin],
    pub spare: &'a mut [Bin],
    pub traces: &'a mut [Trace],
}

impl<'a> View<'a> {
    /// Slot number `index`. The spare is the last.
    #[inline(never)]
    pub fn slot(&self, index: usize) -> Slot<'a> {
        let n = self.spare.len();
        let row = self.bins.get(index * n..).and_then(|rest| rest.get(..n));
        Slot {
            summary: self.summaries.get(index).unwrap_or(&self.state.spare),
            bins: row.unwrap_or(self.spare),
        }
    }

    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.summaries.len() + 1
    }

    #[inline(always)]
    pub fn regimes(&self) -> usize {
        self.state.regimes as usize
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            state: self.state,
            summaries: self.summaries,
            bins: self.bins,
            spare: self.spare,
            traces: self.traces,
        }
    }

    /// [`View::slot`], to change, and the traces beside it.
    #[inline(never)]
    pub fn slot_mut(&mut self, index: usize) -> (&mut Summary, &mut [Bin], &mut [Trace]) {
        let n = self.spare.len();
        let row = self.bins.get_mut(index * n..);
        (
            self.summaries
                .get_mut(index)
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
        self.traces.fill(Trace::default());
    }
}
