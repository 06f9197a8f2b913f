//! One float as a register.

use crate::math::register::Register;

macro_rules! scalar {
    ($t:ident, $signed:ty) => {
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
                fn mul(self, other: $t) -> $t { self * other }
                fn div(self, other: $t) -> $t { self / other }
                fn abs(self) -> $t { $t::abs(self) }
                fn max(self, other: $t) -> $t { if self > other { self } else { other } }
                fn min(self, other: $t) -> $t { if self < other { self } else { other } }
                fn lt(self, other: $t) -> bool { self < other }
                fn le(self, other: $t) -> bool { self <= other }
                fn eq(self, other: $t) -> bool { self == other }
                fn select(mask: bool, yes: $t, no: $t) -> $t { if mask { yes } else { no } }

                // Positive floats are ordered as their bits are, and integers compare faster.
                fn below(self, limit: $t) -> bool {
                    (self.to_bits() as $signed) < limit.to_bits() as $signed
                }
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

scalar!(f32, i32);
scalar!(f64, i64);
