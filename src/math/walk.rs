//! The loop of a quick pass, whose terms have no branch and take only ordinary bins.
//!
//! A block runs in groups of vectors until a bin is in doubt. The rest of it is taken one vector at a
//! time, as the bins that fill no group are.

use super::arch::pinned;
use super::pairs::{Pairs, load_group, vector_from};
use super::sweep::sweep;
use super::{Admits, Element, Lanes, Vector, cold, keep_shape};

/// What a pass has gathered so far. The implementations must be `#[inline(always)]`.
pub trait Tally<L: Lanes, const GROUP: usize>: Copy {
    /// Whether a group of scalars is refused by its own arithmetic if a bin is too small. The screen then
    /// reads only their signs.
    const SIGNS_SUFFICE: bool = false;

    /// Takes a group of vectors, or says that it has not. It never does if `doubt` is negative. Where
    /// lanes have no cheap branch, it always does.
    fn group(&mut self, bins: [(L, L); GROUP], doubt: i32) -> bool;
    /// Takes one vector, but for the lanes that are `skipped`, which may hold anything.
    fn one(&mut self, p: L, q: L, skipped: L::Mask);
    /// Ends a block of [`Lanes::BLOCK`] groups. The last block, which may be a little longer, has no end.
    fn carry(&mut self);
}

/// Gives the bins to the tally, or `None` if one is not admitted. It leaves out the
/// [`leftovers`](super::leftovers).
#[inline(always)]
pub fn walk<L: Lanes, E: Element<Real = L::Scalar>, S: Tally<L, GROUP>, const GROUP: usize>(
    mut tally: S,
    admits: Admits<L::Scalar>,
    bins @ [p, q]: [&[E]; 2],
) -> Option<S> {
    if const { !L::BRANCHES } {
        let dense = sweep::<L, E, S, GROUP, false>(tally, admits, bins);
        if dense.is_some() || !matches!(admits, Admits::Reference(_) | Admits::Powers(_)) {
            return dense;
        }
        cold();
        return sweep::<L, E, S, GROUP, true>(tally, admits, bins);
    }
    let (n, stride) = (p.len().min(q.len()), GROUP * L::WIDTH);
    let (mut p, mut q) = (&p[..n], &q[..n]);
    loop {
        let length = match p.len() < (L::BLOCK + 1) * stride {
            true => p.len(),
            false => L::BLOCK * stride,
        };
        let (a, b);
        ((a, p), (b, q)) = (p.split_at_checked(length)?, q.split_at_checked(length)?);
        let mut taken = 0;
        for (a, b) in Pairs::new::<L, E>(a, b).grouped::<GROUP>().0.iter() {
            let group = load_group::<L, E, GROUP>(a, b);
            let doubt = doubt::<L, E, GROUP>(admits, a, b, S::SIGNS_SUFFICE && L::WIDTH == 1);
            if stride == 1 || !tally.group(group, doubt) {
                break;
            }
            taken += stride;
            keep_shape();
        }
        if L::WIDTH == 1 {
            tally = one_by_one(tally, admits, [a.get(taken..)?, b.get(taken..)?])?;
        }
        while L::WIDTH > 1 && taken < length {
            let (a, b, counted) = vector_from::<L, E>(bins, n - p.len() - length + taken);
            tally.one(a, b, admits.screen(a, b, counted)?);
            taken += L::WIDTH;
        }
        if p.is_empty() {
            return Some(tally);
        }
        tally.carry();
    }
}

/// Negative if a bin of the group is in doubt.
#[inline(always)]
fn doubt<L: Lanes, E: Element<Real = L::Scalar>, const GROUP: usize>(
    admits: Admits<L::Scalar>,
    p: &[Vector<L, E>; GROUP],
    q: &[Vector<L, E>; GROUP],
    signs_only: bool,
) -> i32 {
    let admits = if signs_only { Admits::Both } else { admits };
    let (mut bins, mut doubt) = (load_group::<L, E, GROUP>(p, q), 0);
    written_out!(i < GROUP, [0 1 2 3], {
        if signs_only && let (Some(p), Some(q)) = (E::reals(p[i].as_ref()), E::reals(q[i].as_ref())) {
            bins[i] = (L::load_bits(p), L::load_bits(q));
        }
        if L::WIDTH == 1 {
            doubt |= admits.doubt(bins[i].0, bins[i].1);
            if signs_only {
                doubt = pinned(doubt);
            }
        } else if i > 0 {
            bins[0] = (bins[0].0.min(bins[i].0), bins[0].1.min(bins[i].1));
        }
    });
    match L::WIDTH {
        1 => doubt,
        _ => admits.doubt(bins[0].0, bins[0].1),
    }
}

/// The walk of a few scalars.
#[inline(always)]
pub fn one_by_one<
    L: Lanes,
    E: Element<Real = L::Scalar>,
    S: Tally<L, GROUP>,
    const GROUP: usize,
>(
    mut tally: S,
    admits: Admits<L::Scalar>,
    [p, q]: [&[E]; 2],
) -> Option<S> {
    for (p, q) in p.iter().zip(q) {
        let (p, q) = (L::splat(p.real()), L::splat(q.real()));
        tally.one(p, q, admits.screen(p, q, L::first(0))?);
        keep_shape();
    }
    Some(tally)
}
