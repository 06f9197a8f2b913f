//! The measures, the matches, and the search that needs no table.

use duplicate::duplicate_item;

use crate::capi::buffers::{answer_both, rows};
use crate::capi::pointer::input;
use crate::capi::status::bregman_status;
use crate::scoring::Measure;
use crate::scoring::search::exhaustive;
use crate::{Error, Result};

/// A divergence between a query and a reference: a `BREGMAN_MEASURE_*` constant.
pub type bregman_measure = u32;

/// KL(query : reference), with each divided by its total.
pub const BREGMAN_MEASURE_KL: bregman_measure = 0;
/// Itakura-Saito(query : reference).
pub const BREGMAN_MEASURE_ITAKURA_SAITO: bregman_measure = 1;
/// Extended KL(query : reference).
pub const BREGMAN_MEASURE_EXTENDED_KL: bregman_measure = 2;
/// KL(reference : query), with each divided by its total.
pub const BREGMAN_MEASURE_REVERSE_KL: bregman_measure = 3;
/// Itakura-Saito(reference : query).
pub const BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO: bregman_measure = 4;
/// Extended KL(reference : query).
pub const BREGMAN_MEASURE_REVERSE_EXTENDED_KL: bregman_measure = 5;

pub(super) fn known(measure: bregman_measure) -> Result<Measure> {
    match measure {
        BREGMAN_MEASURE_KL => Ok(Measure::Kl),
        BREGMAN_MEASURE_ITAKURA_SAITO => Ok(Measure::ItakuraSaito),
        BREGMAN_MEASURE_EXTENDED_KL => Ok(Measure::ExtendedKl),
        BREGMAN_MEASURE_REVERSE_KL => Ok(Measure::ReverseKl),
        BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO => Ok(Measure::ReverseItakuraSaito),
        BREGMAN_MEASURE_REVERSE_EXTENDED_KL => Ok(Measure::ReverseExtendedKl),
        _ => Err(Error::UnknownConstant),
    }
}

/// Finds which of `count` rows of `n` has the least divergence from `query`, by one pairwise call
/// each. It needs no table; a codebook gives the same answer many times faster. The outputs may
/// overlap the inputs.
#[duplicate_item(name Real; [bregman_nearest_f32] [f32]; [bregman_nearest_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    measure: bregman_measure,
    references: *const Real,
    count: usize,
    n: usize,
    query: *const Real,
    index: *mut usize,
    divergence: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(index, divergence, || {
            let best = exhaustive(
                known(measure)?,
                rows(references, count, n)?,
                input(query, n)?,
            )?;
            Ok((best.index, best.divergence))
        })
    }
}
