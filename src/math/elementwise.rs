//! The greatest element of a slice, and maps over one, on the dispatched lanes.

use super::{Float, Kernel, Lanes, dispatch, keep_shape};

/// The greatest element; any element, or +∞, if one is NaN.
#[inline]
pub fn greatest<T: Float>(x: &[T]) -> T {
    dispatch(x.len(), Greatest(x))
}

struct Greatest<'a, T>(&'a [T]);

impl<T: Float> Kernel<T> for Greatest<'_, T> {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> T {
        let mut top = L::load_at(self.0, self.0.len().wrapping_sub(L::WIDTH));
        let (fours, singles) = L::arrays(self.0).as_chunks();
        for x in singles {
            top = top.max(L::load(x.as_ref()));
            keep_shape();
        }
        for [a, b, c, d] in fours {
            let first = L::load(a.as_ref()).max(L::load(b.as_ref()));
            let second = L::load(c.as_ref()).max(L::load(d.as_ref()));
            top = top.max(first.max(second));
            keep_shape();
        }
        top.reduce(T::max)
    }

    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([self.0; 2])
    }
}

/// A function of one element.
pub trait Map<T>: Copy {
    /// Its value. The implementation must be `#[inline(always)]`.
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L;
}

/// Replaces each element by its image.
#[inline]
pub fn map<T: Float>(function: impl Map<T>, x: &mut [T]) {
    dispatch(x.len(), InPlace(function, x));
}

struct InPlace<'a, T, F>(F, &'a mut [T]);

impl<T: Float, F: Map<T>> Kernel<T> for InPlace<'_, T, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) {
        let Self(function, x) = self;
        // The last vector may overlap the one before it, so it is read first.
        let end = x.len().wrapping_sub(L::WIDTH);
        let last = L::load_at(x, end);
        for x in x.chunks_exact_mut(L::WIDTH) {
            function.apply(L::load(x)).store(x);
        }
        if !x.len().is_multiple_of(L::WIDTH) {
            function
                .apply(last)
                .store(x.get_mut(end..).unwrap_or_default());
        }
    }
}
