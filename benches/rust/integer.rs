//! The integer scores, through Rust. The rows are those of `benches/c/integer.c`.

use std::hint::black_box;

use bregman::integer::{self, Fixed};

use crate::{SIDE, measure, numbers};

pub fn run() {
    for n in [65, 12, 4099] {
        integers(n);
    }
}

fn integers(n: usize) {
    let powers = Vec::from_iter(
        std::iter::repeat_with(numbers())
            .take(2 * n)
            .map(|x| x >> 8 | 1),
    );
    let counts = Vec::from_iter(powers.iter().map(|x| (x >> 8 | 1) as u16));
    let logits = Vec::from_iter(counts.iter().map(|x| ((x >> 8) ^ 128) as i8));
    let scale = Fixed::from_ratio(1, 16);
    let time = |function, score: &dyn Fn() -> bregman::Result<Fixed>| {
        measure(function, "independent", n, SIDE, || {
            black_box(score)().unwrap()
        });
    };
    time("kl_u16", &|| integer::kl(&counts[..n], &counts[n..]));
    time("entropy_u16", &|| integer::entropy(&counts[..n]));
    time("kl_logits_i8", &|| {
        integer::kl_logits(&logits[..n], scale, &logits[n..], scale)
    });
    time("itakura_saito_u32", &|| {
        integer::itakura_saito(&powers[..n], &powers[n..])
    });
}
