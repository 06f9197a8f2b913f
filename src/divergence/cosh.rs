//! The COSH distance.

use super::bins::Bins;
use super::powers::{on_powers, ordinary};
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, choose};

/// The COSH distance: the mean of [`itakura_saito`](crate::itakura_saito) both ways, which is
/// Σ (p − q)²/2pq. It meets [the contract](crate::contract).
///
/// # Errors
///
/// As [`itakura_saito`](crate::itakura_saito).
#[inline]
pub fn cosh<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    bins.checked(bins.sum(Terms)[0])
}

#[derive(Clone, Copy)]
struct Terms;

impl<T: Float> Pass<T, 1> for Terms {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        // Within these bounds no step leaves the normal numbers.
        let (low, high) = (L::power_of_two::<-62, -510>(), L::power_of_two::<62, 510>());
        if let Some(([p, q], _)) = ordinary(p, q, [low, high]) {
            return [(p - q) / ((p + p) * q) * (p - q)];
        }
        [on_powers!(p, q, {
            let [more, less] = choose!(p.lt(q), [q, p], [p, q]);
            // Lifted so that the difference is normal.
            let lift = L::select(more.lt(L::of(1.0)), L::power_of_two::<64, 64>(), L::of(1.0));
            let (more, less) = (more * lift, less * lift);
            let fraction = (more - less) / more;
            fraction * fraction * (more * L::of(0.5) / less)
        })]
    }
}
