//! The headers that `examples/c/spoken_words.c` includes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use spoken_words::spectra::{BANDS, Spectrum};

use crate::{CODEWORDS, Trial, Word};

pub fn write_codebooks(
    path: &Path,
    words: &[&str],
    speakers: &[&str],
    vocabularies: &[Vec<Word>],
) -> Result<()> {
    let (word_count, speaker_count) = (words.len(), speakers.len());
    let (words, speakers) = (braces(words, string), braces(speakers, string));
    let codebooks = braces(vocabularies, |vocabulary| {
        braces(vocabulary, |word| {
            braces(word.references().as_flattened(), number)
        })
    });
    let text = format!(
        "/* Itakura-Saito codebooks, from the spoken_words example. */
#define SPEAKERS {speaker_count}
#define WORDS {word_count}
#define CODEWORDS {CODEWORDS}
#define BANDS {BANDS}
static const char *const speakers[SPEAKERS] = {speakers};
static const char *const words[WORDS] = {words};
static const float codebooks[SPEAKERS][WORDS][CODEWORDS * BANDS] = {codebooks};
"
    );
    std::fs::write(path, text).with_context(|| path.display().to_string())
}

pub fn write_trials(path: &Path, trials: &[Trial]) -> Result<()> {
    ensure!(
        !trials.is_empty(),
        "no take is held out for testing: see --test-takes"
    );
    let spectra: Vec<&Spectrum> = trials.iter().flat_map(|trial| trial.spectra).collect();
    let spectra = braces(&spectra, |spectrum| braces(*spectrum, number));
    let trials = braces(trials, |trial| {
        braces(
            &[trial.speaker, trial.spectra.len(), trial.heard],
            usize::to_string,
        )
    });
    let text = format!(
        "/* Test recordings, from the spoken_words example. Their spectra are end to end. */
static const struct trial {{ int speaker, frames, heard; }} trials[] = {trials};
static const float spectra[][{BANDS}] = {spectra};
"
    );
    std::fs::write(path, text).with_context(|| path.display().to_string())
}

/// An initialiser, with four items to a line.
fn braces<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    let line = |items: &[T]| items.iter().map(&item).collect::<Vec<_>>().join(", ");
    format!(
        "{{{}}}",
        items.chunks(4).map(line).collect::<Vec<_>>().join(",\n")
    )
}

/// The shortest literal that reads back as the same number.
fn number(x: &f32) -> String {
    format!("{x:e}f")
}

/// A literal in which no byte of a file's name can be read as C.
fn string(text: &&str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(text.bytes().map(escaped)))
}
