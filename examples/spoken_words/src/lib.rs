//! From a folder of WAV files to the spectra that the recogniser compares.

pub mod recordings;
pub mod spectra;
pub mod wav;
