/* The scores over slices. */
#include "../arguments.h"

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
