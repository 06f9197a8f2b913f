//! The loop of a quick pass on Helium, where a branch on a mask is dear.
//!
//! The compiler vectorises only plain loops, so the last one to three bins are left to scalars.

use super::pairs::{Pairs, load, load_group};
use super::{Admits, Element, Float, Lanes, Mask, Single, Tally, keep_shape};

/// The bins after the last whole vector, on lanes that leave them to scalars.
#[inline(always)]
pub fn leftovers<L: Lanes, E>([p, q]: [&[E]; 2]) -> Option<[&[E]; 2]> {
    let n = p.len().min(q.len());
    let whole = n - n % L::WIDTH;
    (!L::BRANCHES).then_some([&p[whole..n], &q[whole..n]])
}

/// Gives the whole vectors to the tally. It keeps the least of the bins, and judges that at
/// the end. A −0 is refused, unless its bin is empty and left out because the sides are `SPARSE`.
#[inline(always)]
pub fn sweep<L, E, S, const GROUP: usize, const SPARSE: bool>(
    mut tally: S,
    admits: Admits<L::Scalar>,
    [p, q]: [&[E]; 2],
) -> Option<S>
where
    L: Lanes,
    E: Element<Real = L::Scalar>,
    S: Tally<L, GROUP>,
{
    let (mut vectors, mut least) = (Pairs::new::<L, E>(p, q), L::splat(Float::MAX));
    let mut note = |(p, q): (L, L)| least = admits.lowest(p, q, least);
    loop {
        let mut block = vectors.take(L::BLOCK * GROUP);
        if !SPARSE {
            let groups;
            (groups, block) = block.grouped::<GROUP>();
            for (p, q) in groups.iter() {
                let group = load_group::<L, E, GROUP>(p, q);
                written_out!(i < GROUP, [0 1 2 3], {
                    note(group[i]);
                });
                tally.group(group, 0);
            }
        }
        for (p, q) in block.iter() {
            let (p, q) = load::<L, E>(p, q);
            let empty = if SPARSE {
                p.is_zero().and(q.is_zero())
            } else {
                L::first(0)
            };
            note((
                L::select(empty, L::of(1.0), p),
                L::select(empty, L::of(1.0), q),
            ));
            tally.one(p, q, empty);
            keep_shape();
        }
        if vectors.is_empty() {
            break;
        }
        tally.carry();
    }
    let least = Single::<L::Scalar>::splat(least.least_by_bits());
    (admits.doubt(least, least) >= 0).then_some(tally)
}
