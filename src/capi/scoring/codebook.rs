//! Codebooks.

use duplicate::duplicate_item;

use super::measure::uses::{PREPARE, SCORE, SEARCH};
use super::measure::{bregman_measure, known};
use crate::capi::buffers::{Buffer, answer_both, object};
use crate::capi::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::pointer::{answer, input, status};
use crate::capi::status::bregman_status;
use crate::scoring::batch::check_each;
use crate::scoring::measure::Rules;
use crate::scoring::rows::Rows;
use crate::scoring::search::Book;
use crate::scoring::table::Table;
use crate::{Error, Float, Match, Result};

/// References, prepared so that a search costs about one dot product each. Every answer is the one
/// that scoring them all would give. Among equal divergences, infinity included, the lowest index
/// comes first. Several threads may search at once. Only the library writes the fields.
#[duplicate_item(name Real; [bregman_codebook_f32] [f32]; [bregman_codebook_f64] [f64])]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct name {
    /// The caller's references.
    references: *const Real,
    /// The caller's table.
    table: *mut Real,
    /// The number of references.
    count: usize,
    /// The bins in each.
    n: usize,
    /// The divergence.
    measure: bregman_measure,
}

/// A codebook's checked fields.
struct Parts<T: 'static> {
    measure: &'static dyn Rules<T>,
    references: Buffer<T>,
    table: Buffer<T>,
    count: usize,
    n: usize,
}

#[duplicate_item(Codebook Real; [bregman_codebook_f32] [f32]; [bregman_codebook_f64] [f64])]
impl Codebook {
    #[inline(always)]
    unsafe fn parts<const USES: u8>(self, table_length: usize) -> Result<Parts<Real>> {
        let Self { count, n, .. } = self;
        let references = Buffer::matrix(self.references, count, n)?;
        let table = Buffer::within(self.table, table_length, Table::<Real>::length(count, n))?;
        Ok(Parts {
            // SAFETY: the module's rule.
            measure: unsafe { known::<Real, USES>(self.measure) }?,
            references,
            table,
            count,
            n,
        })
    }

    #[inline(always)]
    unsafe fn open<const USES: u8>(book: *const Self) -> Result<Parts<Real>> {
        // SAFETY: the module's rule.
        unsafe { object(book, |book| book.n != 0)?.parts::<USES>(usize::MAX) }
    }
}

impl<T: Float> Parts<T> {
    #[inline(always)]
    unsafe fn book<'a>(&self) -> Result<Book<'a, T>> {
        // SAFETY: the module's rule, which holds for the buffers given at initialisation.
        let (references, table) = unsafe { (self.references.read(), self.table.read()) };
        let (weights, summaries) = table.split_at_checked(references.len()).unwrap_or_default();
        let references = Rows::new(references, self.count, self.n)?;
        Ok(Book {
            measure: self.measure,
            references,
            weights,
            summaries,
        })
    }

    /// This many queries, and an output that is apart from all that a search reads.
    #[inline(always)]
    unsafe fn query_and_output<'a, U>(
        &self,
        query: *const T,
        queries: usize,
        out: Buffer<U>,
    ) -> Result<(&'a [T], &'a mut [U])> {
        let query = Buffer::matrix(query, queries, self.n)?;
        out.apart_from(&query)?
            .apart_from(&self.references)?
            .apart_from(&self.table)?;
        // SAFETY: the module's rule; the output is apart.
        Ok(unsafe { (query.read(), out.write()) })
    }
}

/// Prepares `count` rows of `n` as a codebook. It keeps pointers to `references`, which may be in
/// flash, and to `table`, of at least `BREGMAN_CODEBOOK_TABLE_LENGTH(count, n)` elements; leave
/// both alone while it is in use. Nothing may overlap.
#[duplicate_item(
    name Codebook Real;
    [bregman_codebook_init_f32] [bregman_codebook_f32] [f32];
    [bregman_codebook_init_f64] [bregman_codebook_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *mut Codebook,
    measure: bregman_measure,
    references: *const Real,
    count: usize,
    n: usize,
    table: *mut Real,
    table_length: usize,
) -> bregman_status {
    let prepared = Codebook {
        references,
        table,
        count,
        n,
        measure,
    };
    // SAFETY: the module's rule; the table is apart.
    unsafe {
        answer(book, || {
            let Parts {
                measure,
                references,
                table,
                ..
            } = prepared.parts::<PREPARE>(table_length)?;
            Buffer::vector(book, 1)?
                .apart_from(&references)?
                .apart_from(&table)?;
            let mut table = Table::within(table.apart_from(&references)?.write(), count, n);
            let references = Rows::new(references.read(), count, n)?;
            check_each(measure, references)?;
            table.prepare(measure, references)?;
            Ok(prepared)
        })
    }
}

