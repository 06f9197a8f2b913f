//! Recognises spoken words, with one Itakura–Saito codebook for each word of each speaker.
//!
//! A recording is the word whose codebook its spectra are nearest to, in total.

mod c_header;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bregman::Match;
use bregman::scoring::{Codebook, Measure, k_means};
use clap::Parser;
use spoken_words::recordings::{self, Recording};
use spoken_words::spectra::{BANDS, Spectrum};

const CODEWORDS: usize = 16;

type Word = Codebook<f32, BANDS, CODEWORDS>;

/// Trains on a folder of recordings, and prints a confusion table for those held out.
#[derive(Parser)]
struct Args {
    /// A folder of files named WORD_SPEAKER_TAKE.wav, at any sample rate.
    folder: PathBuf,
    /// Test on the takes below this number, and train on the rest.
    #[arg(long, default_value_t = 5)]
    test_takes: u32,
    /// Write the codebooks to this C header.
    #[arg(long, value_name = "FILE")]
    codebooks: Option<PathBuf>,
    /// Write the test spectra, and the word heard in each recording, to this C header.
    #[arg(long, value_name = "FILE")]
    trials: Option<PathBuf>,
}

/// A test recording, and the indices of its speaker, of its word and of the word heard.
struct Trial<'a> {
    spectra: &'a [Spectrum],
    speaker: usize,
    said: usize,
    heard: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let recordings = recordings::read(&args.folder)?;
    let words = Vec::from_iter(BTreeSet::from_iter(recordings.iter().map(|r| &*r.word)));
    let speakers = Vec::from_iter(BTreeSet::from_iter(recordings.iter().map(|r| &*r.speaker)));
    let (tests, lessons): (Vec<_>, Vec<_>) =
        recordings.iter().partition(|r| r.take < args.test_takes);

    let mut vocabularies = Vec::new();
    for speaker in &speakers {
        let vocabulary = words.iter().map(|word| train(&lessons, speaker, word));
        vocabularies.push(vocabulary.collect::<Result<Vec<_>>>()?);
    }
    let mut trials = Vec::new();
    for test in tests {
        let speaker = speakers.partition_point(|&speaker| *speaker < *test.speaker);
        let said = words.partition_point(|&word| *word < *test.word);
        let heard = recognise(&vocabularies[speaker], &test.spectra)?;
        trials.push(Trial {
            spectra: &test.spectra,
            speaker,
            said,
            heard,
        });
    }

    report(&words, &speakers, &trials);
    if let Some(path) = args.codebooks {
        c_header::write_codebooks(&path, &words, &speakers, &vocabularies)?;
    }
    if let Some(path) = args.trials {
        c_header::write_trials(&path, &trials)?;
    }
    Ok(())
}

fn train(lessons: &[&Recording], speaker: &str, word: &str) -> Result<Word> {
    let takes = lessons
        .iter()
        .filter(|r| r.speaker == speaker && r.word == word);
    let spectra: Vec<Spectrum> = takes.flat_map(|r| &r.spectra).copied().collect();
    ensure!(
        !spectra.is_empty(),
        "{speaker} has no take of \"{word}\" to train on: see --test-takes"
    );
    let mut codewords = [[0.0; BANDS]; CODEWORDS];
    let mut assignments = vec![Match::default(); spectra.len()];
    k_means(
        Measure::ItakuraSaito,
        &spectra,
        1,
        50,
        &mut codewords,
        &mut assignments,
    )?;
    Ok(Codebook::new(Measure::ItakuraSaito, codewords)?)
}

fn recognise(vocabulary: &[Word], spectra: &[Spectrum]) -> Result<usize> {
    let mut best = (0, f32::INFINITY);
    for (index, word) in vocabulary.iter().enumerate() {
        let nearest = spectra
            .iter()
            .map(|spectrum| Ok(word.nearest(spectrum)?.divergence));
        let distortion = nearest.sum::<Result<f32>>()?;
        if distortion < best.1 {
            best = (index, distortion);
        }
    }
    Ok(best.0)
}

fn report(words: &[&str], speakers: &[&str], trials: &[Trial]) {
    let width = words
        .iter()
        .map(|word| word.chars().count())
        .fold(3, usize::max)
        + 1;
    let count = |holds: &dyn Fn(&Trial) -> bool| trials.iter().filter(|trial| holds(trial)).count();
    print!("said \\ heard");
    words.iter().for_each(|word| print!("{word:>width$}"));
    for (said, word) in words.iter().enumerate() {
        print!("\n{word:>12}");
        for heard in 0..words.len() {
            print!(
                "{:>width$}",
                count(&|trial| (trial.said, trial.heard) == (said, heard))
            );
        }
    }
    println!("\n");
    for (speaker, name) in speakers.iter().enumerate() {
        let right = count(&|trial| trial.speaker == speaker && trial.said == trial.heard);
        println!(
            "{name}: {right} of {}",
            count(&|trial| trial.speaker == speaker)
        );
    }
    let (right, all) = (count(&|trial| trial.said == trial.heard), trials.len());
    let percentage = 100.0 * right as f32 / all.max(1) as f32;
    println!("overall: {right} of {all} right ({percentage:.1}%)");
}
