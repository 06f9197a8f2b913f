//! From a panel's dot products to lower bounds, and the least two of those.

use super::{Panel, Screen, ceiling};
use crate::Match;
use crate::math::{Float, Kernel, Lanes, Mask, WIDE, keep_shape};
use crate::scoring::compact::dispatch;

/// The reference of least lower bound, with that bound, and the least bound of all the others.
#[derive(Clone, Copy)]
pub struct Lead<T> {
    pub first: Match<T>,
    pub second: T,
}

impl<T: Float> Lead<T> {
    /// A lead that no reference changes, for a caller that wants only the bounds.
    pub fn closed() -> Self {
        Self {
            first: Match::new(0, -T::MAX),
            second: -T::MAX,
        }
    }

    /// Before any reference is seen.
    pub const OPEN: Self = Self {
        first: Match::new(0, T::MAX),
        second: T::MAX,
    };
}

/// Replaces each dot product by its bound, and offers that to the lead.
#[inline(always)]
pub fn from_dots<T: Float>(
    screen: &Screen<T>,
    panel: &Panel<T>,
    dots: &mut [T],
    lead: &mut Lead<T>,
) {
    dispatch(
        dots.len(),
        Bounds {
            screen,
            panel,
            dots,
            lead,
        },
    );
}

struct Bounds<'a, T> {
    screen: &'a Screen<'a, T>,
    panel: &'a Panel<'a, T>,
    dots: &'a mut [T],
    lead: &'a mut Lead<T>,
}

impl<T: Float> Kernel<T> for Bounds<'_, T> {
    type Output = Option<()>;

    /// A subnormal is far below the error of any rank.
    #[inline(always)]
    fn inputs(&self) -> Option<[&[T]; 2]> {
        Some([&[], &[]])
    }

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Option<()> {
        let Self {
            screen,
            panel,
            dots,
            lead,
        } = self;
        let (width, most) = (dots.len(), L::splat(T::MAX));
        let (biases, rest) = panel.summaries.split_at_checked(width)?;
        let rows = [biases, rest.get(..width)?, rest.get(width..)?.get(..width)?];

        // The last vector may overlap the one before it, so it is read first.
        let (end, left_over) = (width.checked_sub(L::WIDTH)?, width % L::WIDTH);
        let mut least = [most, L::splat(lead.second)];
        let mut last = None;
        if left_over > 0 {
            let lower = bound(
                screen,
                L::load_at(dots, end),
                [
                    L::load_at(rows[0], end),
                    L::load_at(rows[1], end),
                    L::load_at(rows[2], end),
                ],
            );
            least[0] = L::select(L::first(L::WIDTH - left_over), most, lower);
            last = Some(lower);
        }
        let summaries = L::arrays(rows[0])
            .iter()
            .zip(L::arrays(rows[1]))
            .zip(L::arrays(rows[2]));
        for (dot, ((bias, slope), magnitude)) in dots.chunks_exact_mut(L::WIDTH).zip(summaries) {
            let summary = [
                L::load(bias.as_ref()),
                L::load(slope.as_ref()),
                L::load(magnitude.as_ref()),
            ];
            let lower = bound(screen, L::load(dot), summary);
            lower.store(dot);
            if L::WIDTH > 1 || lower.lt(least[1]).any() {
                least = [least[0].min(lower), least[1].min(least[0].max(lower))];
                keep_shape();
            }
            keep_shape();
        }
        if let Some(lower) = last {
            lower.store(dots.get_mut(end..)?);
        }

        let first = least[0].reduce(T::min);
        if first >= lead.first.divergence {
            lead.second = lead.second.min(first);
            return Some(());
        }
        let leads = least[0].eq(L::splat(first));
        let tied = L::select(leads, L::of(1.0), L::of(0.0)).total() > T::ONE;
        let second = if tied {
            first
        } else {
            L::select(leads, least[1], least[0]).reduce(T::min)
        };
        lead.second = second.min(lead.first.divergence);
        lead.first = Match::new(panel.first + position::<L>(dots, first)?, first);
        Some(())
    }
}

/// The rank less its error.
#[inline(always)]
fn bound<L: Lanes>(screen: &Screen<L::Scalar>, dot: L, [bias, slope, magnitude]: [L; 3]) -> L {
    let terms = &screen.terms;
    let product = (dot * L::splat(terms.scale)).min(L::splat(ceiling()));
    let (mut rank, mut size) = (
        product + bias,
        product.abs() + magnitude + L::splat(terms.magnitude),
    );
    if L::WIDTH > 1 || terms.reach != Float::ZERO {
        rank = slope.mul_add(L::splat(terms.level), rank);
        size = slope.abs().mul_add(L::splat(terms.reach), size);
    }
    size.mul_add(L::splat(-screen.tolerance), rank)
}

/// Where a value first stands.
#[inline(always)]
fn position<L: Lanes>(values: &[L::Scalar], wanted: L::Scalar) -> Option<usize> {
    let mut start = 0;
    for vector in L::arrays(values).iter().filter(|_| WIDE && L::WIDTH > 1) {
        if L::load(vector.as_ref()).eq(L::splat(wanted)).any() {
            break;
        }
        start += L::WIDTH;
    }
    let found = values.get(start..)?.iter().position(|&value| {
        keep_shape();
        value == wanted
    });
    Some(start + found?)
}
