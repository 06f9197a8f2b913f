//! Points and vectors as values.

use bregman::geometry::Tangent;
use bregman::*;

#[test]
fn coordinates_index_and_convert_as_arrays_do() {
    let mut theta = Theta::from([1.0_f32, 2.0, 3.0]);
    theta[0] = 4.0;
    assert_eq!((theta[0], &theta[1..]), (4.0, &[2.0, 3.0][..]));
    assert_eq!(theta.iter().sum::<f32>(), 9.0);
    assert_eq!(Theta::try_from(theta.as_ref()), Ok(theta));
    assert_eq!(
        Theta::<f32, 2>::try_from(&theta[..]),
        Err(Error::LengthMismatch)
    );
    let eta: Eta<f32, 2> = [0.25, 0.5].into();
    assert_eq!(
        (eta[1], eta.last(), Vec::from_iter(eta)),
        (0.5, 0.25, vec![0.25, 0.5])
    );
}

#[test]
fn points_that_differ_only_in_the_last_class_differ() {
    let [a, b] = [20.0_f32, 25.0].map(|x| Bernoulli.theta_to_eta(&Theta::new([x])).unwrap());
    assert!(a.to_array() == b.to_array() && a != b);
    assert_ne!(format!("{a:?}"), format!("{b:?}"));
    assert_eq!(Eta::with_last([1.0], a.last()), Ok(a));
    assert_eq!(Eta::with_last([0.5_f32], 0.25), Err(Error::OutsideDomain));
    // Elsewhere there is no such class.
    assert_eq!(
        ItakuraSaito.theta_to_eta(&Theta::new([2.0_f32])),
        Ok(Eta::new([-0.5]))
    );
}

#[test]
fn vectors_at_different_points_have_no_product() {
    let at = |x: f32| Tangent::new(&Bernoulli, &Theta::new([x]), &Theta::new([2.0])).unwrap();
    assert_eq!(at(0.0).inner_product(&at(0.0)), Ok(1.0));
    for (u, v) in [(at(0.0), at(1.0)), (at(20.0), at(25.0))] {
        assert_eq!(u.inner_product(&v), Err(Error::DifferentPoints));
        assert_eq!(u.dual().angle(&v.dual()), Err(Error::DifferentPoints));
        let moved = u.transport(&Bernoulli, v.point()).unwrap();
        assert_eq!(moved.inner_product(&v), v.inner_product(&v));
    }
}
