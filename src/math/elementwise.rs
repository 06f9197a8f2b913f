//! Maps over a slice, on the dispatched lanes.

use super::{Float, Kernel, Lanes, Pass, Single, Total, dispatch};

/// `copy_from_slice` with no panic, for slices of one length. Gives the copy.
#[inline(always)]
pub fn copy<'a, T: Copy>(from: &[T], to: &'a mut [T]) -> &'a mut [T] {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = from);
    to
}

/// A function of one element.
pub trait Map<T>: Copy {
    /// Its value. The implementation must be `#[inline(always)]`.
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L;

    /// Its value at one number.
    #[inline(always)]
    fn at(self, x: T) -> T
    where
        T: Float,
    {
        self.apply(Single::<T>::splat(x)).total()
    }
}

/// x times 1, which costs nothing.
#[derive(Clone, Copy)]
pub struct Unity;

impl<T> Map<T> for Unity {
    #[inline(always)]
    fn apply<L: Lanes>(self, x: L) -> L {
        x
    }
}

/// x times this.
#[derive(Clone, Copy)]
pub struct Times<T>(pub T);

impl<T: Float> Map<T> for Times<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        x * L::splat(self.0)
    }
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

/// Replaces each element by its image's share of a total: that of the images and `extra`. Gives the
/// reciprocal of the total.
#[inline(always)]
pub fn map_to_shares<T: Float>(function: impl Map<T>, x: &mut [T], extra: T) -> T {
    dispatch(x.len(), Shares(InPlace(function, x), extra))
}

struct Shares<'a, T, F>(InPlace<'a, T, F>, T);

impl<T: Float, F: Map<T>> Kernel<T> for Shares<'_, T, F> {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> T {
        let Self(InPlace(function, x), extra) = self;
        InPlace(function, &mut *x).run::<L>();
        let share = T::ONE / (Total(Unity).sums::<L>(x, x)[0].total() + extra);
        InPlace(Times(share), x).run::<L>();
        share
    }
}
