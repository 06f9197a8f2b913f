//! Inputs modelled on public bug reports of other libraries, with values from mpmath. They check
//! the oracle too.

use oracle::{Precision, Score};
use serde_json::Value;

use crate::{assert_contract, call};

#[test]
fn hard_inputs() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("hard_inputs.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let score = Score::named(&text(&case["function"])).unwrap();
        let precision = if case["dtype"] == "f32" {
            Precision::Single
        } else {
            Precision::Double
        };
        let number = |x| {
            precision.pick(
                text(x).parse::<f32>().unwrap().into(),
                text(x).parse().unwrap(),
            )
        };
        let [p, q] = ["p", "q"]
            .map(|side| Vec::from_iter(case[side].as_array().unwrap().iter().map(number)));

        let Ok(expected) = text(&case["expected"]).parse::<f64>() else {
            assert!(call(score, &p, &q, precision).is_err(), "{case}");
            continue;
        };
        let exact = oracle::to_f64(score.exact(&p, &q));
        assert!(
            exact == expected || (exact / expected - 1.0).abs() < 3e-16,
            "{exact:e} on {case}"
        );
        assert_contract(score, &p, &q, precision);
    }
}
