/* The scores over slices. */
#include "../trial.h"

#define PAIRWISE(name, domain)                                                         \
    CASE(name)                                                                         \
    {                                                                                  \
        size_t n = bins();                                                             \
        return CALL(name, reals(domain, n), reals(domain, n), length(n), out_score()); \
    }
PAIRWISE(kl, &WEIGHT)
PAIRWISE(kl_logits, &LOGIT)
PAIRWISE(extended_kl, &WEIGHT)
PAIRWISE(itakura_saito, &WEIGHT)
PAIRWISE(jensen_shannon, &WEIGHT)
PAIRWISE(jeffreys, &WEIGHT)
PAIRWISE(cosh, &WEIGHT)
PAIRWISE(gain_invariant_itakura_saito, &WEIGHT)

CASE(bernoulli_kl)
{
    return CALL(bernoulli_kl, real(&PROBABILITY), real(&PROBABILITY), out_score());
}
CASE(bernoulli_kl_logits)
{
    return CALL(bernoulli_kl_logits, real(&LOGIT), real(&LOGIT), out_score());
}

/* A function of one vector of n, with the arguments that follow its length. */
#define UNARY(name, vector, domain, last)                      \
    CASE(name)                                                 \
    {                                                          \
        size_t n = bins();                                     \
        return CALL(name, vector(domain, n), length(n), last); \
    }
UNARY(entropy, reals, &WEIGHT, out_score())
UNARY(logsumexp, reals, &LOGIT, out(&LOGIT, 1))
UNARY(softmax, reals, &LOGIT, out(&PROBABILITY, n))
UNARY(log_softmax, reals, &LOGIT, out(&LOGIT, n))
UNARY(add_pseudo_count, updated, &WEIGHT, real(&WEIGHT))
UNARY(apply_noise_floor, updated, &WEIGHT, real(&WEIGHT))

/* Positive numbers in half precision, unless one is spoiled. A logit may also be negative. */
static void *halves(const Domain *domain, size_t n)
{
    bregman_f16 *data = allocate(INPUT, NULL, n * sizeof *data);
    for (size_t i = 0; i < n; i++) {
        data[i] = (bregman_f16)(choose(0, 0x7b) << 8 | choose(1, 0xff));
        if (domain == &LOGIT && choose(0, 1)) data[i] |= 0x8000;
        if (spoil(BREGMAN_ERROR_NOT_A_NUMBER)) data[i] = 0x7e00;
        if (domain == &WEIGHT && spoil(BREGMAN_ERROR_NEGATIVE)) data[i] = 0x8001;
        if (domain == &WEIGHT && spoil(BREGMAN_ERROR_INFINITE)) data[i] = 0x7c00;
    }
    return again(data);
}

#define ON_HALVES(name, ...)                                                           \
    CASE(name##_on_halves)                                                             \
    {                                                                                  \
        size_t n = bins();                                                             \
        return bregman_##name##_f16(__VA_ARGS__, length(n), out_bytes(sizeof(float))); \
    }
ON_HALVES(kl, halves(&WEIGHT, n), halves(&WEIGHT, n))
ON_HALVES(jensen_shannon, halves(&WEIGHT, n), halves(&WEIGHT, n))
ON_HALVES(kl_logits, halves(&LOGIT, n), halves(&LOGIT, n))
ON_HALVES(entropy, halves(&WEIGHT, n))
ON_HALVES(logsumexp, halves(&LOGIT, n))
