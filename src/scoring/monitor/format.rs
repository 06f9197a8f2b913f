//! A model as bytes, which are the same on every target. `docs/scoring.md` gives the layout.

use super::lasting::MAX_CHANGE;
use super::level::{EMPTY, Level, MAX_LEVEL, count};
use super::memory::{Engine, State, View};
use super::progress::Readiness;
use super::regime::{Bin, MAX_LEARNED_SCORE, REGIME_FRAMES, Summary};
use super::settings::{Gain, is_sensitivity};
use crate::math::keep_shape;
use crate::{Error, Result};

const MAGIC: u32 = u32::from_le_bytes(*b"BRGM");
const VERSION: u32 = 1;

/// The words that open every version: the magic, the version, and the length in bytes.
const ENVELOPE: usize = 3;
const HEADER: usize = 10;
const SUMMARY: usize = 8;
const BIN_BYTES: usize = 6;

/// The bytes in a saved model of `regimes` regimes of `bins` bins.
pub const fn model_length(bins: usize, regimes: usize) -> usize {
    4 * (ENVELOPE + HEADER + 1) + regimes * (4 * SUMMARY + BIN_BYTES * bins)
}

impl View<'_> {
    /// Writes the model at the start of `bytes`, and returns its length.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize> {
        self.state.check_ready()?;
        let (state, n) = (self.state, self.traces.len());
        let length = model_length(n, state.regimes as usize);
        let stated = u32::try_from(length).map_err(|_| Error::TooLong)?;
        let model = bytes
            .get_mut(..length)
            .and_then(|model| model.split_at_mut_checked(length - 4));
        let (body, checksum) = model.ok_or(Error::BufferTooSmall)?;

        let mut writer = Writer(body.iter_mut());
        writer.words(&[
            MAGIC,
            VERSION,
            stated,
            count(n),
            state.regimes,
            state.frames,
        ]);
        writer.words(&[
            state.floor as u32,
            state.sensitivity.into(),
            state.gain.into(),
        ]);
        writer.words(state.calibration.as_flattened());
        for (summary, bins) in (0..state.regimes as usize).filter_map(|regime| self.regime(regime))
        {
            writer.words(&[
                summary.frames,
                summary.floor as u32,
                summary.flickers.into(),
                summary.loudness as u32,
            ]);
            writer.words(&[
                summary.typical,
                summary.deviation,
                summary.roughness,
                summary.lasting,
            ]);
            for bin in bins {
                writer.words(&[bin.level as u32]);
                writer.bytes(&bin.spread.to_le_bytes());
            }
        }
        Writer(checksum.iter_mut()).words(&[crc32(body)]);
        Ok(length)
    }
}

impl Engine<'_> {
    /// Takes up the model at the start of `bytes`.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let (mut reader, length) = open(bytes)?;
        let n = self.traces.len();
        if reader.word() != count(n) {
            return Err(Error::LengthMismatch);
        }
        let state = reader.state().ok_or(Error::DamagedModel)?;
        if state.regimes > count(self.summaries.len()) {
            return Err(Error::BufferTooSmall);
        }
        let regimes = state.regimes as usize;
        let mut trial = reader.clone();
        let is_sound = |_| trial.summary().is_some() && (0..n).all(|_| trial.bin().is_some());
        if length != model_length(n, regimes) || !(0..regimes).all(is_sound) {
            return Err(Error::DamagedModel);
        }

        self.start(state);
        let is_baseline = self.state.calibration().is_some();
        let weighted = if is_baseline {
            Bin::unweighted
        } else {
            Bin::new
        };
        for regime in 0..regimes {
            let (summary, bins, _) = self.slot_mut(regime);
            *summary = reader.summary().unwrap_or_default();
            for bin in bins {
                let (level, spread) = reader.bin().unwrap_or_default();
                *bin = weighted(level, spread);
            }
        }
        Ok(())
    }
}

