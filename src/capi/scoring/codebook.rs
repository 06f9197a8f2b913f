//! Codebooks.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use duplicate::duplicate_item;

use super::arrays::{self, Array, array, check, read};
use super::measure::uses::{PREPARE, SCORE, SEARCH};
use super::measure::{bregman_measure, known};
use crate::capi::buffers::{answer_both, object};
use crate::capi::found::{bregman_match_f32, bregman_match_f64};
use crate::capi::pointer::{answer, input, status};
use crate::capi::status::bregman_status;
use crate::scoring::batch::check_each;
use crate::scoring::search::Book;
use crate::scoring::table::{SUMMARY, Table};
use crate::{Error, Match, Result};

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

#[duplicate_item(Codebook Real; [bregman_codebook_f32] [f32]; [bregman_codebook_f64] [f64])]
impl Codebook {
    /// The codebook, whose fields were checked when it was initialised.
    #[inline(always)]
    unsafe fn open<'a, const USES: u8>(book: *const Self) -> Result<Book<'a, Real>> {
        // SAFETY: the module's rule, which holds for the buffers given at initialisation.
        unsafe {
            let Self {
                references,
                table,
                count,
                n,
                measure,
            } = object(book, |book| book.n != 0)?;
            Ok(Book {
                measure: known::<Real, USES>(measure)?,
                references: read(references, count, n),
                weights: from_raw_parts(table, count * n),
                summaries: from_raw_parts(table.add(count * n), count * SUMMARY),
            })
        }
    }

    /// Checks an output, and that it is apart from `count` queries and from all that a search reads.
    #[inline(never)]
    fn check_output(&self, output: Array, queries: *const Real, count: usize) -> Result<()> {
        let (references, table) = (
            array(self.references, self.count, self.n),
            arrays::table(self.table, self.count, self.n),
        );
        check(
            &[output, array(queries, count, self.n), references, table],
            1,
        )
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
    // SAFETY: the module's rule; the table is apart.
    unsafe {
        answer(book, || {
            check(
                &[
                    array(book, 1, 1),
                    arrays::table(table, count, n),
                    array(references, count, n),
                ],
                2,
            )?;
            let length = Table::<Real>::length(count, n);
            if length > table_length {
                return Err(Error::BufferTooSmall);
            }
            let (rules, rows) = (known::<Real, PREPARE>(measure)?, read(references, count, n));
            check_each(rules, rows)?;
            Table::within(from_raw_parts_mut(table, length), count, n).prepare(rules, rows)?;
            Ok(Codebook {
                references,
                table,
                count,
                n,
                measure,
            })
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
            let book = Codebook::open::<SEARCH>(book)?;
            let best = book.nearest(input(query, book.references.width())?)?;
            Ok((best.index, best.divergence))
        })
    }
}

/// Finds the reference of least divergence from each of `count` queries, which are rows of `n`, and
/// writes it to that one of the `count` `matches`. On an application processor this takes about
/// 60% of the time of one call each. `matches` must not overlap the inputs.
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
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let (opened, book) = (Codebook::open::<SEARCH>(book)?, &*book);
        book.check_output(array(matches, count, 1), queries, count)?;
        opened.nearest_each(
            read(queries, count, book.n),
            from_raw_parts_mut(matches.cast::<Match<Real>>(), count),
        )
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
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let (opened, book) = (Codebook::open::<SEARCH>(book)?, &*book);
        if (book.count + 1..=crate::MAX_LENGTH).contains(&k) {
            return Err(Error::ParameterOutOfRange);
        }
        book.check_output(array(matches, k, 1), query, 1)?;
        opened.top_k(
            from_raw_parts(query, book.n),
            from_raw_parts_mut(matches.cast::<Match<Real>>(), k),
        )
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
    // SAFETY: the module's rule; the output is apart.
    status(|| unsafe {
        let (opened, book) = (Codebook::open::<SCORE>(book)?, &*book);
        book.check_output(array(scores, book.count, 1), query, 1)?;
        opened.scores(
            from_raw_parts(query, book.n),
            from_raw_parts_mut(scores, book.count),
        )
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
        let book = object(book, |book| book.n != 0)?;
        let Codebook {
            table, count, n, ..
        } = book;
        check(
            &[
                array(reference, 1, n),
                array(references, count, n),
                arrays::table(table, count, n),
            ],
            1,
        )?;
        if references.cast_const() != book.references {
            return Err(Error::ParameterOutOfRange);
        }
        let mut table = Table::within(
            from_raw_parts_mut(table, Table::<Real>::length(count, n)),
            count,
            n,
        );
        let (rows, new) = (
            from_raw_parts_mut(references, count * n),
            from_raw_parts(reference, n),
        );
        table.replace(known::<Real, PREPARE>(book.measure)?, rows, index, new)
    })
}
