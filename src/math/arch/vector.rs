//! Turns a table of intrinsics into a register.
//!
//! The intrinsics are sound to call because their types are reached only through the `dispatch`
//! that has checked for their instruction set, and because loads and stores check their length.

/// Implements `Mask`, from an expression for each method.
macro_rules! mask {
    ($mask:ty, |$a:ident, $b:ident| and: $and:expr, or: $or:expr, not: $not:expr, any: $any:expr $(,)?) => {
        #[allow(
            unused_unsafe,
            clippy::undocumented_unsafe_blocks,
            reason = "see the top of this file"
        )]
        impl $crate::math::Mask for $mask {
            inlined! {
                fn and(self, $b: Self) -> Self { let $a = self; unsafe { $and } }
                fn or(self, $b: Self) -> Self { let $a = self; unsafe { $or } }
                fn not(self) -> Self { let $a = self; unsafe { $not } }
                fn any(self) -> bool { let $a = self; unsafe { $any } }
            }
        }
    };
}

/// Implements `Register`, from an intrinsic or an expression for each method.
macro_rules! register {
    ($register:ty: [$t:ty; $width:literal], $mask:ty,
     splat: $splat:path, load: $load:path, store: $store:path,
     add: $add:path, sub: $sub:path, mul: $mul:path, div: $div:path, sqrt: $sqrt:path,
     max: $max:path, min: $min:path, lt: $lt:path, le: $le:path, eq: $eq:path,
     to_bits: $to_bits:path, from_bits: $from_bits:path,
     and_bits: $and:path, add_bits: $add_bits:path, sub_bits: $sub_bits:path, shift_up: $shift_up:path,
     |$a:ident, $b:ident, $c:ident|
     select: $select:expr, fused: $fused:expr, exponent_to_float: $exponent:expr,
     $(fn $method:ident $parameters:tt -> $output:ty $body:block)*) => {
        #[allow(unused_unsafe, unused_variables)]
        #[allow(clippy::undocumented_unsafe_blocks, reason = "see the top of this file")]
        impl $crate::math::register::Register for $register {
            type Scalar = $t;
            type Array = [$t; $width];
            type Mask = $mask;
            const WIDTH: usize = $width;

            inlined! {
                fn arrays(from: &[$t]) -> &[Self::Array] { from.as_chunks().0 }
                fn splat(x: $t) -> Self { unsafe { $splat(x) } }
                fn load(from: &[$t]) -> Self {
                    if from.len() < $width { Self::splat(0.0) } else { unsafe { $load(from.as_ptr()) } }
                }
                fn store(self, to: &mut [$t]) {
                    if to.len() >= $width { unsafe { $store(to.as_mut_ptr(), self) } }
                }
                fn add(self, other: Self) -> Self { unsafe { $add(self, other) } }
                fn sub(self, other: Self) -> Self { unsafe { $sub(self, other) } }
                fn mul(self, other: Self) -> Self { unsafe { $mul(self, other) } }
                fn div(self, other: Self) -> Self { unsafe { $div(self, other) } }
                fn sqrt(self) -> Self { unsafe { $sqrt(self) } }
                fn max(self, other: Self) -> Self { unsafe { $max(self, other) } }
                fn min(self, other: Self) -> Self { unsafe { $min(self, other) } }
                fn lt(self, other: Self) -> $mask { unsafe { $lt(self, other) } }
                fn le(self, other: Self) -> $mask { unsafe { $le(self, other) } }
                fn eq(self, other: Self) -> $mask { unsafe { $eq(self, other) } }
                fn select($a: $mask, $b: Self, $c: Self) -> Self { unsafe { $select } }
                fn fused(self, $b: Self, $c: Self) -> Option<Self> { let $a = self; unsafe { $fused } }
                fn and_bits(self, other: Self) -> Self {
                    unsafe { $from_bits($and($to_bits(self), $to_bits(other))) }
                }
                fn add_bits(self, other: Self) -> Self {
                    unsafe { $from_bits($add_bits($to_bits(self), $to_bits(other))) }
                }
                fn sub_bits(self, other: Self) -> Self {
                    unsafe { $from_bits($sub_bits($to_bits(self), $to_bits(other))) }
                }
                fn bits_to_exponent(self) -> Self { unsafe { $from_bits($shift_up($to_bits(self))) } }
                $(fn $method $parameters -> $output { unsafe { $body } })*
                fn exponent_to_float(self) -> (Self, f64) { unsafe { let $a = $to_bits(self); $exponent } }
            }
        }
    };
}

pub(super) use {mask, register};
