//! [`Float`](crate::Float)'s elementary functions in `f32`, from the tables.

use super::Soft;
use crate::math::Lanes;

pub fn exp(x: f32) -> f32 {
    of_number(x, Soft::exp)
}

pub fn exp_m1(x: f32) -> f32 {
    of_number(x, Soft::exp_m1)
}

pub fn ln(x: f32) -> f32 {
    of_positive(x, Soft::ZERO, Soft::ln)
}

pub fn ln_1p(x: f32) -> f32 {
    of_positive(x, Soft::ONE, Soft::ln_1p)
}

#[inline(always)]
fn of_number(x: f32, function: impl Fn(Soft) -> Soft) -> f32 {
    if x.is_nan() {
        return x;
    }
    function(Soft::splat(x)).total()
}

/// `logarithm` is that of `x` + `offset`.
#[inline(always)]
fn of_positive(x: f32, offset: Soft, logarithm: impl Fn(Soft) -> Soft) -> f32 {
    let (given, argument) = (Soft::splat(x), Soft::splat(x) + offset);
    match () {
        () if argument.mantissa() == 0 => f32::NEG_INFINITY,
        () if argument.lt(Soft::ZERO) => f32::NAN,
        () if given.exponent() > f32::MAX_EXP => x,
        () => logarithm(given).total(),
    }
}

#[test]
fn special_values_are_those_of_libm() {
    type Function = fn(f32) -> f32;
    let pairs: [[Function; 2]; 4] = [
        [exp, libm::expf],
        [exp_m1, libm::expm1f],
        [ln, libm::logf],
        [ln_1p, libm::log1pf],
    ];
    let magnitudes = [
        0.0,
        1e-45,
        1.0,
        2.0,
        100.0,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ];
    for [ours, theirs] in pairs {
        for x in magnitudes.into_iter().flat_map(|x| [x, -x]) {
            let (ours, theirs) = (ours(x), theirs(x));
            let near = theirs.is_finite() && ours.to_bits().abs_diff(theirs.to_bits()) <= 1;
            assert!(
                ours == theirs || near || ours.is_nan() && theirs.is_nan(),
                "{x}"
            );
        }
    }
}
