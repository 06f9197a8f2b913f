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

#undef BREGMAN_PAIRWISE
