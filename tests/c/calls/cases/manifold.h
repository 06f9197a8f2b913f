/* Arguments on a manifold, for the generators' and the geometry's cases. */
#ifndef MANIFOLD_H
#define MANIFOLD_H

#include <float.h>
#include <math.h>

#include "../arguments.h"

#define NOT_FINITE {NAN, BREGMAN_ERROR_NOT_A_NUMBER}, {INFINITY, ANY_ERROR}, {-INFINITY, ANY_ERROR}

static const Domain FINITE = {-DBL_MAX, DBL_MAX, -3, 3, {NOT_FINITE}};
static const Domain POSITIVE = {
    DBL_TRUE_MIN, DBL_MAX, 0.1, 4, {NOT_FINITE, {0, ANY_ERROR}, {-1, ANY_ERROR}}};

static inline const Domain *theta_domain(bregman_manifold manifold)
{
    return manifold == BREGMAN_MANIFOLD_MULTINOULLI ? &FINITE : &POSITIVE;
}

/* In a case of manifold m and dimension n. */
#define MANIFOLD constant(m, 3)
#define THETA reals(theta_domain(m), n)
#define VECTOR reals(&FINITE, n)
#define WORKSPACE_FOR(count) \
    workspace(BREGMAN_WORKSPACE_LENGTH(n, count)), capacity(BREGMAN_WORKSPACE_LENGTH(n, count))
#define WORKSPACE WORKSPACE_FOR(0)

/* A case with any manifold m, a dimension n up to `most`, and a small count k. */
#define ON_MANIFOLD(name, most, ...)                                     \
    CASE(name)                                                           \
    {                                                                    \
        bregman_manifold m = (bregman_manifold)choose(0, 2);             \
        size_t n = choose(1, choose(0, 1) ? 4 : most), k = choose(1, 3); \
        (void)m, (void)n, (void)k;                                       \
        return CALL(name, __VA_ARGS__);                                  \
    }

#endif
