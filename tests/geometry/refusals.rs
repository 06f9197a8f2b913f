//! Errors name their cause.

use bregman::geometry::*;
use bregman::*;

#[test]
fn two_points() {
    let (g, p) = (ItakuraSaito, Theta::new([1.0_f32, 2.0]));
    for (q, error) in [
        ([1.0, 2.0], Error::CoincidentPoints),
        ([1.0, -2.0], Error::OutsideDomain),
        ([f32::NAN, 2.0], Error::NotANumber),
    ] {
        let q = Theta::new(q);
        let errors = [
            right_angle_flat(&g, &p, &q).err(),
            bisector(&g, &p, &q).err(),
            two_right_angles(&g, &p, &q).err(),
            three_right_angles(&g, &p, &q).err(),
            both_pythagoras(&g, &p, &q).err(),
            chernoff_point(&g, &p, &q).err(),
            Ball::new(&g, p, 1.0).unwrap().boundary(&g, &q).err(),
            Triangle::new(p, Theta::new([3.0, 3.0]), q).angles(&g).err(),
        ];
        assert_eq!(errors, [Some(error); 8]);
    }
}

#[test]
fn triangles_that_do_not_exist() {
    let (p, q) = (Theta::new([1.0_f32, 2.0]), Theta::new([0.1, 0.2]));
    assert_eq!(
        three_right_angles(&ItakuraSaito, &p, &q),
        Err(Error::NoSuchTriangle)
    );
    assert_eq!(
        three_right_angles(&ExtendedKl, &p, &q),
        Err(Error::NoSuchTriangle)
    );
    assert_eq!(
        two_right_angles(&ItakuraSaito, &p, &q),
        Err(Error::ParallelFlats)
    );
    assert_eq!(
        two_right_angles(&Trinoulli, &p, &Theta::new([-3.3, 2.0])),
        Err(Error::ParallelFlats)
    );
    assert_eq!(
        two_right_angles(&ItakuraSaito, &p, &Theta::new([2.0, 3.0])),
        Err(Error::NoSolution)
    );
    let far = Theta::new([1000.0_f32, -1000.0]);
    assert_eq!(
        right_angle_flat(&Trinoulli, &p, &far),
        Err(Error::Unrepresentable)
    );
}

#[test]
fn flats_that_do_not_meet() {
    let (g, y) = (ItakuraSaito, Theta::new([1.0_f32, 2.0]));
    let flat = |normal, offset| Flat::new(Eta::new(normal), offset).unwrap();
    assert_eq!(
        project(&g, &y, &[flat([1.0, 3.0], 1.0), flat([0.1, 0.3], 0.2)]),
        Err(Error::ParallelFlats)
    );
    assert_eq!(
        project(&g, &y, &[flat([1.0, 0.0], 0.0)]),
        Err(Error::Infeasible)
    );
    let outside = [flat([1.0, 1.0], 1.0), flat([1.0, -1.0], 2.0)];
    assert_eq!(
        Intersection::new(&g, &outside, &y).err(),
        Some(Error::Infeasible)
    );
    assert_eq!(
        Flat::<Theta<f32, 1>>::new(Eta::new([0.0]), 1.0),
        Err(Error::ZeroVector)
    );
}

#[test]
fn parameters() {
    let (g, p) = (ItakuraSaito, Theta::new([1.0_f32, 2.0]));
    assert_eq!(centroid(&g, &[p], &[0.0]), Err(Error::AllZero));
    assert_eq!(centroid(&g, &[p], &[-1.0]), Err(Error::Negative));
    assert_eq!(centroid(&g, &[p], &[]), Err(Error::LengthMismatch));
    assert_eq!(skew_jensen(&g, &p, &p, 1.5), Err(Error::AboveOne));
    assert_eq!(Ball::new(&g, p, -1.0), Err(Error::Negative));
    assert_eq!(bernoulli_upper_bound(1.5, 1.0), Err(Error::AboveOne));
    assert_eq!(bernoulli_lower_bound(0.5, f32::NAN), Err(Error::NotANumber));
    assert_eq!(
        Geodesic::new(&g, p, Theta::new([2.0, 2.0]))
            .unwrap()
            .point(&g, -1.0),
        Err(Error::OutsideDomain)
    );
}
