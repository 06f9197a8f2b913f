//! The two-sample G-test.

use super::chi_squared::{Tail, deviance, whole};
use super::{Fixed, Tally};
use crate::error::check_lengths;
use crate::math::keep_shape;
use crate::math::soft::{Series, Soft};
use crate::{Error, MAX_LENGTH, Result};

/// The outcome of [`g_test`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GTest {
    /// G = 2 Σ O ln(O/E), over both histograms.
    pub statistic: Fixed,
    /// One less than the classes that are not empty on both sides.
    pub degrees_of_freedom: usize,
    /// The chance of so great a G, by the χ² distribution, if the two have one source.
    pub p_value: Fixed,
}

/// Tests whether two sets of counts were drawn from one distribution.
///
/// With one class left there is nothing to test: G is 0 and the p-value 1.
///
/// # Errors
///
/// Empty, mismatched or overlong slices, and a histogram of zeros.
///
/// ```
/// use bregman::integer::{self, Fixed};
///
/// let test = integer::g_test::<u16>(&[700, 200, 100, 0], &[620, 260, 120, 0])?;
/// assert_eq!(test.degrees_of_freedom, 2);
/// assert!(test.p_value < Fixed::from_ratio(1, 100));
/// # Ok::<(), bregman::Error>(())
/// ```
pub fn g_test<C: Tally>(a: &[C], b: &[C]) -> Result<GTest> {
    let (totals, degrees_of_freedom) = margins(a, b)?;
    let (margins, mut sum) = (Margins::new(totals), Series::ZERO);
    for (&a, &b) in a.iter().zip(b) {
        sum.add(margins.term(a.into(), b.into()));
        keep_shape();
    }
    let statistic = sum.value().times_two_to(1) / whole(totals[0] + totals[1]);
    Ok(GTest {
        statistic: nearest(statistic),
        degrees_of_freedom,
        p_value: nearest(Tail::of(degrees_of_freedom as u32, statistic).upper()),
    })
}

/// The degrees of freedom of [`g_test`] on these counts, without its cost.
///
/// # Errors
///
/// As [`g_test`].
pub fn g_test_degrees<C: Tally>(a: &[C], b: &[C]) -> Result<usize> {
    margins(a, b).map(|(_, degrees)| degrees)
}

/// The G that histograms of one source exceed with the chance `false_alarm_rate`.
///
/// It is 0 with no degree of freedom. It costs about thirty p-values, so compute it once.
///
/// # Errors
///
/// A rate of 0, which is what too small a rate rounds to; a rate above 1; and
/// [`MAX_LENGTH`] degrees or more.
pub fn g_test_threshold(degrees_of_freedom: usize, false_alarm_rate: Fixed) -> Result<Fixed> {
    let degrees = match false_alarm_rate {
        _ if false_alarm_rate > Fixed::ONE => return Err(Error::AboveOne),
        _ if degrees_of_freedom >= MAX_LENGTH => return Err(Error::ParameterOutOfRange),
        Fixed::ZERO => return Err(Error::ParameterOutOfRange),
        _ if degrees_of_freedom == 0 => return Ok(Fixed::ZERO),
        Fixed::ONE => return Ok(Fixed::ZERO),
        _ => degrees_of_freedom as u32,
    };
    let real = |bits: u64| Soft::from_signed(bits as i64, -(Fixed::FRACTION_BITS as i32));
    let rate = real(false_alarm_rate.to_bits());
    // By Laurent and Massart's bound, the tail at 2·degrees + 51 is below e⁻¹⁷, and so below any rate.
    let (mut low, mut high) = (0, u64::from(2 * degrees + 51) << Fixed::FRACTION_BITS);
    while high - low > 1 + (high >> 28) {
        let middle = low.midpoint(high);
        if Tail::of(degrees, real(middle)).exceeds(rate) {
            low = middle;
        } else {
            high = middle;
        }
    }
    Ok(Fixed::from_bits(high))
}

/// The two totals, and the degrees of freedom.
#[inline(never)]
fn margins<C: Tally>(a: &[C], b: &[C]) -> Result<([u64; 2], usize)> {
    check_lengths(a, b)?;
    let (mut totals, mut classes) = ([0, 0], 0);
    for (a, b) in a.iter().zip(b).map(|(&a, &b)| (a.into(), b.into())) {
        totals = [totals[0] + u64::from(a), totals[1] + u64::from(b)];
        classes += usize::from(a | b != 0);
        keep_shape();
    }
    match totals {
        [0, _] | [_, 0] => Err(Error::AllZero),
        _ => Ok((totals, classes - 1)),
    }
}

/// The totals A and B, in each form that a class needs.
struct Margins {
    exact: [u64; 2],
    totals: [Soft; 2],
    reciprocals: [Soft; 2],
}

impl Margins {
    #[inline(never)]
    fn new(exact: [u64; 2]) -> Self {
        let totals = exact.map(whole);
        Self {
            exact,
            totals,
            reciprocals: totals.map(|total| Soft::ONE / total),
        }
    }

    /// (A + B) times a class's Σ O ln(O/E) − O + E, which is never negative.
    ///
    /// With m = a + b and u = (aB − bA)/m, the ratios O/E are 1 + u/A and 1 − u/B. The difference in u
    /// is exact, so G keeps its digits however many counts there are.
    #[inline(never)]
    fn term(&self, a: u32, b: u32) -> Soft {
        let gap = cross(a, self.exact[1], b, self.exact[0]);
        if gap == Soft::ZERO {
            return gap;
        }
        let both = whole(u64::from(a) + u64::from(b));
        let u = gap / both;
        let side = |i: usize, u: Soft| self.totals[i] * deviance(u * self.reciprocals[i]);
        both * (side(0, u) + side(1, Soft::ZERO - u))
    }
}

/// ax − by.
#[inline(always)]
fn cross(a: u32, x: u64, b: u32, y: u64) -> Soft {
    if (x | y) >> 31 == 0 {
        let product = |count, total| i64::from(count) * i64::from(total as u32);
        return Soft::from_signed(product(a, x) - product(b, y), 0);
    }
    let gap = i128::from(a) * i128::from(x) - i128::from(b) * i128::from(y);
    match i64::try_from(gap) {
        Ok(gap) => Soft::from_signed(gap, 0),
        Err(_) => Soft::from_signed((gap >> 32) as i64, 32),
    }
}

/// For a number that is not negative.
#[inline(never)]
fn nearest(x: Soft) -> Fixed {
    let top = u64::from(x.mantissa()) << 33;
    match 38 - x.exponent() {
        ..-1 => Fixed::INFINITY,
        -1 => Fixed::from_bits(top),
        drop @ ..64 => Fixed::from_bits((top >> drop).div_ceil(2)),
        _ => Fixed::ZERO,
    }
}
