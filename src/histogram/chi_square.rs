//! The tails of χ² with k degrees of freedom, as the incomplete gamma functions of a = k/2 and x = χ²/2.

use core::f64::consts::{FRAC_2_SQRT_PI, TAU};

use crate::math::{Exp, Float, Map, exp_remainder, keep_shape, ln_1p, ln_ratio};

/// The chance that χ² is at least `statistic`, which is not negative, for `degrees` ≥ 1.
pub fn survival<T: Float>(degrees: usize, statistic: T) -> T {
    // Outside these, the chance rounds to 1 or to 0.
    let x = (T::of(0.5) * statistic).max(T::EPSILON * T::EPSILON * T::of(0.01));
    let tail = Gamma::new(degrees).tail(x.min(T::of(1e9)));
    let chance = Exp.at(tail.exponent) * tail.factor;
    if tail.upper { chance } else { T::ONE - chance }
}

/// The χ² that is exceeded with a chance strictly between 0 and 1, for `degrees` ≥ 1.
///
/// The logarithm of either tail is concave in ln x, so Newton's method on it closes in from one side.
pub fn upper_quantile<T: Float>(degrees: usize, chance: T) -> T {
    let (gamma, upper) = (Gamma::<T>::new(degrees), chance <= T::of(0.5));
    let wanted = ln_ratio(if upper { chance } else { T::ONE - chance }, T::ONE);
    // Each start is past the root: Laurent and Massart's bound, and the mean, which is past the median.
    let mut x = match upper {
        true => gamma.shape + (T::of(-2.0) * gamma.shape * wanted).sqrt() - wanted,
        false => gamma.shape,
    };
    for _ in 0..64 {
        let mut tail = gamma.tail(x);
        if tail.upper != upper {
            let scale = Exp.at(tail.exponent);
            (tail.exponent, tail.factor) = (T::ZERO, T::ONE - scale * tail.factor);
            tail.density *= scale;
        }
        let excess = tail.exponent + ln_ratio(tail.factor, T::ONE) - wanted;
        let step = excess * tail.factor / tail.density;
        x *= Exp.at(if upper { step } else { -step });
        // The next step would be under √a·step².
        if step * step * gamma.shape.sqrt() <= T::EPSILON {
            break;
        }
    }
    x + x
}

/// The gamma distribution of shape a.
#[derive(Clone, Copy)]
struct Gamma<T> {
    shape: T,
    /// aᵃe⁻ᵃ/Γ(a + 1) is `peak` times the exponential of this.
    peak_exponent: T,
    peak: T,
}

/// The lesser tail, or nearly: e^`exponent` · `factor`.
struct Tail<T> {
    upper: bool,
    exponent: T,
    factor: T,
    /// x times the density, over e^`exponent`.
    density: T,
}

impl<T: Float> Gamma<T> {
    fn new(degrees: usize) -> Self {
        let shape = T::of(0.5) * T::from_count(degrees);
        // From here the terms that Stirling's series leaves out are under an ulp.
        if shape >= T::by_precision(2.5, 16.0) {
            let r = T::ONE / shape;
            let mut series = T::of(1.0 / 1188.0) * (r * r) - T::of(1.0 / 1680.0);
            series = series * (r * r) + T::of(1.0 / 1260.0);
            series = series * (r * r) - T::of(1.0 / 360.0);
            series = series * (r * r) + T::of(1.0 / 12.0);
            return Self {
                shape,
                peak_exponent: -r * series,
                peak: (r * T::of(1.0 / TAU)).sqrt(),
            };
        }
        // Γ(3/2) = √π/2, and Γ(j + 1) = jΓ(j).
        let (mut power, mut factorial) = match degrees % 2 {
            0 => (T::ONE, T::ONE),
            _ => (shape.sqrt() * T::of(FRAC_2_SQRT_PI), T::ONE),
        };
        let mut j = shape;
        for _ in 0..degrees / 2 {
            (power, factorial, j) = (power * shape, factorial * j, j - T::ONE);
            keep_shape();
        }
        Self {
            shape,
            peak_exponent: -shape,
            peak: power / factorial,
        }
    }

    /// For a positive x up to 1e9.
    fn tail(self, x: T) -> Tail<T> {
        let (a, upper) = (self.shape, x >= self.shape + T::ONE);
        // xᵃe⁻ˣ is aᵃe⁻ᵃ over the exponential of this, which is taken so as not to cancel.
        let fall = match (x - a).abs() < T::of(0.5) * a {
            true => a * exp_remainder(ln_1p((x - a) / a)),
            false => (x - a) - a * ln_ratio(x, a),
        };
        let ratio = if upper {
            a * fraction(a, x)
        } else {
            series(a, x)
        };
        Tail {
            upper,
            exponent: self.peak_exponent - fall,
            factor: self.peak * ratio,
            density: self.peak * a,
        }
    }
}

/// Either expansion needs up to √(72a) terms.
const MOST_TERMS: usize = 1 << 15;

/// Σ xᵏ/((a + 1)⋯(a + k)), for x < a + 1.
fn series<T: Float>(a: T, x: T) -> T {
    let (mut sum, mut term, mut k) = (T::ONE, T::ONE, T::ZERO);
    for _ in 0..MOST_TERMS {
        k += T::ONE;
        term *= x / (a + k);
        sum += term;
        if term <= sum * T::EPSILON * T::of(0.5) {
            break;
        }
    }
    sum
}

/// Legendre's continued fraction 1/(x + 1 − a + 1(a − 1)/(x + 3 − a + 2(a − 2)/(x + 5 − a + ⋯))), for
/// x ≥ a + 1, as the sum of the differences of its convergents.
fn fraction<T: Float>(a: T, x: T) -> T {
    let (mut denominator, mut k) = ((x - a) + T::ONE, T::ZERO);
    let mut quotient = T::ONE / denominator;
    let (mut sum, mut term) = (quotient, quotient);
    for _ in 0..MOST_TERMS {
        (k, denominator) = (k + T::ONE, denominator + T::of(2.0));
        let carried = k * (a - k) * quotient;
        quotient = T::ONE / (denominator + carried);
        term *= -carried * quotient;
        sum += term;
        if term.abs() <= sum * T::EPSILON * T::of(0.5) {
            break;
        }
    }
    sum
}
