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

/* The manifolds, by a case's number m. */
enum { MULTINOULLI, ITAKURA_SAITO, EXTENDED_KL };

static inline const Domain *theta_domain(size_t m) { return m == MULTINOULLI ? &FINITE : &POSITIVE; }

static inline bregman_manifold manifold(size_t m)
{
    static const bregman_manifold all[] = {
        BREGMAN_MANIFOLD_MULTINOULLI, BREGMAN_MANIFOLD_ITAKURA_SAITO, BREGMAN_MANIFOLD_EXTENDED_KL};
    static const bregman_generator zeroed;
    uint32_t number = constant((uint32_t)m, 3);
    if (number != m) return (bregman_manifold)(uintptr_t)(number % 32 + 1);
    if (spoil(BREGMAN_ERROR_NULL_POINTER)) return NULL;
    return spoil(BREGMAN_ERROR_NOT_INITIALISED) ? &zeroed : all[m];
}

/* In a case of manifold m and dimension n. */
#define MANIFOLD manifold(m)
#define THETA reals(theta_domain(m), n)
#define VECTOR reals(&FINITE, n)
#define WORKSPACE_FOR(count) \
    workspace(BREGMAN_WORKSPACE_LENGTH(n, count)), capacity(BREGMAN_WORKSPACE_LENGTH(n, count))
#define WORKSPACE WORKSPACE_FOR(0)

/* A case with any manifold m, a dimension n up to `most`, and a small count k. */
#define ON_MANIFOLD(name, most, ...)                                     \
    CASE(name)                                                           \
    {                                                                    \
        size_t m = choose(0, 2);                                         \
        size_t n = choose(1, choose(0, 1) ? 4 : most), k = choose(1, 3); \
        (void)m, (void)n, (void)k;                                       \
        return CALL(name, __VA_ARGS__);                                  \
    }

#endif
