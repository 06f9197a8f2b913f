//! The samples of a WAV file.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler, WindowFunction};
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{formats::WavReader, get_codecs};

/// One channel of sound.
pub struct Sound {
    /// Full scale is 1 for each channel of the file.
    pub samples: Vec<f32>,
    /// The samples a second.
    pub rate: u32,
}

impl Sound {
    /// The samples at another rate.
    pub fn at_rate(self, rate: u32) -> Result<Vec<f32>> {
        if rate == self.rate {
            return Ok(self.samples);
        }
        // A chunk of a quarter of a second keeps all but the last 1% of the band.
        let ([from, to], window) = (
            [self.rate, rate].map(|rate| rate as usize),
            WindowFunction::BlackmanHarris2,
        );
        let mut resampler = Fft::new_custom(from, to, from / 4, 1, 1, window, FixedSync::Both)?;
        let input = InterleavedSlice::new(&self.samples, 1, self.samples.len())?;
        Ok(resampler
            .process_all(&input, self.samples.len(), None)?
            .take_data())
    }
}

/// The sum of the channels.
pub fn read(path: &Path) -> Result<Sound> {
    let bytes = Box::new(Cursor::new(std::fs::read(path)?));
    let stream = MediaSourceStream::new(bytes, Default::default());
    let mut reader = WavReader::try_new(stream, &Default::default())?;
    let format = &reader
        .default_track()
        .context("there is no audio")?
        .codec_params;
    let rate = format.sample_rate.unwrap_or_default();
    ensure!(
        (1000..=2_000_000).contains(&rate),
        "{rate} Hz is no sample rate for sound"
    );

    let mut decoder = get_codecs().make(format, &Default::default())?;
    let (length, mut samples) = (format.n_frames.unwrap_or_default(), Vec::new());
    loop {
        let audio = match reader.next_packet() {
            Err(Error::IoError(end)) if end.kind() == ErrorKind::UnexpectedEof => break,
            packet => decoder.decode(&packet?)?,
        };
        let spec = *audio.spec();
        let mut buffer = SampleBuffer::<f32>::new(audio.capacity() as u64, spec);
        buffer.copy_interleaved_ref(audio);
        let instants = buffer.samples().chunks(spec.channels.count());
        samples.extend(instants.map(|channels| channels.iter().sum::<f32>()));
    }
    ensure!(samples.len() as u64 >= length, "the file is cut short");
    ensure!(
        samples.iter().all(|x| x.is_finite()),
        "a sample is not a finite number"
    );
    Ok(Sound { samples, rate })
}
