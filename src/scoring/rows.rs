//! A matrix whose width is known only at run time.

use crate::{Error, MAX_LENGTH, Result};

/// From 1 to 2²⁴ rows, each of 1 to 2²⁴ elements, end to end.
#[derive(Clone, Copy)]
pub struct Rows<'a, T> {
    elements: &'a [T],
    count: usize,
    width: usize,
}

impl<'a, T> Rows<'a, T> {
    /// The number of elements in `count` rows of `width`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn length(count: usize, width: usize) -> Result<usize> {
        match count.checked_mul(width) {
            Some(0) => Err(Error::Empty),
            Some(length) if count.max(width) <= MAX_LENGTH => Ok(length),
            _ => Err(Error::TooLong),
        }
    }

    #[inline]
    pub fn new(elements: &'a [T], count: usize, width: usize) -> Result<Self> {
        if Self::length(count, width)? != elements.len() {
            return Err(Error::LengthMismatch);
        }
        Ok(Self {
            elements,
            count,
            width,
        })
    }

    #[inline]
    pub fn of<const N: usize>(rows: &'a [[T; N]]) -> Result<Self> {
        Self::new(rows.as_flattened(), rows.len(), N)
    }

    /// Rows whose [length](Self::length) is known to be that of `elements`.
    #[inline(always)]
    pub fn of_checked(elements: &'a [T], count: usize, width: usize) -> Self {
        Self {
            elements,
            count,
            width,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// A row; empty beyond the last, which every kernel refuses.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn row(&self, index: usize) -> &'a [T] {
        let rest = self.elements.get(index * self.width..);
        rest.and_then(|rest| rest.get(..self.width)).unwrap_or(&[])
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a [T]> {
        (0..self.count).map(move |index| self.row(index))
    }
}

/// Row `index` of rows of `width`; empty beyond the last.
#[inline(always)]
pub fn row_mut<T>(elements: &mut [T], index: usize, width: usize) -> &mut [T] {
    elements
        .get_mut(index * width..(index + 1) * width)
        .unwrap_or_default()
}
