//! Firmware that watches a machine's vibration. `cargo run --release` runs it under QEMU.

#![no_std]
#![no_main]

mod machine;

use bregman::scoring::{Monitor, Reading};
use cortex_m as _;
use defmt::{error, info, warn};
use defmt_semihosting as _;
use semihosting::process::exit;

use machine::{Machine, SAMPLE_RATE};

const BINS: usize = 64;
const AVERAGES: usize = 8;

#[cortex_m_rt::entry]
fn main() -> ! {
    defmt::unwrap!(run());
    exit(0)
}

fn run() -> bregman::Result<()> {
    let mut machine = Machine::new();
    let mut monitor = Monitor::<f32, BINS>::new(0.0)?;
    for _ in 0..500 {
        monitor.learn(&spectrum(&mut machine))?;
    }
    // A product would keep these bytes in flash, and load them after a reboot.
    let mut flash = [0; Monitor::<f32, BINS>::MODEL_LENGTH];
    let model = monitor.save(&mut flash)?;
    info!("learned: {}, in {} bytes", monitor.progress(), model.len());
    let mut monitor = Monitor::new(0.0)?;
    monitor.load(model)?;

    info!(
        "a broken frame is refused: {}",
        monitor.update(&[f32::NAN; BINS])
    );
    let mut was_alarmed = false;
    for frame in 0..1000 {
        machine.worn = (600..700).contains(&frame);
        let reading @ Reading { alarm, .. } = monitor.update(&spectrum(&mut machine))?;
        if alarm && !was_alarmed {
            let hertz = monitor.top_bins::<1>()?[0].index * SAMPLE_RATE / (2 * BINS);
            warn!("frame {}: alarm at {} Hz, {}", frame, hertz, reading);
        } else if was_alarmed && !alarm {
            info!("frame {}: healthy again", frame);
        }
        was_alarmed = alarm;
    }
    Ok(())
}

/// The mean power spectrum of the next few blocks, with an empty DC bin.
fn spectrum(machine: &mut Machine) -> [f32; BINS] {
    let mut powers = [0.0; BINS];
    for _ in 0..AVERAGES {
        let mut block = core::array::from_fn(|_| machine.sample());
        let bins = microfft::real::rfft_128(&mut block);
        for (power, bin) in powers.iter_mut().zip(bins).skip(1) {
            *power += bin.norm_sqr() / AVERAGES as f32;
        }
    }
    powers
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    error!("{}", info);
    exit(1)
}
