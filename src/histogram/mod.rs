#![doc = include_str!("../../docs/histograms.md")]
