//! KL, Jeffreys and entropy of histograms.

use super::Fixed;
use super::kernel::{log2_wide, nats, normalised_kl};
use super::smoothing::Smoothing;
use super::sums::{Block, Score, Sums, score};
use crate::Result;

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
#[inline(always)]
pub fn kl<C: Count>(p: &[C], q: &[C]) -> Result<Fixed> {
    smoothed_kl(p, q, Fixed::ZERO)
}

/// [`kl`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`kl`], and a `pseudo_count` that is neither 0 nor from 2⁻¹⁶ to 2¹⁶.
#[inline(always)]
pub fn smoothed_kl<C: Count>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    score::<Kl, C>([p, q], pseudo_count)
}

/// The Jeffreys divergence Σ (p̂ − q̂) ln(p̂/q̂), which is [`kl`] both ways, added. Credit scoring and
/// model monitoring know it as the population stability index (PSI).
///
/// It is infinite if a bin is empty on one side only: see [`smoothed_jeffreys`].
///
/// # Errors
///
/// As [`kl`].
#[inline(always)]
pub fn jeffreys<C: Tally>(p: &[C], q: &[C]) -> Result<Fixed> {
    smoothed_jeffreys(p, q, Fixed::ZERO)
}

/// [`jeffreys`] after adding `pseudo_count` to every bin of both histograms.
///
/// # Errors
///
/// As [`smoothed_kl`].
#[inline(always)]
pub fn smoothed_jeffreys<C: Tally>(p: &[C], q: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    score::<Jeffreys, C>([p, q], pseudo_count)
}

/// −Σ p̂ ln p̂, where p̂ is the counts over their total.
///
/// # Errors
///
/// As [`kl`].
#[inline(always)]
pub fn entropy<C: Count>(p: &[C]) -> Result<Fixed> {
    smoothed_entropy(p, Fixed::ZERO)
}

/// [`entropy`] after adding `pseudo_count` to every bin.
///
/// # Errors
///
/// As [`smoothed_kl`].
#[inline(always)]
pub fn smoothed_entropy<C: Count>(p: &[C], pseudo_count: Fixed) -> Result<Fixed> {
    score::<Entropy, C>([p, p], pseudo_count)
}

struct Kl;
struct Jeffreys;
struct Entropy;

impl Score for Kl {
    #[inline(always)]
    fn step(smoothing: impl Smoothing, block: &mut Block, p: u32, q: u32) {
        let log = smoothing.log2(p) - smoothing.log2(q);
        block.p.add(p, log);
        block.q.add(q, 0);
        block.note(smoothing, log, q == 0, p);
    }

    #[inline(never)]
    fn of(sums: &mut Sums) -> Fixed {
        normalised_kl(sums.p.mean(), &sums.p.total, &sums.q.total)
    }
}

impl Score for Jeffreys {
    #[inline(always)]
    fn step(smoothing: impl Smoothing, block: &mut Block, p: u32, q: u32) {
        let log = smoothing.log2(p) - smoothing.log2(q);
        block.p.add(p, log);
        block.q.add(q, log);
        block.note(smoothing, log, p.min(q) == 0, p | q);
    }

    /// The totals cancel between the two means.
    #[inline(never)]
    fn of(sums: &mut Sums) -> Fixed {
        nats((sums.p.mean() - sums.q.mean()).max(0) as u64)
    }
}

impl Score for Entropy {
    const SIDES: usize = 1;

    #[inline(always)]
    fn step(smoothing: impl Smoothing, block: &mut Block, p: u32, _: u32) {
        let log = smoothing.log2(p);
        block.p.add(p, log);
        block.note(smoothing, log, false, 0);
    }

    /// The mean is rounded up, so that the entropy is rounded down.
    #[inline(never)]
    fn of(sums: &mut Sums) -> Fixed {
        let p = &mut sums.p;
        p.logs += p.total as i128 - 1;
        nats((i64::from(log2_wide(&p.total)) - p.mean()).max(0) as u64)
    }
}
