//! A folder of recordings named `WORD_SPEAKER_TAKE.wav`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::spectra::{self, SAMPLE_RATE, Spectrum};
use crate::wav;

/// One file.
pub struct Recording {
    /// What was said.
    pub word: String,
    /// Who said it.
    pub speaker: String,
    /// Which time.
    pub take: u32,
    /// Its loud frames.
    pub spectra: Vec<Spectrum>,
}

/// Every WAV file in the folder that is not hidden, by word, speaker and take.
pub fn read(folder: &Path) -> Result<Vec<Recording>> {
    let mut recordings = Vec::new();
    for entry in folder
        .read_dir()
        .with_context(|| folder.display().to_string())?
    {
        let path = entry?.path();
        if is_recording(&path) {
            recordings.push(read_one(&path).with_context(|| path.display().to_string())?);
        }
    }
    ensure!(
        !recordings.is_empty(),
        "{} has no WAV file",
        folder.display()
    );
    recordings.sort_by_key(|r| (r.word.clone(), r.speaker.clone(), r.take));
    Ok(recordings)
}

fn is_recording(path: &Path) -> bool {
    let hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("wav"))
}

fn read_one(path: &Path) -> Result<Recording> {
    let (word, speaker, take) =
        parse_name(path).context("the name is not WORD_SPEAKER_TAKE.wav")?;
    Ok(Recording {
        word: word.into(),
        speaker: speaker.into(),
        take,
        spectra: spectra::of(&wav::read(path)?.at_rate(SAMPLE_RATE)?)?,
    })
}

fn parse_name(path: &Path) -> Option<(&str, &str, u32)> {
    let (word, rest) = path.file_stem()?.to_str()?.split_once('_')?;
    let (speaker, take) = rest.rsplit_once('_')?;
    Some((word, speaker, take.parse().ok()?))
}
