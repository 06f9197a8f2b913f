//! The tests that need a Cargo feature. They stand apart so that the others compile only once.

#[cfg(feature = "micromath")]
mod approximate;

#[cfg(feature = "approx")]
#[test]
fn points_compare_approximately() {
    use bregman::{Eta, Theta};

    approx::assert_relative_eq!(Theta::new([0.1 + 0.2]), Theta::new([0.3]));
    approx::assert_ulps_ne!(Eta::new([0.1, 0.2]), Eta::new([0.1, 0.3]));
}

#[test]
#[cfg(feature = "capi")]
#[allow(unsafe_code, reason = "it calls a C function")]
fn a_dual_projection_across_thirty_decades() {
    use bregman::capi::*;

    let y = [1.5233562e24_f32, 4.6334878e23, 3.9630558e24, 3.8116262e24];
    let normals = [
        [-1.568496e-8_f32, 3.7739187e17, -1.5654326e-8, 3.7743795e17],
        [-1.5930038e-8, 3.7739187e17, -1.5696449e-8, 3.7725364e17],
    ];
    let (offsets, mut x, mut workspace) = ([-1.4084152e-10_f32, 3.389166e15], [1.0; 4], [0.0; 56]);
    // SAFETY: each buffer has the length that the call is given.
    let status = unsafe {
        bregman_project_f32(
            BREGMAN_MANIFOLD_EXTENDED_KL,
            BREGMAN_CONNECTION_DUAL,
            y.as_ptr(),
            normals.as_ptr().cast(),
            offsets.as_ptr(),
            2,
            4,
            x.as_mut_ptr(),
            workspace.as_mut_ptr(),
            workspace.len(),
        )
    };
    // The tiny entries count for nothing, so the flats' difference gives the last logarithm.
    let [[_, second, _, last], [.., other]] = normals;
    let fourth = offsets[1] / (other - last);
    let expected = [y[0].ln(), -fourth * last / second, y[2].ln(), fourth];
    assert_eq!(status, BREGMAN_OK);
    approx::assert_relative_eq!(x.map(f32::ln)[..], expected, max_relative = 1e-3);
}
