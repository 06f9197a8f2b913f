//! Itakura–Saito's sums, which are the same on the magnitudes of θ and of η.
//!
//! A few `ordinary` coordinates take straight-line code, in which two share each division.

use super::Coordinates;
use super::few::{add_up, in_step, is_few, pack, tabulate, unpack};
use super::kernels::{Logarithms, MagnitudeGaps, total};
use crate::divergence::itakura_saito_term as term;
use crate::math::soft::Soft;
use crate::math::{Float, Lanes, Ratio, Single, cold};

/// Σ ln |x|.
#[inline(always)]
pub fn logarithms<P: Coordinates>(x: &P, ordinary: bool) -> P::Real {
    if const { is_few(P::DIMENSION) } && ordinary {
        let (x, one) = (unpack(x), Single::<P::Real>::of(1.0));
        if P::DIMENSION == 2 {
            // The product's rounding would be all of a logarithm near 0, so its gap is taken exactly.
            let (product, gap) = (
                x[0] * x[1],
                Single::<P::Real>::of(-0.0) - one.minus_product(x[0], x[1]),
            );
            let near_one = !product.outside(Lanes::of(0.5), Lanes::of(2.0));
            let tabulated = match Single::<P::Real>::TABULATED && near_one {
                true => gap.tabulated(Soft::ln_1p),
                false => product.tabulated(Soft::ln),
            };
            return tabulated
                .unwrap_or_else(
                    #[inline(always)]
                    || Ratio::with_gap(product, one, Some(gap)).ln(),
                )
                .total();
        }
        return add_up!(i < P::DIMENSION, Ratio::new(x[i].abs(), one).ln()).total();
    }
    total(Logarithms, x.values(), x.values())
}

/// (`to` − `from`)/`from`², for a few coordinates. The square of 1/`from` could overflow.
#[inline(always)]
pub fn magnitude_normal<P: Coordinates>(from: &P, to: &P, ordinary: bool) -> P::Dual {
    let (a, b) = (unpack(from), unpack(to));
    let one = Single::<P::Real>::of(1.0);
    let over = if P::DIMENSION == 2 && Single::<P::Real>::NATIVE && ordinary {
        let [first, second] = Lanes::quotients([one; 2], [a[0], a[1]]);
        [first, second, one, one]
    } else {
        tabulate!(i < P::DIMENSION, one / a[i])
    };
    pack(
        in_step!(P::DIMENSION, |a, b, over| (b - a) * over * over),
        from.blank_dual(),
    )
}

/// Σ a/b − ln(a/b) − 1.
#[inline(always)]
pub fn magnitude_gaps<P: Coordinates>(a: &P, b: &P, ordinary: bool) -> P::Real {
    let slowly = |a: &P, b: &P| total(MagnitudeGaps, a.values(), b.values()).max(Float::ZERO);
    if const { !is_few(P::DIMENSION) } {
        return slowly(a, b);
    }
    if !ordinary {
        cold();
        return slowly(&a.clone(), &b.clone());
    }
    let (p, q) = (unpack(a), unpack(b));
    if P::DIMENSION != 2 {
        return add_up!(
            i < P::DIMENSION,
            term((p[i] - q[i]) / q[i], Ratio::new(p[i].abs(), q[i].abs()))
        )
        .total();
    }
    let t = Lanes::quotients([p[0] - q[0], p[1] - q[1]], [q[0], q[1]]);
    let ratios = Ratio::together([
        Ratio::new(p[0].abs(), q[0].abs()),
        Ratio::new(p[1].abs(), q[1].abs()),
    ]);
    (term(t[0], ratios[0]) + term(t[1], ratios[1])).total()
}
