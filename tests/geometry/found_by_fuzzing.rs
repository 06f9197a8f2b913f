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
