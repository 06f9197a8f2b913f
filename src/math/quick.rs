//! The sums of a [`Pass`] on the bins that it [`Admits`].

use super::blocks::{add, carried};
use super::pass::{group_terms, unroll};
use super::walk::{Tally, one_by_one, walk};
use super::{Admits, Element, Lanes, Pass, Single, choose, leftovers};

/// The most roundings between a term and its total, where no bin is empty: 2 in its group, 16 + 3 in
/// its block, 1 for all the blocks by Kahan's rule, and 4 across the lanes. Each is up to ε/2 of the
/// sum of the terms' magnitudes. A group with an empty bin is added a vector at a time.
pub const ROUNDINGS: f64 = 26.0;

/// The sums, or `None` if a bin is not admitted. `few` scalars need no groups or blocks.
#[inline(always)]
pub fn quick_sums<L: Lanes, E: Element<Real = L::Scalar>, P: Pass<L::Scalar, N>, const N: usize>(
    pass: P,
    admits: Admits<L::Scalar>,
    bins: [&[E]; 2],
    few: bool,
) -> Option<[L::Scalar; N]> {
    let zero = [L::of(0.0); N];
    let sums = Sums {
        pass,
        totals: [L::of(-0.0); N],
        block: zero,
    };
    let sums = match const { unroll::<L, P, N>() } {
        _ if few => one_by_one::<L, E, _, 1>(sums, admits, bins),
        1 => walk::<L, E, _, 1>(sums, admits, bins),
        2 => walk::<L, E, _, 2>(sums, admits, bins),
        _ => walk::<L, E, _, 4>(sums, admits, bins),
    }?;
    let (lanes, mut totals) = (add(sums.totals, sums.block), [Default::default(); N]);
    written_out!(i < N, [0 1 2], {
        totals[i] = lanes[i].total();
    });
    if let Some(left) = leftovers::<L, E>(bins) {
        let zero = [Single::<L::Scalar>::of(0.0); N];
        let block = totals.map(Lanes::splat);
        let sums = Sums {
            pass,
            totals: zero,
            block,
        };
        totals = one_by_one::<_, E, _, 1>(sums, admits, left)?
            .block
            .map(Lanes::total);
    }
    Some(totals)
}

#[derive(Clone, Copy)]
struct Sums<L, P, const N: usize> {
    pass: P,
    totals: [L; N],
    block: [L; N],
}

impl<L: Lanes, P: Pass<L::Scalar, N>, const N: usize, const GROUP: usize> Tally<L, GROUP>
    for Sums<L, P, N>
{
    inlined! {
        fn group(&mut self, bins: [(L, L); GROUP], doubt: i32) -> bool {
            if doubt >= 0 {
                self.block = add(self.block, group_terms(self.pass, bins));
            }
            doubt >= 0
        }
        fn one(&mut self, p: L, q: L, skipped: L::Mask) {
            self.block = choose!(skipped, self.block, add(self.block, self.pass.terms(p, q)));
        }
        fn carry(&mut self) {
            (self.totals, self.block) = carried(self.totals, self.block);
        }
    }
}
