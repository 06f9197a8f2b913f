/* Distances, tests and fits on weights. */
#include <float.h>
#include <math.h>

#include "../arguments.h"

#define NOT_A_NUMBER {NAN, BREGMAN_ERROR_NOT_A_NUMBER}
#define NOT_FINITE NOT_A_NUMBER, {INFINITY, ANY_ERROR}, {-INFINITY, ANY_ERROR}

static const Domain FINITE = {-DBL_MAX, DBL_MAX, -3, 3, {NOT_FINITE}};
static const Domain LOWER = {-DBL_MAX, DBL_MAX, -3, 0.5, {NOT_A_NUMBER, {INFINITY, ANY_ERROR}}};
static const Domain UPPER = {-DBL_MAX, DBL_MAX, 0.5, 3, {NOT_A_NUMBER, {-INFINITY, ANY_ERROR}}};
static const Domain VARIANCE = {
    DBL_TRUE_MIN, DBL_MAX, 0.1, 4, {NOT_FINITE, {0, BREGMAN_ERROR_OUTSIDE_DOMAIN}}};
static const Domain NEGATIVE = {-DBL_MAX, -DBL_TRUE_MIN, -4, -0.1, {NOT_FINITE}};
/* Sums of a table that agree with each other. */
static const Domain UNIT = {0, DBL_MAX, 1, 1, {NOT_FINITE, {-1, BREGMAN_ERROR_NEGATIVE}}};

#define ON_TWO_SIDES(name, ...)                                                          \
    CASE(name)                                                                           \
    {                                                                                    \
        size_t n = bins();                                                               \
        return CALL(name, reals(&WEIGHT, n), reals(&WEIGHT, n), length(n), __VA_ARGS__); \
    }
ON_TWO_SIDES(histogram_bhattacharyya, out_score())
ON_TWO_SIDES(histogram_hellinger, out_score())
ON_TWO_SIDES(histogram_chernoff, out_score())
ON_TWO_SIDES(histogram_fisher_rao, out_score())
ON_TWO_SIDES(g_test, out(&DIVERGENCE, 1), out(&PROBABILITY, 1))
ON_TWO_SIDES(g_test_degrees, out_bytes(sizeof(size_t)))

CASE(g_test_threshold)
{
    size_t degrees = spoil(BREGMAN_ERROR_TOO_LONG) ? BREGMAN_MAX_LENGTH : choose(0, 200);
    return CALL(g_test_threshold, degrees, real(&PROBABILITY), out(&DIVERGENCE, 1));
}

/* A case of k constraints on n bins. */
#define FIT(name, ...)                              \
    CASE(name)                                      \
    {                                               \
        size_t k = choose(1, 3), n = choose(2, 20); \
        return CALL(name, __VA_ARGS__);             \
    }
#define ROOM(needed) workspace(needed), capacity(needed)
#define FIT_ROOM ROOM(BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(k, n))
FIT(closest_weights, reals(&WEIGHT, n), reals(&FINITE, k *n), reals(&FINITE, k), length(k),
    length(n), out(&WEIGHT, n), FIT_ROOM)
FIT(closest_weights_within, reals(&WEIGHT, n), reals(&FINITE, k *n), reals(&LOWER, k),
    reals(&UPPER, k), length(k), length(n), out(&WEIGHT, n), out(&LOGIT, k), FIT_ROOM)
FIT(maximum_entropy, reals(&FINITE, k *n), reals(&FINITE, k), length(k), length(n - 1),
    out(&PROBABILITY, n), ROOM(5 * n))

CASE(rake)
{
    size_t n = choose(1, 9);
    return CALL(rake, reals(&WEIGHT, n * n), reals(&UNIT, n), reals(&UNIT, n), length(n), length(n),
                out(&WEIGHT, n * n), ROOM(BREGMAN_RAKE_WORKSPACE_LENGTH(2 * n, n * n)));
}

CASE(rake_margins)
{
    size_t n = choose(1, 4), cells = n * n * n, sums = 2 * n * n;
    size_t shape[] = {n, length(n), n};
    uint32_t margins[] = {3, spoil(BREGMAN_ERROR_INDEX_OUT_OF_RANGE) ? 8 : 6};
    return CALL(rake_margins, reals(&WEIGHT, cells),
                spoil(BREGMAN_ERROR_NULL_POINTER) ? NULL : shape, length(3),
                spoil(BREGMAN_ERROR_NULL_POINTER) ? NULL : margins, length(2), reals(&UNIT, sums),
                out(&WEIGHT, cells), ROOM(BREGMAN_RAKE_WORKSPACE_LENGTH(sums, cells)));
}

CASE(normal_to_theta)
{
    size_t n = bins();
    return CALL(normal_to_theta, reals(&FINITE, n), reals(&VARIANCE, n), length(n),
                out(&FINITE, 2 * n));
}

CASE(theta_to_normal)
{
    size_t n = bins();
    return CALL(theta_to_normal, reals(&NEGATIVE, 2 * n), length(n), out(&FINITE, n),
                out(&VARIANCE, n));
}
