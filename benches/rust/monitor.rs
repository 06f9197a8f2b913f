//! The rows of `benches/c/monitor.c`, through Rust.

use std::array::from_fn;
use std::hint::black_box;

use bregman::scoring::Monitor;

use crate::{SIDE, measure};

pub fn run() {
    machine::<64>();
    machine::<257>();
}

fn machine<const N: usize>() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut frame = |speed: usize| -> [f32; N] {
        from_fn(|bin| {
            let tone = if (bin + 1) % (speed + 3) == 0 {
                1000.0
            } else {
                1.0
            };
            tone * (0.375 + rng.f32()) * (0.375 + rng.f32())
        })
    };
    let mut monitor = Monitor::new(0.0).unwrap();
    (0..256).for_each(|number| monitor.learn(&frame(number / 32)).unwrap());
    let (healthy, faulty) = (frame(0), frame(14));
    for (input, frame) in [("healthy", &healthy), ("faulty", &faulty)] {
        measure("monitor_update_f32", input, N, SIDE, || {
            monitor.update(black_box(frame)).unwrap()
        });
    }
    measure("monitor_learn_f32", "healthy", N, SIDE, || {
        monitor.learn(black_box(&healthy)).unwrap()
    });
}
