//! Inputs that the fuzzer found.

use bregman::geometry::*;
use bregman::*;

#[test]
fn results_that_leave_the_type() {
    let features = [
        3.991771852886248e171,
        7.825834166198738e-227,
        -2.5756663869484895e-87,
        7.311364039233944e198,
    ];
    // To 170 digits the two huge features have no share, and the two tiny ones are equal.
    let found = Multinoulli::<3>.maximum_entropy(&[features], &[0.9999999997671694]);
    let expected = [0.9999999997671694 / features[0], 0.5, 0.5, 0.0];
    approx::assert_relative_eq!(
        found.unwrap()[..],
        expected,
        epsilon = 1e-200,
        max_relative = 1e-9
    );

    let (g, from, to) = (
        Multinoulli,
        Theta::new([0.39, -0.34, -2.29]),
        Theta::new([1.21, 1.94, -2.18]),
    );
    let v = Tangent::new(&g, &from, &Theta::new([0.08, f64::MIN, 0.0])).unwrap();
    assert_eq!(
        v.dual().transport(&Dual(g), &g.theta_to_eta(&to).unwrap()),
        Err(Error::Unrepresentable)
    );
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
