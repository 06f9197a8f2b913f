/*
 * No function outgrows BREGMAN_WORKSPACE_LENGTH, or its room on the stack, on any of its paths.
 *
 * A solver's path depends only on what its generator answers. So beside the built-in manifolds here
 * is one whose callbacks lie at random, which sends the solvers down the paths that real problems
 * seldom take. Every workspace is fresh from malloc, for Valgrind to see a read of what was not
 * written.
 *
 * Usage: geometry_workspace ROUNDS
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bregman.h"

#define MOST 18

static uint64_t seed = 1;

static unsigned below(unsigned n)
{
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(seed >> 33) % n;
}

static float signed_unit(void) { return (float)below(2001) / 1000 - 1; }

/* One answer in this many is a lie, or none if it is 0. */
static unsigned honesty;

static float told(float truth)
{
    static const float lies[] = {0, -1, 1.001f, 1e-30f, 1e30f, INFINITY, NAN};
    return honesty && !below(honesty) ? truth * lies[below(7)] : truth;
}

/* Itakura-Saito, whose two sides differ only in the sign of their domain. */
static int32_t all_have_sign(float sign, const float *x, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        if (!(x[i] * sign > 0)) return 0;
    }
    return told(1) > 0;
}

static int32_t positive(void *context, const float *x, size_t n)
{
    return (void)context, all_have_sign(1, x, n);
}

static int32_t negative(void *context, const float *x, size_t n)
{
    return (void)context, all_have_sign(-1, x, n);
}

static float value(void *context, const float *x, size_t n)
{
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum -= logf(fabsf(x[i])) + (x[i] < 0);
    return (void)context, told(sum);
}

static void gradient(void *context, const float *x, size_t n, float *out)
{
    (void)context;
    for (size_t i = 0; i < n; i++) out[i] = told(-1 / x[i]);
}

static void metric(void *context, const float *x, const float *v, size_t n, float *out)
{
    (void)context;
    for (size_t i = 0; i < n; i++) out[i] = told(v[i] / x[i] / x[i]);
}

static const bregman_callbacks_f32 callbacks = {
    {positive, value, gradient, metric}, {negative, value, gradient, metric}, NULL};

static long solved;

static void expect_room(const char *name, bregman_status status)
{
    solved += status == BREGMAN_OK;
    if (status != BREGMAN_ERROR_BUFFER_TOO_SMALL) return;
    fprintf(stderr, "bregman_%s_f32 ran out of room\n", name);
    exit(1);
}

#define CALL(name, ...) expect_room(#name, bregman_##name##_f32(m, __VA_ARGS__))
#define WITH_ROOM(count, name, ...)                              \
    do {                                                         \
        size_t length = BREGMAN_WORKSPACE_LENGTH(n, count);      \
        float *workspace = malloc(length * sizeof *workspace);   \
        CALL(name, __VA_ARGS__, workspace, length);              \
        free(workspace);                                         \
    } while (0)

/* Small integers make ties, parallel flats and tangent ones. */
static float coordinate(bregman_manifold m, float spread)
{
    float x = spread ? spread * signed_unit() : (float)below(3);
    if (m == BREGMAN_MANIFOLD_MULTINOULLI) return x;
    return m == BREGMAN_MANIFOLD_GAUSSIAN ? -expf(x) : expf(x);
}

static void call_all(bregman_manifold m, size_t n)
{
    float points[3 * MOST], normals[4 * MOST], offsets[4] = {0}, weights[3] = {1, 2, 3};
    float out[MOST * MOST], more[MOST], pair[3], spread = (float)(below(4) * below(12));
    const float *p = points, *q = p + n, *r = q + n, t = 2 * signed_unit();
    size_t k = 1 + below(4), dimension;
    bregman_connection c = below(2);
    int32_t inside;
    for (size_t i = 0; i < 3 * n; i++) points[i] = coordinate(m, spread);
    for (size_t i = 0; i < k * n; i++) {
        normals[i] = (float)below(4) - 1;
        offsets[i / n] += normals[i] * (below(16) ? r[i % n] : -1);
    }

    CALL(theta_to_eta, p, n, more);
    CALL(divergence, p, q, n, out);
    CALL(ball_contains, c, p, 1, q, n, &inside);
    CALL(right_angle_flat, p, q, n, out, pair);
    CALL(triangle_angles, p, q, r, n, below(8), pair);
    CALL(two_right_angles_along, c, p, q, n, out);
    CALL(both_pythagoras, p, q, n, out);
    if (n < 4 && !below(16)) CALL(three_right_angles, p, q, n, out, more);
    WITH_ROOM(0, metric, p, q, n, out);
    WITH_ROOM(0, hessian, p, n, out);
    WITH_ROOM(0, geodesic_point, c, p, q, n, t, out);
    WITH_ROOM(0, geodesic_tangent, c, p, q, n, t, out);
    WITH_ROOM(0, geodesic_range, c, p, q, n, out);
    WITH_ROOM(0, tangent_inner_product, p, q, r, n, out);
    WITH_ROOM(0, tangent_angle, p, q, r, n, out);
    WITH_ROOM(0, tangent_transport, c, p, q, r, n, out);
    WITH_ROOM(0, right_angle_flat_along, c, p, q, n, out, pair);
    WITH_ROOM(0, bisector, c, p, q, n, out, pair);
    WITH_ROOM(0, ball_boundary, c, p, expf(4 * t), q, n, out);
    WITH_ROOM(0, centroid, c, points, weights, 3, n, out);
    WITH_ROOM(0, skew_jensen, c, p, q, n, fabsf(t) / 2, out);
    WITH_ROOM(0, chernoff_point, c, p, q, n, out, pair);
    WITH_ROOM(0, fisher_rao, p, q, n, out);
    WITH_ROOM(k, project, c, p, normals, offsets, k, n, out);
    WITH_ROOM(k, intersection_point, c, p, normals, offsets, k, n, out, &dimension);
    WITH_ROOM(k, intersection_line, c, p, normals, offsets, k, n, out, more, pair);
}

int main(int argc, char **argv)
{
    long rounds = argc > 1 ? atol(argv[1]) : 1000;
    for (long round = 0; round < rounds; round++) {
        size_t n = below(8) ? 1 + below(4) : MOST - below(4);
        float q[MOST * MOST], factor[MOST * MOST], workspace[MOST * MOST];
        bregman_generator own, quadratic;
        const bregman_manifold others[] = {BREGMAN_MANIFOLD_MULTINOULLI,
                                           BREGMAN_MANIFOLD_ITAKURA_SAITO,
                                           BREGMAN_MANIFOLD_EXTENDED_KL, BREGMAN_MANIFOLD_GAUSSIAN,
                                           &quadratic};
        for (size_t i = 0; i < n * n; i++) q[i] = i / n == i % n ? 2 : 1;
        if (bregman_generator_init_f32(&own, &callbacks, n)) return 1;
        if (bregman_mahalanobis_init_f32(&quadratic, q, n, factor, workspace, n * n)) return 1;
        honesty = below(4) ? 4u << below(9) : 0;
        call_all(&own, n);
        call_all(others[below(5)], n);
    }
    printf("%ld calls succeeded, and none ran out of room\n", solved);
    return solved < rounds * 10;
}
