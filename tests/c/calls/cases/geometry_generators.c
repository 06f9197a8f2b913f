/* Coordinates, potentials and their derivatives. */
#include "manifold.h"

/* Typical multinoulli coordinates add up to less than 1. */
static const Domain ETA_DOMAINS[] = {
    {DBL_TRUE_MIN, 1, 0.001, 0.025, {NOT_FINITE, {-0.5, ANY_ERROR}, {2, ANY_ERROR}}},
    {-DBL_MAX, -DBL_TRUE_MIN, -4, -0.1, {NOT_FINITE, {0, ANY_ERROR}, {1, ANY_ERROR}}},
    {-DBL_MAX, DBL_MAX, -3, 3, {NOT_FINITE}},
};
#define ETA reals(&ETA_DOMAINS[m], n)

#define ON(name, ...) ON_MANIFOLD(name, 36, __VA_ARGS__)

ON(theta_to_eta, MANIFOLD, THETA, length(n), out(&FINITE, n))
ON(eta_to_theta, MANIFOLD, ETA, length(n), out(theta_domain(m), n))
ON(check_theta, MANIFOLD, THETA, length(n))
ON(check_eta, MANIFOLD, ETA, length(n))
ON(potential, MANIFOLD, THETA, length(n), out(&LOGIT, 1))
ON(dual_potential, MANIFOLD, ETA, length(n), out(&LOGIT, 1))
ON(divergence, MANIFOLD, THETA, THETA, length(n), out_score())
ON(dual_divergence, MANIFOLD, ETA, ETA, length(n), out_score())
ON(metric, MANIFOLD, THETA, VECTOR, length(n), out(&FINITE, n), WORKSPACE)
ON(dual_metric, MANIFOLD, ETA, VECTOR, length(n), out(&FINITE, n), WORKSPACE)
ON(hessian, MANIFOLD, THETA, length(n), out(&FINITE, n *n), WORKSPACE)
ON(dual_hessian, MANIFOLD, ETA, length(n), out(&FINITE, n *n), WORKSPACE)

ON(probabilities_to_theta, reals(&POSITIVE, n + 1), length(n), out(&FINITE, n))
ON(probabilities_to_eta, reals(&POSITIVE, n + 1), length(n), out(&PROBABILITY, n))
ON(theta_to_probabilities, VECTOR, length(n), out(&PROBABILITY, n + 1))
ON(theta_to_log_probabilities, VECTOR, length(n), out(&LOGIT, n + 1))
ON(eta_to_probabilities, reals(&ETA_DOMAINS[MULTINOULLI], n), length(n),
   out(&PROBABILITY, n + 1))
