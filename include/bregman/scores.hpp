// Part of bregman.hpp: scores on floats.

#define BREGMAN_PAIRWISE(name) \
    BREGMAN_BOTH(name, (In<T, N> p, In<T, N> q, Score<T> *out), p.data(), q.data(), BREGMAN_N, out)
BREGMAN_PAIRWISE(kl)
BREGMAN_PAIRWISE(kl_logits)
BREGMAN_PAIRWISE(extended_kl)
BREGMAN_PAIRWISE(itakura_saito)
BREGMAN_PAIRWISE(jensen_shannon)
BREGMAN_PAIRWISE(jeffreys)
BREGMAN_PAIRWISE(cosh)
BREGMAN_PAIRWISE(gain_invariant_itakura_saito)

BREGMAN_BOTH(entropy, (In<T, N> p, Score<T> *out), p.data(), BREGMAN_N, out)
BREGMAN_BOTH(logsumexp, (In<T, N> logits, T *out), logits.data(), BREGMAN_N, out)
BREGMAN_BOTH(softmax, (In<T, N> logits, Out<T, N> out), logits.data(), BREGMAN_N, out.data())
BREGMAN_BOTH(log_softmax, (In<T, N> logits, Out<T, N> out), logits.data(), BREGMAN_N, out.data())
BREGMAN_BOTH(add_pseudo_count, (Out<T, N> weights, Real<T> count), weights.data(), BREGMAN_N, count)
BREGMAN_BOTH(apply_noise_floor, (Out<T, N> powers, Real<T> level), powers.data(), BREGMAN_N, level)
BREGMAN_REALS(bernoulli_kl)
BREGMAN_REALS(bernoulli_kl_logits)

/// Half precision has names of its own, since its bits have the type that counts have.
namespace f16 {
#define BREGMAN_HALVES(name, parameters, ...) \
    BREGMAN_FOR(name, f16) template <size_t N> Status name parameters { return name(__VA_ARGS__); }
#define BREGMAN_TWO_HALVES(name)                                                   \
    BREGMAN_HALVES(name, (In<bregman_f16, N> p, In<bregman_f16, N> q, float *out), \
                   p.data(), q.data(), BREGMAN_N, out)
BREGMAN_TWO_HALVES(kl)
BREGMAN_TWO_HALVES(kl_logits)
BREGMAN_TWO_HALVES(jensen_shannon)
BREGMAN_HALVES(entropy, (In<bregman_f16, N> p, float *out), p.data(), BREGMAN_N, out)
BREGMAN_HALVES(logsumexp, (In<bregman_f16, N> logits, float *out), logits.data(), BREGMAN_N, out)
} // namespace f16

#undef BREGMAN_HALVES
#undef BREGMAN_TWO_HALVES
#undef BREGMAN_PAIRWISE
