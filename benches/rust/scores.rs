//! The scores, through their slice functions.

use std::hint::black_box;

use bregman::{Float, Result};
use serde_json::Value;

use crate::measure;

type Call<T> = fn(&[T], &[T], &mut [T]) -> Result<T>;

fn function<T: Float>(name: &str) -> Call<T> {
    match name {
        "kl" => |p, q, _| bregman::kl(p, q),
        "kl_logits" => |p, q, _| bregman::kl_logits(p, q),
        "extended_kl" => |p, q, _| bregman::extended_kl(p, q),
        "itakura_saito" => |p, q, _| bregman::itakura_saito(p, q),
        "jensen_shannon" => |p, q, _| bregman::jensen_shannon(p, q),
        "jeffreys" => |p, q, _| bregman::jeffreys(p, q),
        "cosh" => |p, q, _| bregman::cosh(p, q),
        "gain_invariant_itakura_saito" => |p, q, _| bregman::gain_invariant_itakura_saito(p, q),
        "entropy" => |p, _, _| bregman::entropy(p),
        "logsumexp" => |p, _, _| bregman::logsumexp(p),
        "bernoulli_kl" => |p, q, _| bregman::bernoulli_kl(p[0], q[0]),
        "bernoulli_kl_logits" => |p, q, _| bregman::bernoulli_kl_logits(p[0], q[0]),
        "softmax" => |p, _, out| bregman::softmax(p, out).map(|()| out[0]),
        "log_softmax" => |p, _, out| bregman::log_softmax(p, out).map(|()| out[0]),
        "add_pseudo_count" => |_, _, out| bregman::add_pseudo_count(out, T::ONE).map(|()| out[0]),
        "apply_noise_floor" => {
            |_, _, out| bregman::apply_noise_floor(out, T::of(1e-3)).map(|()| out[0])
        }
        _ => panic!("no function is named {name}"),
    }
}

fn time<T: Float>(job: &Value, name: &str) {
    let number = |bits: &Value| T::of(f64::from_bits(bits.as_u64().unwrap()));
    let [p, q] =
        ["p", "q"].map(|side| Vec::from_iter(job[side].as_array().unwrap().iter().map(number)));
    let [label, input] = ["function", "input"].map(|key| job[key].as_str().unwrap());
    let (call, mut out) = (function::<T>(name), p.clone());
    measure(label, input, p.len(), "bregman, Rust", || {
        call(black_box(&p), black_box(&q), &mut out).unwrap()
    });
}

pub fn run() {
    let Some(path) = std::env::var_os("BENCH_JOBS") else {
        return eprintln!("Run `cargo xtask bench` to time the scores too, beside their peers.");
    };
    let jobs: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for job in &jobs {
        match job["function"].as_str().unwrap().rsplit_once('_').unwrap() {
            (name, "f32") => time::<f32>(job, name),
            (name, _) => time::<f64>(job, name),
        }
    }
}
