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

/* Only a matrix of one entry is valid whatever is drawn. */
CASE(mahalanobis_init)
{
    return CALL(mahalanobis_init, state(sizeof(bregman_generator)), reals(&POSITIVE, 1),
                length(1), storage(1), workspace(1), capacity(1));
}

#define CALLBACKS(T, f)                                                                           \
    static int32_t contains_##f(void *c, const T *x, size_t n) { return !c && x && n; }           \
    static T value_##f(void *c, const T *x, size_t n) { return (T)contains_##f(c, x, n); }        \
    static void gradient_##f(void *c, const T *x, size_t n, T *y) { *y = value_##f(c, x, n); }    \
    static void metric_##f(void *c, const T *x, const T *v, size_t n, T *y)                       \
    {                                                                                             \
        *y = *v * value_##f(c, x, n);                                                             \
    }                                                                                             \
    static bregman_callbacks_##f callbacks_##f = {                                                \
        {contains_##f, value_##f, gradient_##f, metric_##f},                                      \
        {contains_##f, value_##f, gradient_##f, metric_##f},                                      \
        NULL};
CALLBACKS(float, f32)
CALLBACKS(double, f64)

CASE(generator_init)
{
    void *callbacks = wide() ? (void *)&callbacks_f64 : (void *)&callbacks_f32;
    return CALL(generator_init, out_bytes(sizeof(bregman_generator)), again(callbacks),
                length(choose(1, 36)));
}
