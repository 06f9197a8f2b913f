//! The `approximate` module against its own bound.

use bregman::Error;
use bregman::approximate::{LN_ERROR, entropy, itakura_saito, kl};
use fastrand::Rng;
use oracle::{Case, Kind, Precision, Score};

fn narrow(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&x| x as f32).collect()
}

#[test]
fn within_the_stated_bound() {
    let rng = &mut Rng::with_seed(8);
    let kinds = [Kind::Independent, Kind::Close, Kind::Zeros];
    for (n, kind) in (1..=65).flat_map(|n| kinds.map(|kind| (n, kind))) {
        let Case { p, q } = Case::new(Score::Kl, kind, n, Precision::Single, rng);
        let (a, b) = (&narrow(&p), &narrow(&q));
        for (score, result, logarithms) in [
            (Score::Kl, kl(a, b), 3.0),
            (Score::Entropy, entropy(a), 2.0),
            (Score::ItakuraSaito, itakura_saito(a, b), n as f64),
        ] {
            let (result, exact) = (
                f64::from(result.unwrap()),
                oracle::to_f64(score.exact(&p, &q)),
            );
            let bound =
                logarithms * f64::from(LN_ERROR) + n as f64 * f64::from(f32::EPSILON) * exact;
            let near = exact.is_finite() && (result - exact).abs() <= bound;
            assert!(
                result >= 0.0 && (near || result == exact),
                "{score:?}: {result} for {exact}"
            );
        }
    }
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(kl(&[1.0], &[]), Err(Error::LengthMismatch));
    assert_eq!(kl(&[1.0], &[0.0]), Err(Error::AllZero));
    assert_eq!(itakura_saito(&[1.0], &[f32::NAN]), Err(Error::NotANumber));
    assert_eq!(entropy(&[1e-30]), Err(Error::Unrepresentable));
}
