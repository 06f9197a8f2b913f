//! The angle of a point of the upper half plane, with one division.

use core::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::{Coefficients, Lanes};

/// tan(π/8).
const SECTOR: f64 = 0.414_213_562_373_095_03;

/// The angle from 0 to π of the point (`x`, `y`), within two ulps of its own size. `y` is not
/// negative, and |`x`| + `y` is normal.
///
/// The point is turned by a multiple of π/4 to within π/8 of the axis, where the series is short.
#[inline(always)]
pub fn angle<L: Lanes<Mask = bool>>(x: L, y: L) -> L {
    let (across, zero) = (x.abs(), L::of(-0.0));
    let (base, rise, run) = if across.lt(y * L::of(SECTOR)) {
        (L::of(FRAC_PI_2), zero - x, y)
    } else {
        let (ahead, flat) = (zero.lt(x), y.lt(across * L::of(SECTOR)));
        match (ahead, flat) {
            (true, true) => (zero, y, x),
            (false, true) => (L::of(PI), y, x),
            (true, false) => (L::of(FRAC_PI_4), y - x, y + x),
            (false, false) => (L::of(3.0 * FRAC_PI_4), y + x, x - y),
        }
    };
    let s = rise / run;
    s.mul_add((s * s).polynomial(L::Scalar::ATAN), base)
}

#[test]
fn every_direction_has_its_angle() {
    use super::Single;

    for step in 0..=20_000 {
        let turn = PI * (f64::from(step) / 20_000.0).powi(3);
        let (x, y) = (libm::cos(turn) as f32, libm::sin(turn).abs() as f32);
        let exact = libm::atan2(y.into(), x.into());
        let single = angle(Single::<f32>::splat(x), Lanes::splat(y)).total();
        let double = angle(Single::<f64>::splat(x.into()), Lanes::splat(y.into())).total();
        assert!((f64::from(single) - exact).abs() <= 2.0 * f64::from(f32::EPSILON) * exact);
        assert!((double - exact).abs() <= 3.0 * f64::EPSILON * exact);
    }
}
