//! The C functions that score slices.

use duplicate::duplicate_item;

use super::pointer::{answer, check, input, output, status};
use super::status::bregman_status;
use crate::Result;
use crate::divergence::{LogSoftmax, Softmax, f16};

/// KL(p : q) in nats, between the observation `p` and the reference `q`, each of `n` weights
/// (probabilities or counts) and each divided by its total. Infinite where only q is 0.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_kl_f32] [f32]; [bregman_kl_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::kl(input(p, n)?, input(q, n)?)) }
}

/// KL(softmax(x) : softmax(y)) in nats, from `n` logits a side. -INFINITY masks a class, and one
/// +INFINITY makes it certain.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_kl_logits_f32] [f32]; [bregman_kl_logits_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    x: *const Real,
    y: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::kl_logits(input(x, n)?, input(y, n)?)) }
}

/// The sum of p ln(p/q) - p + q over `n` weights a side, which are not normalised.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_extended_kl_f32] [f32]; [bregman_extended_kl_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::extended_kl(input(p, n)?, input(q, n)?)) }
}

/// The sum of p/q - ln(p/q) - 1 between the observed power spectrum `p` and the reference `q`, of
/// `n` bins each. A bin that is 0 on both sides adds 0; on one side, infinity.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_itakura_saito_f32] [f32]; [bregman_itakura_saito_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::itakura_saito(input(p, n)?, input(q, n)?)) }
}

/// The Jensen-Shannon divergence (not its square root) of `n` weights a side, each divided by its
/// total: symmetric, and from 0 to ln 2.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_jensen_shannon_f32] [f32]; [bregman_jensen_shannon_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::jensen_shannon(input(p, n)?, input(q, n)?)) }
}

/// KL both ways, added, of `n` weights a side.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_jeffreys_f32] [f32]; [bregman_jeffreys_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::jeffreys(input(p, n)?, input(q, n)?)) }
}

/// The COSH distance: Itakura-Saito both ways, averaged, of `n` powers a side.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_cosh_f32] [f32]; [bregman_cosh_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::cosh(input(p, n)?, input(q, n)?)) }
}

/// Itakura-Saito of `n` powers a side, at the gain on `q` that makes it least.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_gain_invariant_itakura_saito_f32] [f32]; [bregman_gain_invariant_itakura_saito_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Real,
    q: *const Real,
    n: usize,
    out: *mut Real,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer(out, || {
            crate::gain_invariant_itakura_saito(input(p, n)?, input(q, n)?)
        })
    }
}

/// The entropy in nats of the `n` weights `p`, divided by their total.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_entropy_f32] [f32]; [bregman_entropy_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: *const Real, n: usize, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::entropy(input(p, n)?)) }
}

/// The logarithm of the sum of exp(x) over `n` logits. All -INFINITY gives -INFINITY, and any
/// +INFINITY gives +INFINITY.
/// Any buffers may overlap.
#[duplicate_item(name Real; [bregman_logsumexp_f32] [f32]; [bregman_logsumexp_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(x: *const Real, n: usize, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::logsumexp(input(x, n)?)) }
}

/// KL(p : q) in nats between two coins, from probabilities of 0 to 1.
#[duplicate_item(name Real; [bregman_bernoulli_kl_f32] [f32]; [bregman_bernoulli_kl_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: Real, q: Real, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::bernoulli_kl(p, q)) }
}

/// KL in nats between two coins, from their log-odds `x` and `y`, which may be infinite.
#[duplicate_item(name Real; [bregman_bernoulli_kl_logits_f32] [f32]; [bregman_bernoulli_kl_logits_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(x: Real, y: Real, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || crate::bernoulli_kl_logits(x, y)) }
}

/// Writes the probabilities of `n` logits to the `n` elements of `out`. -INFINITY masks a class,
/// and one +INFINITY makes it certain. The buffers may overlap.
#[duplicate_item(name Real; [bregman_softmax_f32] [f32]; [bregman_softmax_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(logits: *const Real, n: usize, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { normalise(logits, n, out, Softmax::new, Softmax::normalise) }
}

/// Writes the log-probabilities of `n` logits to the `n` elements of `out`, also where the
/// probabilities underflow. The buffers may overlap.
#[duplicate_item(name Real; [bregman_log_softmax_f32] [f32]; [bregman_log_softmax_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(logits: *const Real, n: usize, out: *mut Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { normalise(logits, n, out, LogSoftmax::new, LogSoftmax::normalise) }
}

/// Adds `count` to each of the `n` weights, in place, so that no bin is empty.
#[duplicate_item(name Real; [bregman_add_pseudo_count_f32] [f32]; [bregman_add_pseudo_count_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(weights: *mut Real, n: usize, count: Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { status(|| crate::add_pseudo_count(output(weights, n)?, count)) }
}

/// Raises each of the `n` powers that is below `noise_floor` to it, in place.
#[duplicate_item(name Real; [bregman_apply_noise_floor_f32] [f32]; [bregman_apply_noise_floor_f64] [f64])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(powers: *mut Real, n: usize, noise_floor: Real) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { status(|| crate::apply_noise_floor(output(powers, n)?, noise_floor)) }
}

/// The bits of an IEEE 754 binary16: cast a pointer to `_Float16`, `__fp16` or `float16_t`. Each is
/// widened exactly as it is loaded, and the score is computed in float. Any buffers may overlap.
pub type bregman_f16 = u16;

/// `bregman_kl_f32` of half-precision weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_kl_f16(
    p: *const bregman_f16,
    q: *const bregman_f16,
    n: usize,
    out: *mut f32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || f16::kl(input(p, n)?, input(q, n)?)) }
}

/// `bregman_jensen_shannon_f32` of half-precision weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_jensen_shannon_f16(
    p: *const bregman_f16,
    q: *const bregman_f16,
    n: usize,
    out: *mut f32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || f16::jensen_shannon(input(p, n)?, input(q, n)?)) }
}

/// `bregman_entropy_f32` of half-precision weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_entropy_f16(
    p: *const bregman_f16,
    n: usize,
    out: *mut f32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || f16::entropy(input(p, n)?)) }
}

/// `bregman_logsumexp_f32` of half-precision logits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_logsumexp_f16(
    x: *const bregman_f16,
    n: usize,
    out: *mut f32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || f16::logsumexp(input(x, n)?)) }
}

/// `bregman_kl_logits_f32` of half-precision logits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_kl_logits_f16(
    x: *const bregman_f16,
    y: *const bregman_f16,
    n: usize,
    out: *mut f32,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { answer(out, || f16::kl_logits(input(x, n)?, input(y, n)?)) }
}

/// Reads all of `logits`, moves them to `out`, and only then makes a slice of `out`.
#[inline(always)]
unsafe fn normalise<T, N>(
    logits: *const T,
    n: usize,
    out: *mut T,
    survey: impl Fn(&[T]) -> Result<N>,
    apply: impl Fn(N, &mut [T]),
) -> bregman_status {
    // SAFETY: the module's rule; both pointers are checked before the copy.
    status(|| unsafe {
        check(out, n)?;
        let normaliser = survey(input(logits, n)?)?;
        logits.copy_to(out, n);
        apply(normaliser, output(out, n)?);
        Ok(())
    })
}