/// Finds the reference of least divergence from `query`, of `n` bins. The outputs may overlap the
/// query.
#[duplicate_item(
    name Codebook Real;
    [bregman_codebook_nearest_f32] [bregman_codebook_f32] [f32];
    [bregman_codebook_nearest_f64] [bregman_codebook_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *const Codebook,
    query: *const Real,
    index: *mut usize,
    divergence: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(index, divergence, || {
            let parts = Codebook::open::<SEARCH>(book)?;
            let best = parts.book()?.nearest(input(query, parts.n)?)?;
            Ok((best.index, best.divergence))
        })
    }
}

/// Finds the reference of least divergence from each of `count` queries, which are rows of `n`, and
/// writes it to that one of the `count` `matches`. On an application processor this takes about
/// half the time of one call each. `matches` must not overlap the inputs.
#[duplicate_item(
    name Codebook CMatch Real;
    [bregman_codebook_nearest_batch_f32] [bregman_codebook_f32] [bregman_match_f32] [f32];
    [bregman_codebook_nearest_batch_f64] [bregman_codebook_f64] [bregman_match_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *const Codebook,
    queries: *const Real,
    count: usize,
    matches: *mut CMatch,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let parts = Codebook::open::<SEARCH>(book)?;
        let matches = Buffer::vector(matches.cast::<Match<Real>>(), count)?;
        let (queries, matches) = parts.query_and_output(queries, count, matches)?;
        parts
            .book()?
            .nearest_each(Rows::new(queries, count, parts.n)?, matches)
    })
}

/// Writes the `k` references of least divergence from `query` to `matches`, nearest first. `k` is
/// from 1 to `count`. `matches` must not overlap the inputs.
#[duplicate_item(
    name Codebook CMatch Real;
    [bregman_codebook_top_k_f32] [bregman_codebook_f32] [bregman_match_f32] [f32];
    [bregman_codebook_top_k_f64] [bregman_codebook_f64] [bregman_match_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *const Codebook,
    query: *const Real,
    k: usize,
    matches: *mut CMatch,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let parts = Codebook::open::<SEARCH>(book)?;
        let matches = Buffer::vector(matches.cast::<Match<Real>>(), k)?;
        if k > parts.count {
            return Err(Error::ParameterOutOfRange);
        }
        let (query, matches) = parts.query_and_output(query, 1, matches)?;
        parts.book()?.top_k(query, matches)
    })
}

/// Writes the divergence of each of the `count` references to `scores`, at the cost of a pairwise
/// call each. `scores` must not overlap the inputs.
#[duplicate_item(
    name Codebook Real;
    [bregman_codebook_scores_f32] [bregman_codebook_f32] [f32];
    [bregman_codebook_scores_f64] [bregman_codebook_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *const Codebook,
    query: *const Real,
    scores: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let parts = Codebook::open::<SCORE>(book)?;
        let (query, scores) =
            parts.query_and_output(query, 1, Buffer::vector(scores, parts.count)?)?;
        parts.book()?.scores(query, scores)
    })
}

/// Copies `reference`, of `n` bins, to row `index` of `references`, and prepares that row alone.
/// `references` is the array that the codebook was given, passed again because it is now written.
/// `reference` must not overlap it or the table.
#[duplicate_item(
    name Codebook Real;
    [bregman_codebook_replace_f32] [bregman_codebook_f32] [f32];
    [bregman_codebook_replace_f64] [bregman_codebook_f64] [f64]
)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    book: *mut Codebook,
    references: *mut Real,
    index: usize,
    reference: *const Real,
) -> bregman_status {
    // SAFETY: the module's rule; the new reference is apart from what is written.
    status(|| unsafe {
        let Parts {
            measure,
            table,
            count,
            n,
            ..
        } = Codebook::open::<PREPARE>(book)?;
        let (rows, new) = (
            Buffer::matrix(references, count, n)?,
            Buffer::vector(reference, n)?,
        );
        if references.cast_const() != (*book).references {
            return Err(Error::ParameterOutOfRange);
        }
        let new = new.apart_from(&rows)?.apart_from(&table)?.read();
        Table::within(table.write(), count, n).replace(measure, rows.write(), index, new)
    })
}
