//! KL, Jeffreys and entropy of histograms.

use super::Fixed;
use super::kernel::{log2_wide, mean, nats, normalised_kl};
use super::smoothing::{Plain, PseudoCount, Smoothing};
use super::sums::{Block, Sums};
use crate::Result;
use crate::error::check_lengths;

/// A histogram's element: `u8` or `u16`.
pub trait Count: Tally + Into<u16> {}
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
    kl_with(Plain, p, q)
}

/// [`kl`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`kl`], and a `pseudo_count` that is neither 0 nor from 2⁻¹⁶ to 2¹⁶.
pub fn smoothed_kl<C: Count>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match PseudoCount::new(pseudo_count)? {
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
    jeffreys_with(Plain, p, q)
}

/// [`jeffreys`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`smoothed_kl`].
pub fn smoothed_jeffreys<C: Tally>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match PseudoCount::new(pseudo_count)? {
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
    entropy_with(Plain, p)
}

/// [`entropy`] after adding `pseudo_count` to every bin.
///
/// # Errors
///
/// As [`smoothed_kl`].
pub fn smoothed_entropy<C: Count>(p: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    match PseudoCount::new(pseudo_count)? {
        Some(smoothing) => entropy_with(smoothing, p),
        None => entropy(p),
    }
}

#[inline(always)]
fn kl_with<C: Count>(smoothing: impl Smoothing, p: &[C], q: &[C]) -> Result<Fixed> {
    let step = move |block: &mut Block, p, q| {
        let log = smoothing.log2(p) - smoothing.log2(q);
        block.p.add(p, log);
        block.q.add(q, 0);
        match smoothing.pseudo_count() {
            Some(_) => block.logs += i64::from(log),
            None => block.note_gap(q == 0, p),
        }
    };
    score([p, q], smoothing, step, kl_of)
}

#[inline(always)]
fn jeffreys_with<C: Tally>(smoothing: impl Smoothing, p: &[C], q: &[C]) -> Result<Fixed> {
    let step = move |block: &mut Block, p, q| {
        let log = smoothing.log2(p) - smoothing.log2(q);
        block.p.add(p, log);
        block.q.add(q, log);
        match smoothing.pseudo_count() {
            Some(_) => block.logs += i64::from(log),
            None => block.note_gap(p.min(q) == 0, p | q),
        }
    };
    score([p, q], smoothing, step, jeffreys_of)
}

#[inline(always)]
fn entropy_with<C: Count>(smoothing: impl Smoothing, p: &[C]) -> Result<Fixed> {
    let step = move |block: &mut Block, p, _| {
        let log = smoothing.log2(p);
        block.p.add(p, log);
        if smoothing.pseudo_count().is_some() {
            block.logs += i64::from(log);
        }
    };
    score([p, p], smoothing, step, entropy_of)
}

#[inline(always)]
fn score<C: Tally>(
    [p, q]: [&[C]; 2],
    smoothing: impl Smoothing,
    step: impl Fn(&mut Block, u32, u32) + Copy,
    of: impl Fn(&mut Sums, u64) -> Result<Fixed>,
) -> Result<Fixed> {
    check_lengths(p, q)?;
    let mut sums = Sums::default();
    sums.gather([p, q], step);
    of(&mut sums, smoothing.pseudo_count().unwrap_or(0))
}

#[inline(never)]
fn kl_of(sums: &mut Sums, pseudo_count: u64) -> Result<Fixed> {
    if !sums.finish(pseudo_count, 2)? {
        return Ok(Fixed::INFINITY);
    }
    Ok(normalised_kl(sums.p.mean(), sums.p.total, sums.q.total))
}

/// The totals cancel between the two means.
#[inline(never)]
fn jeffreys_of(sums: &mut Sums, pseudo_count: u64) -> Result<Fixed> {
    if !sums.finish(pseudo_count, 2)? {
        return Ok(Fixed::INFINITY);
    }
    Ok(nats((sums.p.mean() - sums.q.mean()).max(0) as u64))
}

/// The mean is rounded up, so that the entropy is rounded down.
#[inline(never)]
fn entropy_of(sums: &mut Sums, pseudo_count: u64) -> Result<Fixed> {
    sums.finish(pseudo_count, 1)?;
    let mean_log = mean(sums.p.logs + sums.p.total as i128 - 1, sums.p.total);
    Ok(nats(
        (i64::from(log2_wide(sums.p.total)) - mean_log).max(0) as u64
    ))
}
