//! The measures, and the search that needs no table.

use duplicate::duplicate_item;

use crate::capi::buffers::{answer_both, rows};
use crate::capi::pointer::input;
use crate::capi::roster::roster;
use crate::capi::status::bregman_status;
use crate::scoring::Measure;
use crate::scoring::measure::Rules;
use crate::scoring::search::exhaustive;
use crate::{Error, Float, Result};

/// The functions of one measure.
pub struct bregman_measure_table {
    pub(super) single: Option<&'static dyn Rules<f32>>,
    pub(super) double: Option<&'static dyn Rules<f64>>,
}

// SAFETY: the built-in rules hold no data, and a caller's table is as shareable as its manifold.
unsafe impl Sync for bregman_measure_table {}

/// A divergence between a query and a reference: a `BREGMAN_MEASURE_*` constant, or one made from
/// a manifold. A program links only the measures that it names.
pub type bregman_measure = *const bregman_measure_table;

/// Declares the built-in tables, for which C has constants in `macros.h`, and `link!(T: methods)`,
/// which puts those methods of every table on a [roster](crate::capi::roster).
macro_rules! built_in {
    ($($constant:ident = $name:ident, $Variant:ident, $module:ident::$Rules:ident;)*) => {
        $(#[doc(hidden)]
        #[unsafe(no_mangle)]
        pub static $name: bregman_measure_table = bregman_measure_table {
            single: Some(Measure::$Variant.rules()),
            double: Some(Measure::$Variant.rules()),
        };

        /// A built-in measure.
        ///
        /// cbindgen:ignore
        pub const $constant: bregman_measure = &raw const $name;)*

        macro_rules! link {
            ($T:ty: $method:ident) => {
                roster!($(<crate::scoring::measure::$module::$Rules as Rules<$T>>::$method),*)
            };
        }
    };
}

built_in! {
    BREGMAN_MEASURE_KL = bregman_measure_kl, Kl, kl::Forward;
    BREGMAN_MEASURE_ITAKURA_SAITO = bregman_measure_itakura_saito, ItakuraSaito, itakura_saito::Forward;
    BREGMAN_MEASURE_EXTENDED_KL = bregman_measure_extended_kl, ExtendedKl, extended_kl::Forward;
    BREGMAN_MEASURE_REVERSE_KL = bregman_measure_reverse_kl, ReverseKl, kl::Reverse;
    BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO = bregman_measure_reverse_itakura_saito,
        ReverseItakuraSaito, itakura_saito::Reverse;
    BREGMAN_MEASURE_REVERSE_EXTENDED_KL = bregman_measure_reverse_extended_kl,
        ReverseExtendedKl, extended_kl::Reverse;
    BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO = bregman_measure_gain_invariant_itakura_saito,
        GainInvariantItakuraSaito, gain_invariant::Forward;
}

/// What a C function does with its measure, as bits. Firmware links only the methods for that.
///
/// cbindgen:ignore
pub(super) mod uses {
    pub const SCORE: u8 = 1;
    pub const SEARCH: u8 = 2 | SCORE;
    pub const PREPARE: u8 = 4;
    pub const ADD: u8 = 8;
    pub const MEAN: u8 = 16;
    pub const ALL: u8 = u8::MAX;
}

/// A precision, and where a table keeps its rules.
pub(super) trait Precision: Float + 'static {
    fn rules<const USES: u8>(table: &bregman_measure_table) -> Option<&'static dyn Rules<Self>>;
}

#[duplicate_item(Real field; [f32] [single]; [f64] [double])]
impl Precision for Real {
    #[inline(always)]
    fn rules<const USES: u8>(table: &bregman_measure_table) -> Option<&'static dyn Rules<Self>> {
        let does = |job| USES & job == job;
        if does(uses::SCORE) {
            link!(Real: divergence);
        }
        if does(uses::SEARCH) || does(uses::PREPARE) || does(uses::ADD) {
            link!(Real: query_terms);
        }
        if does(uses::SEARCH) {
            link!(Real: transform);
        }
        if does(uses::PREPARE) {
            link!(Real: prepare);
        }
        if does(uses::ADD) {
            link!(Real: absorb);
        }
        if does(uses::MEAN) {
            link!(Real: centre);
        }
        if does(uses::ALL) {
            link!(Real: pull);
            link!(Real: has_closed_form);
            link!(Real: separation);
        }
        table.field
    }
}

/// The rules of a measure. No table lies at a small address, which is an integer given by mistake.
///
/// # Safety
///
/// `measure` is such an address, or that of a table. Only the methods for `USES` are called.
#[inline(always)]
pub(super) unsafe fn known<T: Precision, const USES: u8>(
    measure: bregman_measure,
) -> Result<&'static dyn Rules<T>> {
    if measure.addr() < if cfg!(target_os = "none") { 64 } else { 4096 } {
        return Err(Error::UnknownConstant);
    }
    // SAFETY: the caller vouches for it.
    T::rules::<USES>(unsafe { &*measure }).ok_or(Error::NotInitialised)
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
                known::<Real, { uses::SCORE }>(measure)?,
                rows(references, count, n)?,
                input(query, n)?,
            )?;
            Ok((best.index, best.divergence))
        })
    }
}
