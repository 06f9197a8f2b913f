//! Histograms that barely overlap, whose common weight is summed in logarithms.

use super::chernoff::Tilt;
use super::sides::Sides;
use crate::divergence::Bins;
use crate::math::{Exp, Float, Lanes, Map, Ratio, Single, Sum, keep_shape, ln_ratio, split};

/// The least Σ √(p̂q̂) that a sum of scaled weights is trusted with. A product that underflows has a
/// root below 2⁻⁴⁰ of the total (2⁻⁴⁵⁹ in `f64`) even if the total was subnormal, and those of 2²⁴
/// bins of an ordinary total add up to 2⁻²⁹ of it.
#[inline(always)]
pub fn threshold<T: Float>() -> T {
    Single::<T>::power_of_two::<-10, -200>().total()
}

/// ln(x/total), for weights of any magnitude.
#[derive(Clone, Copy)]
struct LogShare<T: Float> {
    mantissa: Single<T>,
    lift: Single<T>,
}

impl<T: Float> LogShare<T> {
    /// For weights that have this total when multiplied by a power of two.
    #[inline(never)]
    fn new(total: T, factor: T) -> Self {
        let (mantissa, lift) = split(Single::<T>::splat(total));
        let lift = lift - split(Single::<T>::splat(factor)).1;
        Self { mantissa, lift }
    }

    /// The exponents are subtracted as integers, so that they do not cancel as logarithms.
    #[inline(never)]
    fn at(self, x: T) -> T {
        let (mantissa, lift) = split(Single::<T>::splat(x));
        let ratio = Ratio::new(mantissa, self.mantissa);
        ratio.times_two_to(self.lift - lift).ln().total()
    }
}

/// −ln Σ p̂^α q̂^(1−α) over the bins that both sides have.
#[cold]
#[inline(never)]
pub fn tilt<T: Float>(bins: &Bins<T>, sides: &Sides<T>, alpha: T) -> Tilt<T> {
    let p_share = LogShare::new(sides.total, sides.matched.factors[0]);
    let q_share = LogShare::new(sides.total / sides.matched.gain, sides.matched.factors[1]);
    let (mut top, mut moments) = (-T::INFINITY, [Sum::default(); 3]);
    // The first round finds the greatest term, and the second sums them all in units of it.
    for summing in [false, true] {
        for (&p, &q) in bins.p.iter().zip(bins.q) {
            keep_shape();
            if p == T::ZERO || q == T::ZERO {
                continue;
            }
            let (ln_p, ln_q) = (p_share.at(p), q_share.at(q));
            let ln_term = alpha * ln_p + (T::ONE - alpha) * ln_q;
            top = top.max(ln_term);
            if summing {
                let mut term = Exp.at(ln_term - top);
                for moment in &mut moments {
                    moment.add(term);
                    term *= ln_p - ln_q;
                    keep_shape();
                }
            }
        }
    }
    let moments = moments.map(Sum::total);
    let exponent = -top - ln_ratio(moments[0].max(T::ONE), T::ONE);
    Tilt::new(exponent, moments)
}
