//! One float as a register.

use crate::math::register::Register;
#[cfg(bregman_soft_double)]
use crate::math::soft::double;

macro_rules! scalar {
    ($t:ident, $signed:ty, $($more:tt)*) => {
        impl Register for $t {
            type Scalar = $t;
            type Array = [$t; 1];
            type Mask = bool;
            const WIDTH: usize = 1;

            inlined! {
                fn arrays(from: &[$t]) -> &[Self::Array] { from.as_chunks().0 }
                fn splat(x: $t) -> $t { x }
                fn load(from: &[$t]) -> $t { from.first().copied().unwrap_or_default() }
                fn store(self, to: &mut [$t]) { if let [first, ..] = to { *first = self } }
                fn add(self, other: $t) -> $t { self + other }
                fn sub(self, other: $t) -> $t { self - other }
                $($more)*
                fn abs(self) -> $t { $t::abs(self) }
                fn sqrt(self) -> $t { crate::Float::sqrt(self) }
                // An RP2040's arithmetic takes NaN for an infinity, so no later step would show it.
                fn max(self, other: $t) -> $t {
                    if self > other || cfg!(bregman_soft_float) && self.is_nan() { self } else { other }
                }
                fn min(self, other: $t) -> $t { if self < other { self } else { other } }
                fn lt(self, other: $t) -> bool { self < other }
                fn le(self, other: $t) -> bool { self <= other }
                fn eq(self, other: $t) -> bool { self == other }
                fn select(mask: bool, yes: $t, no: $t) -> $t { if mask { yes } else { no } }

                // Positive floats are ordered as their bits are, and integers compare faster.
                fn below(self, limit: $t) -> bool {
                    (self.to_bits() as $signed) < limit.to_bits() as $signed
                }
                fn is_zero(self) -> bool { self.to_bits() << 1 == 0 }
                fn outside(self, low: $t, high: $t) -> bool {
                    self.sub_bits(low).to_bits() > high.sub_bits(low).to_bits()
                }

                fn and_bits(self, other: $t) -> $t { $t::from_bits(self.to_bits() & other.to_bits()) }
                fn add_bits(self, other: $t) -> $t {
                    $t::from_bits(self.to_bits().wrapping_add(other.to_bits()))
                }
                fn sub_bits(self, other: $t) -> $t {
                    $t::from_bits(self.to_bits().wrapping_sub(other.to_bits()))
                }
                fn bits_to_exponent(self) -> $t {
                    $t::from_bits(self.to_bits() << ($t::MANTISSA_DIGITS - 1))
                }
                fn exponent_to_float(self) -> ($t, f64) {
                    let low_bits = <$signed>::BITS - 32;
                    let unit = 1 << ($t::MANTISSA_DIGITS - 1 - low_bits);
                    ((self.to_bits() >> low_bits) as i32 as $t, 1.0 / f64::from(unit))
                }
            }
        }
    };
}

scalar! {
    f32, i32,
    fn mul(self, other: f32) -> f32 { self * other }
    fn div(self, other: f32) -> f32 { self / other }
    fn sign_if_below(self, limit: f32) -> i32 { (self.sub_bits(limit).to_bits() | self.to_bits()) as i32 }
    fn load_bits(from: &[f32]) -> f32 {
        // SAFETY: the pointer is from a reference. The compiler would merge a plain read with the
        // float's, and then move the value between the register files, which is slower.
        let bits = |x: &f32| unsafe { core::ptr::from_ref(x).cast::<u32>().read_volatile() };
        f32::from_bits(from.first().map_or(0, bits))
    }
}
#[cfg(not(bregman_soft_double))]
scalar! {
    f64, i64,
    fn mul(self, other: f64) -> f64 { self * other }
    fn div(self, other: f64) -> f64 { self / other }
}
#[cfg(bregman_soft_double)]
scalar! {
    f64, i64,
    fn mul(self, other: f64) -> f64 {
        if cfg!(bregman_narrow_multiplier) { double::multiply(self, other) } else { self * other }
    }
    fn div(self, other: f64) -> f64 { double::divide(self, other) }
    fn polynomial(self, terms: &[f64]) -> f64 { double::polynomial(self, terms) }
}
