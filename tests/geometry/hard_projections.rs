//! Projections whose equations cancel, and the claims that a projection may make.

use approx::assert_relative_eq;
use bregman::geometry::*;
use bregman::*;

fn flats<const D: usize>(rows: &[([f32; D], f32)]) -> Vec<Flat<Theta<f32, D>>> {
    let flat = |&(normal, offset): &_| Flat::new(Eta::new(normal), offset).unwrap();
    rows.iter().map(flat).collect()
}

/// From a uniform table the answer is the product of the margins over the total.
#[test]
fn a_small_margin_that_follows_from_large_ones() {
    let mut margins = flats(&[
        ([1.0, 1.0, 0.0, 0.0], 300.0),
        ([0.0, 0.0, 1.0, 1.0], 700.0),
        ([1.0, 0.0, 1.0, 0.0], 999.0),
        ([0.0, 1.0, 0.0, 1.0], 1.0),
    ]);
    for _ in 0..4 {
        let table = project(&ExtendedKl, &Theta::new([1.0; 4]), &margins).unwrap();
        assert_relative_eq!(
            table.to_array()[..],
            [299.7, 0.3, 699.3, 0.7][..],
            max_relative = 1e-5
        );
        margins.rotate_left(1);
    }
}

/// The flats say x₂ = 2 and x₁ + x₃ = 3, and so distant a start favours neither.
#[test]
fn a_start_whose_metric_makes_the_flats_look_parallel() {
    let (y, flats) = (
        Theta::new([1e6, 1.0, 1e7]),
        flats(&[([3.0, 1.0, 3.0], 11.0), ([2.0, 1.0, 2.0], 8.0)]),
    );
    let x = project(&ItakuraSaito, &y, &flats).unwrap();
    assert_relative_eq!(x.to_array()[..], [1.5, 2.0, 1.5][..], max_relative = 1e-5);
    let line = Intersection::new(&ItakuraSaito, &flats, &y).unwrap();
    assert!(line.dimension() == 1 && flats.iter().all(|flat| flat.contains(line.point())));
}

#[test]
fn the_same_at_the_range_of_f64() {
    let flat = |normal, offset| Flat::new(Eta::new(normal), offset).unwrap();
    let flats = [flat([3.0_f64, 1.0, 3.0], 11.0), flat([2.0, 1.0, 2.0], 8.0)];
    let x = project(&ItakuraSaito, &Theta::new([1e26, 1e-26, 1e27]), &flats).unwrap();
    assert_relative_eq!(x.to_array()[..], [1.5, 2.0, 1.5][..], max_relative = 1e-12);
}

/// The line runs along (2, −4, 3), so the nearest point leaves that mean of the classes as it was.
#[test]
fn every_flat_meets_the_multinoulli() {
    let (g, y) = (Multinoulli::<3>, Theta::new([19.0, -12.0, -16.0]));
    let flats = flats(&[([-1.0, 1.0, 2.0], 3.0), ([1.0, 2.0, 2.0], 8.0)]);
    let x = project(&g, &y, &flats).unwrap();
    assert!(flats.iter().all(|flat| flat.contains(&x)));
    let mean = |theta| {
        let [a, b, c] = g.theta_to_eta(theta).unwrap().to_array();
        2.0 * a - 4.0 * b + 3.0 * c
    };
    assert_relative_eq!(mean(&x), mean(&y), max_relative = 1e-4);
}

/// The start already meets both to 1e-6 of their terms. The die's probabilities are from mpmath.
#[test]
fn an_offset_hides_no_residual() {
    let faces = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|face| face + 1e6);
    let die = |mean: f32| {
        let flats = flats(&[([1.0; 6], 1.0), (faces, 1e6 + mean)]);
        project(&ExtendedKl, &Theta::new([1.0 / 6.0; 6]), &flats)
    };
    assert_relative_eq!(
        die(4.5).unwrap().to_array()[5],
        0.347_494_07,
        max_relative = 1e-5
    );
    assert_eq!(die(7.5), Err(Error::Infeasible));
}

/// (1, 1e-9) meets these before they are rounded.
#[test]
fn flats_that_miss_the_domain_only_by_rounding() {
    for total in [1.0, 1.0 - f32::EPSILON / 2.0] {
        let flats = flats(&[([1.0, 1.0], total), ([1.0, 0.0], 1.0)]);
        let x = project(&ItakuraSaito, &Theta::new([2.0, 3.0]), &flats).unwrap();
        assert!(flats.iter().all(|flat| flat.contains(&x)));
    }
}

#[test]
fn any_number_of_flats_up_to_the_limit() {
    let (y, many) = (Theta::new([1.0, 1.0]), flats(&[([1.0, 1.0], 6.0); 257]));
    assert_eq!(project(&ItakuraSaito, &y, &[]), Ok(y));
    for count in [1, 3, 5, 17, 256] {
        let x = project(&ItakuraSaito, &y, &many[..count]).unwrap();
        assert_relative_eq!(x.to_array()[..], [3.0, 3.0][..], max_relative = 1e-5);
    }
    assert_eq!(
        project(&ItakuraSaito, &y, &many),
        Err(Error::TooManyConstraints)
    );
}
