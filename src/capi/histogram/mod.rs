//! Histograms with empty bins.