/// Checks the envelope and the checksum. Returns what follows the envelope, and the model's length.
fn open(bytes: &[u8]) -> Result<(Reader<'_>, usize)> {
    let mut reader = Reader(bytes.iter());
    let (magic, version, length) = (reader.word(), reader.word(), reader.word());
    let model = usize::try_from(length)
        .ok()
        .and_then(|length| bytes.get(..length));
    match model.and_then(<[u8]>::split_last_chunk) {
        Some((body, &checksum)) if magic == MAGIC && crc32(body).to_le_bytes() == checksum => {
            (version == VERSION)
                .then_some((reader, length as usize))
                .ok_or(Error::UnknownFormat)
        }
        _ => Err(Error::DamagedModel),
    }
}

/// The CRC-32 of zlib and Ethernet, with no table.
#[inline(never)]
fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| crc >> 1 ^ (crc & 1).wrapping_neg() & 0xedb8_8320;
    !bytes.iter().fold(!0, |crc, &byte| {
        keep_shape();
        (0..8).fold(crc ^ u32::from(byte), shift)
    })
}

struct Writer<'a>(core::slice::IterMut<'a, u8>);

impl Writer<'_> {
    #[inline(never)]
    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if let Some(place) = self.0.next() {
                *place = byte;
            }
        }
    }

    #[inline(never)]
    fn words(&mut self, words: &[u32]) {
        words
            .iter()
            .for_each(|word| self.bytes(&word.to_le_bytes()));
    }
}

/// Past the end it reads zeros. A number that no monitor holds reads as `None`, since a checksum
/// does not show that this library wrote the model.
#[derive(Clone)]
struct Reader<'a>(core::slice::Iter<'a, u8>);

impl Reader<'_> {
    #[inline(never)]
    fn half(&mut self) -> u16 {
        u16::from_le_bytes([(); 2].map(|()| self.0.next().copied().unwrap_or(0)))
    }

    #[inline(never)]
    fn word(&mut self) -> u32 {
        u32::from(self.half()) | u32::from(self.half()) << 16
    }

    #[inline(always)]
    fn word_if(&mut self, is_valid: impl FnOnce(u32) -> bool) -> Option<u32> {
        Some(self.word()).filter(|&word| is_valid(word))
    }

    fn state(&mut self) -> Option<State> {
        let state = State {
            regimes: self.word_if(|regimes| regimes > 0)?,
            frames: self.word(),
            floor: self.word_if(|floor| is_level(floor) || floor == EMPTY as u32)? as Level,
            sensitivity: self.word_if(is_sensitivity)? as u16,
            gain: self.word_if(|gain| gain <= Gain::Ignored as u32)? as u8,
            calibration: [[self.word(), self.word()], [self.word(), self.word()]],
            readiness: Readiness::Ready as u8,
            ..State::default()
        };
        (state.regimes == 1 || state.calibration == [[0; 2]; 2]).then_some(state)
    }

    fn summary(&mut self) -> Option<Summary> {
        Some(Summary {
            frames: self.word_if(|frames| frames >= REGIME_FRAMES)?,
            fed: 0,
            floor: self.word_if(is_level)? as Level,
            flickers: self.word_if(|flag| flag <= 1)? as u16,
            loudness: self.word_if(is_level)? as Level,
            typical: self.word_if(|score| score <= MAX_LEARNED_SCORE)?,
            deviation: self.word_if(|score| score <= MAX_LEARNED_SCORE)?,
            roughness: self.word_if(|score| score <= MAX_LEARNED_SCORE)?,
            lasting: self.word_if(|change| change <= MAX_CHANGE)?,
        })
    }

    fn bin(&mut self) -> Option<(Level, u16)> {
        Some((self.word_if(is_level)? as Level, self.half()))
    }
}

fn is_level(word: u32) -> bool {
    (-MAX_LEVEL..=MAX_LEVEL).contains(&(word as Level))
}
