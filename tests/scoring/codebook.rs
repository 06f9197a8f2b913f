//! A codebook must answer exactly as brute force does.

use std::array::from_fn;

use bregman::scoring::{Codebook, Measure, nearest};
use bregman::{Error, Float, Match};
use fastrand::Rng;

use crate::{MEASURES, divergence};

/// Draws vectors around one centre, in a way that is itself drawn.
struct Family {
    rng: Rng,
    centre: Vec<f64>,
    /// The relative gap from the centre, down to a rounding error.
    gap: f64,
    /// The octaves over which a vector's own gain ranges.
    gains: f64,
    /// The chance of a bin that is empty in one vector alone.
    holes: f64,
}

impl Family {
    fn new<T: Float>(seed: u64, n: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (range, digits) = if size_of::<T>() == 4 {
            (150.0, 25.0)
        } else {
            (1075.0, 54.0)
        };
        let mut pick = |choices: &[f64]| choices[rng.usize(..choices.len())];
        let (spread, level) = (pick(&[1.0, 1.0, 20.0, range]), pick(&[0.0, 0.0, range]));
        let (gains, shared_holes) = (pick(&[0.0, 0.0, 1.0, range]), pick(&[0.0, 0.0, 0.3]));
        let (holes, closeness) = (pick(&[0.0, 0.0, 0.5 / n as f64, 0.3]), pick(&[0.0, digits]));
        let level = level * (2.0 * rng.f64() - 1.0);
        let mut bin = |_| match rng.f64() < shared_holes {
            true => 0.0,
            false => (level + spread * (2.0 * rng.f64() - 1.0))
                .exp2()
                .min(f64::MAX),
        };
        let centre = (0..n).map(&mut bin).collect();
        let gap = (-closeness * rng.f64()).exp2();
        Self {
            rng,
            centre,
            gap,
            gains,
            holes,
        }
    }

    fn draw<T: Float, const N: usize>(&mut self) -> [T; N] {
        let gain = (self.gains * (self.rng.f64() - 0.5)).exp2();
        let mut vector = from_fn(|i| {
            let bin = self.centre[i] * gain * (1.0 - self.gap * self.rng.f64());
            T::of(if self.rng.f64() < self.holes {
                -0.0
            } else {
                bin
            })
            .min(T::MAX)
        });
        if vector == [T::ZERO; N] {
            vector[0] = T::ONE;
        }
        vector
    }
}

fn agrees_with_brute_force<T: Float, const N: usize, const COUNT: usize>(families: u64) {
    for seed in 0..families {
        let mut family = Family::new::<T>(seed, N);
        let mut references: [[T; N]; COUNT] = from_fn(|_| family.draw());
        references[COUNT / 2] = references[COUNT - 1];
        let queries = [family.draw(), family.draw(), references[COUNT - 1]];
        for measure in MEASURES {
            let book = Codebook::new(measure, &references).unwrap();
            // More than a tile, and not a whole number of them.
            let batch = Vec::from_iter(queries.iter().cycle().take(8).copied());
            let mut matches = [Match::default(); 8];
            book.nearest_batch(&batch, &mut matches).unwrap();
            assert_eq!(matches[3..], matches[..5]);
            for (query, from_batch) in queries.iter().zip(matches) {
                let scores = from_fn(|i| divergence(measure, query, &references[i]));
                let mut sorted: [_; COUNT] = from_fn(|index| Match {
                    index,
                    divergence: scores[index],
                });
                sorted.sort_by(|a, b| a.divergence.partial_cmp(&b.divergence).unwrap());

                let case = format!("seed {seed}, {measure:?}, {N} bins");
                assert_eq!(book.nearest(query), Ok(sorted[0]), "{case}");
                assert_eq!(from_batch, sorted[0], "{case}");
                assert_eq!(
                    book.top_k::<3>(query).unwrap(),
                    sorted[..COUNT.min(3)],
                    "{case}"
                );
                assert_eq!(book.top_k::<200>(query).unwrap(), sorted, "{case}");
                assert_eq!(book.scores(query), Ok(scores), "{case}");
                assert_eq!(
                    nearest(measure, &references, query),
                    Ok(sorted[0]),
                    "{case}"
                );
            }
        }
    }
}

