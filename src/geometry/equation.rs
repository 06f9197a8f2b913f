//! One linear equation, and the row operations on it.

use super::equations::{Residual, Row, residual_of_values};
use crate::generator::Vector;
use crate::{Coordinates, Float};

/// normal·x = offset, or equally normal·step = shortfall for a step from one point.
pub struct Equation<Q: Coordinates> {
    pub normal: Q,
    pub shortfall: Q::Real,
    pub offset: Q::Real,
    /// How far rounding may have moved the offset, in the data and since.
    pub doubt: Q::Real,
    /// The entry with which it eliminates.
    pub pivot: usize,
}

impl<Q: Coordinates> Equation<Q> {
    /// An equation on a step alone.
    #[inline(always)]
    pub fn on_step(normal: Q, shortfall: Q::Real) -> Self {
        Self {
            normal,
            shortfall,
            offset: Float::ZERO,
            doubt: Float::ZERO,
            pivot: 0,
        }
    }

    /// A flat's equation, with its normal in `room`. The offset stands for a sum of terms that were
    /// each rounded twice, so it is in doubt by 2ε of itself.
    #[inline(never)]
    pub fn new((normal, offset): Row<Q::Real>, room: Q) -> Self {
        Self {
            offset,
            doubt: offset.abs() * Q::Real::EPSILON * Float::of(2.0),
            ..Self::on_step(room.load(normal.iter().copied()), Float::ZERO)
        }
    }

    /// The residual of `x`.
    #[inline(never)]
    pub fn residual(&self, x: &Q::Dual) -> Residual<Q::Real> {
        use crate::generator::Entries;
        let last = self.normal.implied() * x.implied();
        let row = (self.normal.values(), self.offset - last);
        let Residual { shortfall, size } = residual_of_values(row, x.values());
        Residual {
            shortfall,
            size: size + last.abs(),
        }
    }

    /// Multiplies both sides by `t`.
    #[inline(never)]
    pub fn scale(&mut self, t: Q::Real) {
        self.normal.update(|x| x * t);
        self.shortfall *= t;
        self.offset *= t;
        self.doubt *= t.abs();
    }

    /// Divides both sides, exactly, by a power of two near `size`.
    pub fn shrink(&mut self, size: Q::Real) {
        let (one, epsilon) = (Q::Real::ONE, Q::Real::EPSILON);
        // Rump's unit in the first place. The bound keeps its product finite.
        let spread =
            (one / size).min(Q::Real::MAX * epsilon * Float::of(0.25)) * (one / epsilon + one);
        let power = spread - spread * (one - epsilon * Float::of(0.5));
        if size > Q::Real::ZERO && power > Q::Real::ZERO {
            self.scale(power);
        }
    }

    /// Adds `t` times another equation.
    #[inline(never)]
    pub fn add(&mut self, t: Q::Real, other: &Self) {
        self.normal.combine(&other.normal, |a, b| a + t * b);
        self.shortfall += t * other.shortfall;
        self.offset += t * other.offset;
        self.doubt += t.abs() * other.doubt + self.offset.abs() * Q::Real::EPSILON;
    }

    /// Makes the entry with the greatest product with `weights` the pivot, and gives that product.
    #[inline(never)]
    pub fn choose_pivot(&mut self, weights: &impl Coordinates<Real = Q::Real>) -> Q::Real {
        let mut most = (self.normal.implied() * weights.implied()).abs();
        self.pivot = usize::MAX;
        for (i, (&a, &w)) in self
            .normal
            .values()
            .iter()
            .zip(weights.values())
            .enumerate()
        {
            if (a * w).abs() > most {
                (self.pivot, most) = (i, (a * w).abs());
            }
            crate::math::keep_shape();
        }
        most
    }

    /// Takes away the multiple of `other` that leaves nothing at its pivot, and gives that multiple.
    ///
    /// Each entry is right to a few ulps of *itself*, however much cancels. So a shift of a feature
    /// costs no digit, and what is proportional leaves an exact 0.
    #[inline(never)]
    pub fn eliminate(&mut self, other: &Self) -> Q::Real {
        let entry = |x: &Q| x.values().get(other.pivot).copied().unwrap_or(x.implied());
        let (above, below) = (entry(&self.normal), entry(&other.normal));
        let high = above / below;
        if above != Q::Real::ZERO {
            let multiple = [high, less(above, [high, Float::ZERO], below) / below];
            self.normal
                .combine(&other.normal, |a, b| less(a, multiple, b));
            self.shortfall -= high * other.shortfall;
            self.offset = less(self.offset, multiple, other.offset);
            self.doubt += high.abs() * other.doubt + self.offset.abs() * Q::Real::EPSILON;
        }
        high
    }
}

/// a − (high + low)·b. Where it cancels, Dekker's halves give what the product's rounding lost.
#[inline(never)]
fn less<T: Float>(a: T, [high, low]: [T; 2], b: T) -> T {
    let product = high * b;
    let plain = a - product;
    if plain.abs() * T::of(4.0) >= a.abs() {
        return plain;
    }
    let halves = |x: T| {
        let spread = x * T::by_precision(4097.0, 134_217_729.0);
        let upper = spread - (spread - x);
        (upper, x - upper)
    };
    let ((m, n), (u, v)) = (halves(high), halves(b));
    let exact = plain - (m * u - product + m * v + n * u + n * v) - low * b;
    match exact.abs() {
        left if left <= a.abs() * T::EPSILON * T::EPSILON * T::of(4.0) => T::ZERO,
        left if left.is_finite() => exact,
        _ => plain,
    }
}

/// Arithmetic on a vector that stays where it is.
pub trait InPlace: Coordinates {
    /// Whether every entry equals that of `other`.
    #[inline(never)]
    fn same_as(&self, other: &Self) -> bool {
        let mut pairs = self.values().iter().zip(other.values());
        self.implied() == other.implied()
            && pairs.all(|(a, b)| {
                crate::math::keep_shape();
                a == b
            })
    }

    /// Replaces each entry x by f(x).
    #[inline(always)]
    fn update(&mut self, f: impl Fn(Self::Real) -> Self::Real) {
        for x in self.values_mut() {
            *x = f(*x);
            crate::math::keep_shape();
        }
        self.set_implied(f(self.implied()));
    }

    /// Replaces each entry x by f(x, y), where y is the same entry of `other`.
    #[inline(always)]
    fn combine(&mut self, other: &Self, f: impl Fn(Self::Real, Self::Real) -> Self::Real) {
        for (x, &y) in self.values_mut().iter_mut().zip(other.values()) {
            *x = f(*x, y);
            crate::math::keep_shape();
        }
        self.set_implied(f(self.implied(), other.implied()));
    }
}

impl<P: Coordinates> InPlace for P {}
