//! The samples of a WAV file.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{formats::WavReader, get_codecs};

const SAMPLE_RATE: u32 = 8000;

/// The sum of the channels.
pub fn read(path: &Path) -> Result<Vec<f32>> {
    let bytes = Box::new(Cursor::new(std::fs::read(path)?));
    let stream = MediaSourceStream::new(bytes, Default::default());
    let mut reader = WavReader::try_new(stream, &Default::default())?;
    let format = &reader
        .default_track()
        .context("there is no audio")?
        .codec_params;
    let rate = format.sample_rate.unwrap_or_default();
    ensure!(
        rate == SAMPLE_RATE,
        "the sample rate is {rate} Hz: resample it to {SAMPLE_RATE} Hz"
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
    Ok(samples)
}