fn at_many_sizes<T: Float>() {
    agrees_with_brute_force::<T, 1, 5>(300);
    agrees_with_brute_force::<T, 2, 9>(1000);
    agrees_with_brute_force::<T, 3, 1>(30);
    agrees_with_brute_force::<T, 7, 17>(500);
    agrees_with_brute_force::<T, 32, 8>(300);
    agrees_with_brute_force::<T, 61, 23>(200);
    agrees_with_brute_force::<T, 5, 64>(100);
    agrees_with_brute_force::<T, 70, 131>(40);
    agrees_with_brute_force::<T, 4, 107>(100);
    agrees_with_brute_force::<T, 4099, 6>(20);
}

#[test]
fn f32_searches_agree_with_brute_force() {
    at_many_sizes::<f32>();
}

#[test]
fn f64_searches_agree_with_brute_force() {
    at_many_sizes::<f64>();
}

/// A ranking that took a step for each place would need billions of them here.
#[test]
fn a_long_ranking_is_sorted() {
    const COUNT: usize = 100_000;
    fn rank<const K: usize>(book: &Codebook<f32, 1, COUNT>) {
        let best = book.top_k::<K>(&[1.0]).unwrap();
        assert!(
            best.iter()
                .map(|found| found.index)
                .eq((COUNT - K..COUNT).rev())
        );
    }
    let search = || {
        let references = from_fn(|i| [(COUNT - i + 1) as f32]);
        let book = Codebook::new(Measure::ExtendedKl, references).unwrap();
        rank::<COUNT>(&book);
        rank::<{ COUNT / 2 }>(&book);
    };
    let roomy = std::thread::Builder::new().stack_size(64 << 20);
    roomy.spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_replaced_reference_is_found() {
    for measure in MEASURES {
        let mut book = Codebook::new(measure, [[1.0, 2.0], [2.0, 1.0], [1.0, 1.0]]).unwrap();
        book.replace(0, &[90.0, 1.0]).unwrap();
        assert_eq!(
            book.nearest(&[90.0, 1.0]),
            Ok(Match {
                index: 0,
                divergence: 0.0
            })
        );
        assert_eq!(book.nearest(&[1.0, 2.0]).unwrap().index, 2);
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let references = [[1.0; 9], [2.0; 9]];
    for measure in MEASURES {
        let mut book = Codebook::new(measure, references).unwrap();
        let before = format!("{book:?}");
        for (value, error) in [
            (f32::NAN, Error::NotANumber),
            (-1e-40, Error::Negative),
            (f32::INFINITY, Error::Infinite),
        ] {
            for position in 0..9 {
                let bad = from_fn(|i| if i == position { value } else { 1.0 });
                assert_eq!(book.nearest(&bad), Err(error));
                assert_eq!(book.replace(1, &bad), Err(error));
                let (mut batch, mut matches) = ([[2.0; 9]; 9], [Match::default(); 9]);
                batch[position] = bad;
                assert_eq!(book.nearest_batch(&batch, &mut matches), Err(error));
                assert_eq!(matches, [Match::default(); 9]);
                assert_eq!(Codebook::new(measure, [[1.0; 9], bad]).err(), Some(error));
            }
        }
        assert_eq!(
            book.nearest_batch(&references, &mut []),
            Err(Error::LengthMismatch)
        );
        assert_eq!(book.replace(2, &[1.0; 9]), Err(Error::IndexOutOfRange));
        assert_eq!(format!("{book:?}"), before);
    }
    assert_eq!(
        Codebook::new(Measure::Kl, [[0.0]]).err(),
        Some(Error::AllZero)
    );
    assert_eq!(nearest(Measure::Kl, &[], &[1.0]), Err(Error::Empty));
}
