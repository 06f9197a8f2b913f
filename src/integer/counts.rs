//! KL, Jeffreys and entropy of histograms.

use super::Fixed;
use super::kernel::{ONE, log2_wide, mean, nats, normalised_kl};
use super::sums::{Side, Smoothing, Wanted, sums};
use crate::Result;

/// A histogram's element: `u8` or `u16`.
pub trait Count: Copy + Into<u16> {}
impl Count for u8 {}
impl Count for u16 {}

/// A histogram's element in the tests for drift: `u8`, `u16` or `u32`.
pub trait Tally: Copy + Into<u32> {}
impl Tally for u8 {}
impl Tally for u16 {}
impl Tally for u32 {}

/// Σ p̂ ln(p̂/q̂), where p̂ and q̂ are the counts over their totals.
///
/// # Errors
///
/// Empty, mismatched or overlong slices, and a histogram of zeros.
#[inline(never)]
pub fn kl<C: Count>(p: &[C], q: &[C]) -> Result<Fixed> {
    kl_with(Smoothing::NONE, p, q)
}

/// [`kl`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`kl`], and a `pseudo_count` that is neither 0 nor from 2⁻¹⁶ to 2¹⁶.
pub fn smoothed_kl<C: Count>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match Smoothing::new(pseudo_count)? {
        Some(smoothing) => kl_with(smoothing, p, q),
        None => kl(p, q),
    }
}

/// The Jeffreys divergence Σ (p̂ − q̂) ln(p̂/q̂), which is [`kl`] both ways, added. Credit scoring and
/// model monitoring know it as the population stability index (PSI).
///
/// It is infinite if a bin is empty on one side only: see [`smoothed_jeffreys`].
///
/// # Errors
///
/// As [`kl`].
#[inline(never)]
pub fn jeffreys<C: Tally>(p: &[C], q: &[C]) -> Result<Fixed> {
    jeffreys_with(Smoothing::NONE, p, q)
}

/// [`jeffreys`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`smoothed_kl`].
pub fn smoothed_jeffreys<C: Tally>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match Smoothing::new(pseudo_count)? {
        Some(smoothing) => jeffreys_with(smoothing, p, q),
        None => jeffreys(p, q),
    }
}

/// −Σ p̂ ln p̂, where p̂ is the counts over their total.
///
/// # Errors
///
/// As [`kl`].
#[inline(never)]
pub fn entropy<C: Count>(p: &[C]) -> Result<Fixed> {
    entropy_with(Smoothing::NONE, p)
}

/// [`entropy`] after adding `pseudo_count` to every bin.
///
/// # Errors
///
/// As [`smoothed_kl`].
pub fn smoothed_entropy<C: Count>(p: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match Smoothing::new(pseudo_count)? {
        Some(smoothing) => entropy_with(smoothing, p),
        None => entropy(p),
    }
}

#[inline(always)]
fn widened<C: Count>(count: C) -> u32 {
    count.into().into()
}

#[inline(always)]
fn kl_with<C: Count>(smoothing: Smoothing, p: &[C], q: &[C]) -> Result<Fixed> {
    let score = |[p, q]: [Side; 2]| normalised_kl(mean(p.logs, p.total), p.total, q.total);
    Ok(sums(Wanted::Kl, [p, q], widened, smoothing)?.map_or(Fixed::INFINITY, score))
}

/// The totals cancel between the two means.
#[inline(always)]
fn jeffreys_with<C: Tally>(smoothing: Smoothing, p: &[C], q: &[C]) -> Result<Fixed> {
    let score =
        |[p, q]: [Side; 2]| nats((mean(p.logs, p.total) - mean(q.logs, q.total)).max(0) as u64);
    Ok(sums(Wanted::Jeffreys, [p, q], C::into, smoothing)?.map_or(Fixed::INFINITY, score))
}

#[inline(always)]
fn entropy_with<C: Count>(smoothing: Smoothing, p: &[C]) -> Result<Fixed> {
    let unit = match smoothing {
        Smoothing::NONE => 0,
        _ => Fixed::FRACTION_BITS as i32 * ONE,
    };
    let score = |[p, _]: [Side; 2]| entropy_of(&p, unit);
    Ok(sums(Wanted::Entropy, [p, p], widened, smoothing)?.map_or(Fixed::INFINITY, score))
}

/// `unit` is log₂ of what a count of 1 adds to the total.
#[inline(never)]
fn entropy_of(p: &Side, unit: i32) -> Fixed {
    let log_total = i128::from(log2_wide(p.total) - unit);
    nats(mean(log_total * p.total as i128 - p.logs, p.total).max(0) as u64)
}
