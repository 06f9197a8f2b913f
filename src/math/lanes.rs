//! The lane type that every kernel is written against.

use core::ops::{Add, Div, Mul, Sub};

use super::element::Shape;
use super::soft::Soft;
use super::{Float, Mask, WIDE};

/// The most lanes that any type has.
pub const MAX_WIDTH: usize = 16;

/// `WIDTH` numbers that are worked on together: a vector register, or one scalar.
///
/// Whatever takes lanes must be `#[inline(always)]`, closures included, so that it is compiled with
/// the instruction set of the [`dispatch`](super::dispatch) arm that calls it.
///
/// Kernels reject bad input by letting it reach a sum, which then is not finite. Lanes need not
/// have a true NaN for that, so ∞ − ∞ and 0·∞ may be finite.
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// What one lane holds.
    type Scalar: Float;
    /// `[Scalar; WIDTH]`.
    type Array: AsRef<[Self::Scalar]> + Shape + Copy + 'static;
    /// The result of a comparison.
    type Mask: Mask;
    /// The number of lanes.
    const WIDTH: usize;
    /// Whether the arithmetic is the processor's own, so that the cost of a loop shows beside it.
    const NATIVE: bool;
    /// Whether the exponential and the logarithm come from tables, through
    /// [`tabulated`](Self::tabulated).
    const TABULATED: bool = false;
    /// The additions in a plain sum, before it joins a compensated one. A sum of terms of one sign
    /// is then within 10 ulps at any length.
    const BLOCK: usize = 16;

    /// Whether a branch on a mask is cheap.
    const BRANCHES: bool = true;
    /// Whether each lane is a scalar register.
    const SCALARS: bool = Self::WIDTH == 1;

    /// The whole arrays in a slice.
    fn arrays(from: &[Self::Scalar]) -> &[Self::Array];
    /// `x` in every lane.
    fn splat(x: Self::Scalar) -> Self;
    /// The first `WIDTH` elements, or zeros if there are fewer.
    fn load(from: &[Self::Scalar]) -> Self;
    /// Writes the first `WIDTH` elements, or none if there are fewer.
    fn store(self, to: &mut [Self::Scalar]);

    /// `self · b + c`, fused where that is faster.
    fn mul_add(self, b: Self, c: Self) -> Self;
    /// `self − b · c` with the product exact, for `b` and `c` that are `Scalar` values.
    fn minus_product(self, b: Self, c: Self) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The greater of the two. It is NaN if `other` is.
    fn max(self, other: Self) -> Self;
    /// The lesser of the two. It is NaN if `other` is.
    fn min(self, other: Self) -> Self;

    /// `self < other`.
    fn lt(self, other: Self) -> Self::Mask;
    /// `self ≤ other`.
    fn le(self, other: Self) -> Self::Mask;
    /// `self = other`.
    fn eq(self, other: Self) -> Self::Mask;
    /// The cheapest `self < limit`, for a limit that is not negative. It may also hold for −0, NaN
    /// and +∞, and does for the last two on lanes that have no true NaN.
    fn below(self, limit: Self) -> Self::Mask;
    /// The cheapest “not `low ≤ self ≤ high`”, for bounds that are not negative. It holds for NaN,
    /// and may for −0.
    fn outside(self, low: Self, high: Self) -> Self::Mask;
    /// `yes` where the mask holds, `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// 2ᵏ·`self`, for the integer k that brings it within a factor 3/2 of `target`, and k times the
    /// constant `unit`, which is at most 1. All three numbers must be positive and normal.
    fn align(self, target: Self, unit: f64) -> (Self, Self);
    /// 2ᵏ and k, the integer nearest `self`. The power must be normal.
    fn nearest_power_of_two(self) -> (Self, Self);

    /// One of [`Soft`]'s elementary functions, if these lanes are that type.
    #[inline(always)]
    fn tabulated(self, _function: impl Fn(Soft) -> Soft) -> Option<Self> {
        None
    }

    /// The square root of what is not negative.
    #[inline(always)]
    fn sqrt(self) -> Self {
        let mut lanes = [Self::Scalar::ZERO; MAX_WIDTH];
        self.store(&mut lanes);
        for lane in lanes.iter_mut().take(Self::WIDTH) {
            *lane = lane.sqrt();
        }
        Self::load(&lanes)
    }

    /// The `unit` for which [`align`](Self::align) needs no multiplication. It may be above 1.
    #[inline(always)]
    fn octave() -> f64 {
        1.0
    }

    /// The `WIDTH` elements from `at`, or zeros if there are fewer.
    #[inline(always)]
    fn load_at(from: &[Self::Scalar], at: usize) -> Self {
        Self::load(from.get(at..).unwrap_or_default())
    }

    /// The elements of a slice shorter than `WIDTH`, and then zeros, if one instruction loads them.
    #[inline(always)]
    fn load_short(_from: &[Self::Scalar]) -> Option<Self> {
        None
    }

    /// The first `WIDTH` binary16 numbers, if one instruction widens them.
    #[inline(always)]
    fn load_halves(_from: &[u16]) -> Option<Self> {
        None
    }

    /// `self − b · c`, fused where that is faster.
    #[inline(always)]
    fn sub_mul(self, b: Self, c: Self) -> Self {
        self - b * c
    }

    /// As [`align`](Self::align), but to above half of `top`, and no more than `top`.
    #[inline(always)]
    fn align_under(self, top: Self, unit: f64) -> (Self, Self) {
        let (aligned, k) = self.align(top, unit);
        let halved = [aligned * Self::of(0.5), k - Self::of(unit)];
        let [aligned, k] = super::choose!(top.lt(aligned), halved, [aligned, k]);
        (aligned, k)
    }

    /// Whether this is ±0. A vector unit that always flushes does not take a subnormal for it.
    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.eq(Self::of(0.0))
    }

    /// The lesser of this, which is not negative, and a positive limit. NaN stays NaN.
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        limit.min(self)
    }

    /// Negative if a lane is [`below`](Self::below) the limit.
    #[inline(always)]
    fn sign_if_below(self, limit: Self) -> i32 {
        -i32::from(self.below(limit).any())
    }

    /// [`load`](Self::load), into an integer register where that is a different instruction.
    #[inline(always)]
    fn load_bits(from: &[Self::Scalar]) -> Self {
        Self::load(from)
    }

    /// `self` times its [`polynomial`](Self::polynomial).
    #[inline(always)]
    fn times_polynomial(self, coefficients: &[Self::Scalar]) -> Self {
        self * self.polynomial(coefficients)
    }

    /// The lesser in the order of [`below`](Self::below).
    #[inline(always)]
    fn min_by_bits(self, other: Self) -> Self {
        Self::select(other.below(self), other, self)
    }

    /// The least lane in that order.
    #[inline(always)]
    fn least_by_bits(self) -> Self::Scalar {
        self.reduce(Float::min)
    }

    /// Something at least `floor`, a positive number, unless this is negative: then something negative.
    #[inline(always)]
    fn raised(self, floor: Self) -> Self {
        Self::select(self.below(Self::of(0.0)), self, floor)
    }

    /// A constant in every lane.
    #[inline(always)]
    fn of(constant: f64) -> Self {
        Self::splat(Self::Scalar::of(constant))
    }

    /// A constant that differs by precision, in every lane.
    #[inline(always)]
    fn by_precision(single: f32, double: f64) -> Self {
        Self::splat(Self::Scalar::by_precision(single, double))
    }

    /// 2 to a power that differs by precision, in every lane.
    #[inline(always)]
    fn power_of_two<const SINGLE: i32, const DOUBLE: i64>() -> Self {
        Self::by_precision(
            const { f32::from_bits(((SINGLE + 127) << 23) as u32) },
            const { f64::from_bits(((DOUBLE + 1023) << 52) as u64) },
        )
    }

    /// `self / divisor` to three ulps, for a divisor from 2⁻¹²⁰ to 2¹²⁶ (in `f64`, likewise near the
    /// ends of the range).
    #[inline(always)]
    fn quotient(self, divisor: Self) -> Self {
        self / divisor
    }

    /// Two quotients. A microcontroller is slow to divide, so there they share one
    /// division: they are then not finite if the divisors' product underflows, and 0 if it overflows.
    #[inline(always)]
    fn quotients(dividends: [Self; 2], [a, b]: [Self; 2]) -> [Self; 2] {
        if WIDE {
            return [dividends[0].quotient(a), dividends[1].quotient(b)];
        }
        // LLVM vectorises this order better. Helium makes 0 of a product that would lose digits.
        if !Self::SCALARS && cfg!(target_os = "none") {
            return [
                (dividends[0] * b).quotient(a * b),
                (dividends[1] * a).quotient(a * b),
            ];
        }
        let reciprocal = Self::of(1.0) / (a * b);
        let reciprocals = [reciprocal * b, reciprocal * a];
        [dividends[0] * reciprocals[0], dividends[1] * reciprocals[1]]
    }

    /// Whether either is [`below`](Self::below) the limit, given that neither is NaN.
    #[inline(always)]
    fn either_below(self, other: Self, limit: Self) -> Self::Mask {
        if !Self::SCALARS && Self::BRANCHES {
            return self.min(other).below(limit);
        }
        self.below(limit).or(other.below(limit))
    }

    /// Whether this is finite and not negative.
    #[inline(always)]
    fn is_weight(self) -> Self::Mask {
        let finite = self.le(Self::splat(Self::Scalar::MAX));
        Self::of(0.0).le(self).and(finite)
    }

    /// Whether this is finite and above 0.
    #[inline(always)]
    fn is_positive(self) -> Self::Mask {
        let finite = self.le(Self::splat(Self::Scalar::MAX));
        Self::of(0.0).lt(self).and(finite)
    }

    /// The polynomial with these 13 or fewer coefficients, from the highest power down. `self` must be within
    /// ±½, and the partial sums within ±4. The result is good to an ulp of 1.
    #[inline(always)]
    fn polynomial(self, coefficients: &[Self::Scalar]) -> Self {
        horner(self, coefficients)
    }

    /// Combines the lanes pairwise.
    #[inline(always)]
    fn reduce(self, combine: impl Fn(Self::Scalar, Self::Scalar) -> Self::Scalar) -> Self::Scalar {
        let mut lanes = [Self::Scalar::ZERO; MAX_WIDTH];
        self.store(&mut lanes);
        for half in [8, 4, 2, 1] {
            for i in 0..if half < Self::WIDTH { half } else { 0 } {
                lanes[i] = combine(lanes[i], lanes[i + half]);
            }
        }
        lanes[0]
    }

    /// The sum of the lanes; of a [`Single`](super::Single), its value.
    #[inline(always)]
    fn total(self) -> Self::Scalar {
        if Self::WIDTH > 1 {
            return self.reduce(Add::add);
        }
        let mut lane = [Self::Scalar::ZERO];
        self.store(&mut lane);
        lane[0]
    }

    /// Holds in the first `count` lanes.
    #[inline(always)]
    fn first(count: usize) -> Self::Mask {
        let index: [_; MAX_WIDTH] = core::array::from_fn(Self::Scalar::from_count);
        Self::load(&index).lt(Self::splat(Self::Scalar::from_count(count % MAX_WIDTH)))
    }
}

/// [`Lanes::polynomial`] in the lanes' own arithmetic.
///
/// Horner's rule is one chain of dependent steps, which a vector unit waits for. So there the high
/// powers of a long polynomial are taken in pairs, as a polynomial in x².
#[inline(always)]
pub fn horner<L: Lanes>(x: L, coefficients: &[L::Scalar]) -> L {
    let coefficient = |i: usize| coefficients.get(i).copied().unwrap_or_default();
    let paired = match coefficients.len() {
        length @ 7.. if L::WIDTH > 1 && WIDE => (length - 2) & !1,
        _ => 0,
    };
    let mut value = L::splat(coefficient(0));
    written_out!(i < coefficients.len(), [1 2 3 4 5 6 7 8 9 10 11 12], {
        let next = L::splat(coefficient(i));
        if i == 1 || i >= paired {
            value = value.mul_add(x, next);
        } else if i % 2 == 1 {
            value = value.mul_add(x * x, L::splat(coefficient(i - 1)).mul_add(x, next));
        }
    });
    value
}

/// The polynomial that is left when the `count` lowest powers are taken off and divided out.
pub const fn without_lowest<T>(coefficients: &[T], count: usize) -> &[T] {
    coefficients.split_at(coefficients.len() - count).0
}
