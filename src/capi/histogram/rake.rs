//! Raking a table to its margins.

use duplicate::duplicate_item;

use super::workspace::Workspace;
use crate::capi::pointer::{input, status};
use crate::capi::status::bregman_status;
use crate::histogram::fit::{Layout, raked};
use crate::histogram::rake_workspace_length;
use crate::math::copy;

// The macro in macros.h.
const _: () = assert!(rake_workspace_length(1000, 1) == 4 + 19 * 1000);

/// The closest weights to the table `seed`, of `rows` rows of `columns`, among those with these
/// `rows` row sums and `columns` column sums. This is iterative proportional fitting.
///
/// The workspace has BREGMAN_RAKE_WORKSPACE_LENGTH(rows + columns, rows * columns) elements. `out`
/// may overlap the inputs.
#[duplicate_item(name Real; [bregman_rake_f32] [f32]; [bregman_rake_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    seed: *const Real,
    row_sums: *const Real,
    column_sums: *const Real,
    rows: usize,
    columns: usize,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let shape = [rows, columns];
        let layout = Layout::of_rows_and_columns(&shape)?;
        let space = Workspace::new(
            workspace,
            workspace_length,
            rake_workspace_length(layout.count, layout.cells),
        )?;
        let (seed, out) = (
            space.input(seed, rows, columns)?,
            space.buffer(out, rows, columns)?,
        );
        let sums = [
            space.input(row_sums, 1, rows)?,
            space.input(column_sums, 1, columns)?,
        ];
        let x = raked(seed, layout, sums, space.cleared())?;
        copy(x, out.write());
        Ok(())
    })
}

/// `bregman_rake_f32` for a table with up to 32 `axes`, whose lengths are in `shape` and whose last
/// index runs fastest. Each of the `count` `margins` has bit i set if it keeps axis i, and is summed
/// over the other axes. `sums` holds them end to end, each laid out as the table is.
///
/// Size the workspace with BREGMAN_RAKE_WORKSPACE_LENGTH. `out` may overlap the inputs.
#[duplicate_item(name Real; [bregman_rake_margins_f32] [f32]; [bregman_rake_margins_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    seed: *const Real,
    shape: *const usize,
    axes: usize,
    margins: *const u32,
    count: usize,
    sums: *const Real,
    out: *mut Real,
    workspace: *mut Real,
    workspace_length: usize,
) -> bregman_status {
    // SAFETY: the module's rule.
    status(|| unsafe {
        let Layout {
            count: total,
            cells,
            ..
        } = Layout::new(input(shape, axes)?, input(margins, count)?)?;
        let space = Workspace::new(
            workspace,
            workspace_length,
            rake_workspace_length(total, cells),
        )?;
        let layout = Layout::new(
            space.input(shape, 1, axes)?,
            space.input(margins, 1, count)?,
        )?;
        let (seed, sums) = (space.input(seed, 1, cells)?, space.input(sums, 1, total)?);
        let out = space.buffer(out, 1, cells)?;
        let x = raked(seed, layout, [sums, &[]], space.cleared())?;
        copy(x, out.write());
        Ok(())
    })
}
