//! Scores over slices.
//!
//! A score first makes an [`attempt`] that serves ordinary input, and then takes a way that
//! serves all. A bad element is refused by a screen or makes some sum non-finite, and only then is the
//! input searched for the cause.

mod attempt;
mod bernoulli;
mod bins;
mod cosh;
mod entropy;
mod extended_kl;
pub mod f16;
mod gain_invariant;
mod itakura_saito;
mod jeffreys;
mod jensen_shannon;
mod kl;
mod kl_apart;
mod kl_logits;
mod kl_term;
mod log_softmax;
mod logsumexp;
mod powers;
mod ratio_product;
mod scale;
mod smoothing;
mod soft;
mod softmax;
pub(crate) mod with_last;

pub(crate) use attempt::{Attempt, is_moderate};
pub use bernoulli::{bernoulli_kl, bernoulli_kl_logits};
pub(crate) use bins::{Bins, check_weights};
pub use cosh::cosh;
pub use entropy::entropy;
pub use extended_kl::extended_kl;
pub use gain_invariant::gain_invariant_itakura_saito;
pub(crate) use itakura_saito::Terms as ItakuraSaitoTerms;
pub use itakura_saito::itakura_saito;
pub(crate) use itakura_saito::term as itakura_saito_term;
pub use jeffreys::jeffreys;
pub use jensen_shannon::jensen_shannon;
pub use kl::kl;
pub use kl_logits::kl_logits;
pub(crate) use kl_term::Term;
#[cfg(feature = "capi")]
pub(crate) use log_softmax::LogSoftmax;
pub use log_softmax::log_softmax;
pub use logsumexp::logsumexp;
pub(crate) use scale::{Matched, Totals};
pub use smoothing::{add_pseudo_count, apply_noise_floor};
pub(crate) use softmax::Softmax;
pub use softmax::softmax;
