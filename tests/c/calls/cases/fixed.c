/* The three small families. */
#include "manifold.h"

/* Typical multinoulli coordinates add up to less than 1. */
static const Domain SHARE = {
    DBL_TRUE_MIN, 1, 0.01, 0.45, {NOT_FINITE, {-0.5, ANY_ERROR}, {2, ANY_ERROR}}};
static const Domain NEGATIVE = {
    -DBL_MAX, -DBL_TRUE_MIN, -4, -0.1, {NOT_FINITE, {0, ANY_ERROR}, {1, ANY_ERROR}}};
static const Domain PARAMETER = {-DBL_MAX, DBL_MAX, 0, 1, {NOT_FINITE}};
static const Domain OFFSET = {-DBL_MAX, DBL_MAX, -0.4, 0.4, {NOT_FINITE}};

#define ETA reals(m == MULTINOULLI ? &SHARE : &NEGATIVE, n)
#define CONNECTION constant((uint32_t)choose(0, 1), 2)
#define EDGE CONNECTION, THETA, THETA
#define DUAL_EDGES constant((uint32_t)choose(0, 7), 8)
#define OUT_THETA out(theta_domain(m), n)
#define OUT_FLAT out(&FINITE, n), out(&FINITE, 1)
#define COUNT (spoil(BREGMAN_ERROR_TOO_MANY_CONSTRAINTS) ? 17 : length(k))

/* A family is its name, its manifold and its dimension. */
#define ON(family, name, ...) ON_(name, family##_NAME, family##_MANIFOLD, family##_SIZE, __VA_ARGS__)
#define ON_(name, prefix, ...) ON__(name, prefix, __VA_ARGS__)
#define ON__(name, prefix, manifold, size, ...)        \
    CASE(prefix##_##name)                              \
    {                                                  \
        size_t m = manifold, n = size, k = choose(1, 2); \
        (void)m, (void)k;                              \
        return CALL(prefix##_##name, __VA_ARGS__);     \
    }

#define COIN_NAME bernoulli
#define COIN_MANIFOLD MULTINOULLI
#define COIN_SIZE 1
#define THREE_NAME trinoulli
#define THREE_MANIFOLD MULTINOULLI
#define THREE_SIZE 2
#define BINS_NAME itakura_saito2
#define BINS_MANIFOLD ITAKURA_SAITO
#define BINS_SIZE 2

#define FAMILY(f)                                                                                  \
    ON(f, potential, THETA, out(&FINITE, 1))                                                       \
    ON(f, dual_potential, ETA, out(&FINITE, 1))                                                    \
    ON(f, divergence, THETA, THETA, out_score())                                                   \
    ON(f, dual_divergence, ETA, ETA, out_score())                                                  \
    ON(f, theta_to_eta, THETA, out(&FINITE, n))                                                    \
    ON(f, eta_to_theta, ETA, OUT_THETA)                                                            \
    ON(f, hessian, THETA, out(&FINITE, n *n))                                                      \
    ON(f, dual_hessian, ETA, out(&FINITE, n *n))                                                   \
    ON(f, right_angle_flat, THETA, THETA, OUT_FLAT)                                                \
    ON(f, right_angle_flat_along, EDGE, OUT_FLAT)                                                  \
    ON(f, bisector, EDGE, OUT_FLAT)                                                                \
    ON(f, geodesic_point, EDGE, real(&PARAMETER), OUT_THETA)                                       \
    ON(f, geodesic_tangent, EDGE, real(&PARAMETER), out(&FINITE, n))                               \
    ON(f, geodesic_range, EDGE, out(&LOGIT, 2))                                                    \
    ON(f, project, CONNECTION, THETA, reals(&FINITE, k *n), reals(&OFFSET, k), COUNT, OUT_THETA)   \
    ON(f, chernoff_point, EDGE, OUT_THETA, out(&PROBABILITY, 1))                                   \
    ON(f, chernoff_information, EDGE, out(&DIVERGENCE, 1))

#define CLASSES(f)                                                                                 \
    ON(f, probabilities_to_theta, reals(&POSITIVE, n + 1), out(&FINITE, n))                        \
    ON(f, probabilities_to_eta, reals(&POSITIVE, n + 1), out(&PROBABILITY, n))                     \
    ON(f, theta_to_probabilities, THETA, out(&PROBABILITY, n + 1))                                 \
    ON(f, theta_to_log_probabilities, THETA, out(&LOGIT, n + 1))                                   \
    ON(f, eta_to_probabilities, ETA, out(&PROBABILITY, n + 1))

#define TRIANGLES(f)                                                                               \
    ON(f, triangle_angles, THETA, THETA, THETA, DUAL_EDGES, out(&DIVERGENCE, 3))                   \
    ON(f, triangle_angle_excess, THETA, THETA, THETA, DUAL_EDGES, out(&FINITE, 1))                 \
    ON(f, two_right_angles, THETA, THETA, OUT_THETA)                                               \
    ON(f, two_right_angles_along, EDGE, OUT_THETA)                                                 \
    ON(f, both_pythagoras, THETA, THETA, OUT_THETA)

FAMILY(COIN)
CLASSES(COIN)
FAMILY(THREE)
CLASSES(THREE)
TRIANGLES(THREE)
ON(THREE, three_right_angles, THETA, THETA, OUT_THETA, OUT_THETA)
FAMILY(BINS)
TRIANGLES(BINS)
