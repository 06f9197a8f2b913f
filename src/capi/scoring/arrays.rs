//! The checks on a call's arrays, in one copy for all the calls here.

use core::slice;

use crate::capi::pointer::disjoint;
use crate::math::keep_shape;
use crate::scoring::rows::Rows;
use crate::scoring::table::SUMMARY;
use crate::{Error, Result};

/// An array of the caller's, as rows of elements of some size.
pub struct Array {
    data: *const u8,
    count: usize,
    n: usize,
    size: usize,
}

/// `count` rows of `n` at `data`.
#[inline(always)]
pub fn array<T>(data: *const T, count: usize, n: usize) -> Array {
    Array {
        data: data.cast(),
        count,
        n,
        size: size_of::<T>(),
    }
}

/// The table of `count` references of `n` bins, as one element for each. Check it with an array
/// of `n` columns, which bounds `n`.
#[inline(always)]
pub fn table<T>(data: *const T, count: usize, n: usize) -> Array {
    Array {
        data: data.cast(),
        count,
        n: 1,
        size: n.wrapping_add(SUMMARY).wrapping_mul(size_of::<T>()),
    }
}

/// Checks that no array is null, empty or too long, and that each of the first `written` is apart
/// from all the others.
#[inline(never)]
pub fn check(arrays: &[Array], written: usize) -> Result<()> {
    // If the compiler knew how few they are, it would write the loops out.
    let (arrays, written) = core::hint::black_box((arrays, written));
    for array in arrays {
        if array.data.is_null() {
            return Err(Error::NullPointer);
        }
        let bytes = Rows::<u8>::length(array.count, array.n)?.checked_mul(array.size);
        if bytes.is_none_or(|bytes| bytes > isize::MAX as usize) {
            return Err(Error::TooLong);
        }
        keep_shape();
    }
    let bytes = |array: &Array| array.count * array.n * array.size;
    let mut rest = arrays;
    while let [output, others @ ..] = rest
        && arrays.len() - others.len() <= written
    {
        for other in others {
            disjoint(output.data, bytes(output), other.data, bytes(other))?;
            keep_shape();
        }
        rest = others;
    }
    Ok(())
}

/// Rows that [`check`] has passed.
///
/// # Safety
///
/// They are valid for reads, and nothing writes there during `'a`.
#[inline(always)]
pub unsafe fn read<'a, T>(data: *const T, count: usize, n: usize) -> Rows<'a, T> {
    // SAFETY: the caller's promise.
    Rows::of_checked(unsafe { slice::from_raw_parts(data, count * n) }, count, n)
}
