/* The generators and the solvers. A divergence between the same points is their yardstick. */
#include <math.h>

#include "bench.h"

#define MOST (HOSTED ? 4099 : 64)
#define BANDS 4
#define WORK work, COUNT(work)
#define PRIMAL BREGMAN_CONNECTION_PRIMAL
#define DUAL BREGMAN_CONNECTION_DUAL

/* Measures bregman_NAME_F(...), as a row of that name. */
#define ROW(name, f, input, n, ...)                                                                \
    if (bench_wants(#name "_" #f)) {                                                               \
        bregman_status status = BREGMAN_OK;                                                        \
        MEASURE(#name "_" #f, input, n, OURS, status = bregman_##name##_##f(__VA_ARGS__))          \
        bench_require(status);                                                                     \
    }

/* The same numbers as benches/rust/geometry.rs: from -2 to 2, or from 1/2 to 9/2. */
static float coordinate(bregman_manifold manifold, size_t i, size_t step)
{
    return (float)((i + 1) * step % 64) / 16 + (manifold == BREGMAN_MANIFOLD_MULTINOULLI ? -2 : 0.5f);
}

#define ROWS(T, f)                                                                                 \
    static void rows_##f(bregman_manifold m, const char *input, size_t n)                          \
    {                                                                                              \
        static T p[2 * MOST], out[MOST + 1], more[MOST + 1], bands[BANDS * MOST], totals[BANDS];   \
        static T work[BREGMAN_WORKSPACE_LENGTH(MOST, BANDS)];                                      \
        T *q = p + n, weights[2] = {1, 3};                                                         \
        size_t count = n > BANDS ? BANDS : 1;                                                      \
        for (size_t k = 0; k < count; k++) totals[k] = 0;                                          \
        for (size_t i = 0; i < n; i++) {                                                           \
            p[i] = coordinate(m, i, 41), q[i] = coordinate(m, i, 19);                              \
            for (size_t k = 0; k < count; k++) bands[k * n + i] = i * count / n == k;              \
            totals[i * count / n] += q[i];                                                         \
        }                                                                                          \
        ROW(divergence, f, input, n, m, p, q, n, out)                                              \
        ROW(right_angle_flat, f, input, n, m, p, q, n, out, more)                                  \
        ROW(chernoff_information, f, input, n, m, PRIMAL, p, q, n, out, WORK)                      \
        ROW(ball_boundary, f, input, n, m, PRIMAL, p, 0.125, q, n, out, WORK)                      \
        ROW(project, f, input, n, m, PRIMAL, p, bands, totals, count, n, out, WORK)                \
        if (HOSTED) {                                                                              \
            ROW(potential, f, input, n, m, p, n, out)                                              \
            ROW(theta_to_eta, f, input, n, m, p, n, more)                                          \
            bench_require(bregman_theta_to_eta_##f(m, p, n, more));                                \
            ROW(eta_to_theta, f, input, n, m, more, n, out)                                        \
            ROW(dual_divergence, f, input, n, m, more, more, n, out)                               \
            ROW(check_theta, f, input, n, m, p, n)                                                 \
            ROW(check_eta, f, input, n, m, more, n)                                                \
            ROW(dual_potential, f, input, n, m, more, n, out)                                      \
            ROW(dual_metric, f, input, n, m, more, q, n, out, WORK)                                \
            ROW(metric, f, input, n, m, p, q, n, out, WORK)                                        \
            ROW(geodesic_tangent, f, input, n, m, DUAL, p, q, n, 0.25, out, WORK)                  \
            ROW(geodesic_range, f, input, n, m, DUAL, p, q, n, out, WORK)                          \
            ROW(tangent_inner_product, f, input, n, m, p, p, q, n, out, WORK)                      \
            ROW(right_angle_flat_along, f, input, n, m, DUAL, p, q, n, out, more, WORK)            \
            ROW(flat_contains, f, input, n, p, 1, q, n, &(int32_t){0})                             \
            ROW(ball_contains, f, input, n, m, PRIMAL, p, 1, q, n, &(int32_t){0})                  \
            ROW(skew_jensen, f, input, n, m, PRIMAL, p, q, n, 0.25, out, WORK)                     \
            ROW(geodesic_point, f, input, n, m, DUAL, p, q, n, 0.25, out, WORK)                    \
            ROW(tangent_angle, f, input, n, m, p, p, q, n, out, WORK)                              \
            ROW(tangent_transport, f, input, n, m, DUAL, p, q, p, n, out, WORK)                    \
            ROW(bisector, f, input, n, m, PRIMAL, p, q, n, out, more, WORK)                        \
            ROW(centroid, f, input, n, m, PRIMAL, p, weights, 2, n, out, WORK)                     \
            ROW(bhattacharyya, f, input, n, m, p, q, n, out, WORK)                                 \
            ROW(chernoff_point, f, input, n, m, PRIMAL, p, q, n, out, more, WORK)                  \
            if (m != BREGMAN_MANIFOLD_EXTENDED_KL)                                                 \
                ROW(fisher_rao, f, input, n, m, p, q, n, out, WORK)                                \
            ROW(intersection_point, f, input, n, m, PRIMAL, p, bands, totals, count, n, out,       \
                &(size_t){0}, WORK)                                                                \
        }                                                                                          \
        if (HOSTED && m == BREGMAN_MANIFOLD_MULTINOULLI) {                                         \
            bench_require(bregman_theta_to_probabilities_##f(p, n, more));                         \
            ROW(theta_to_probabilities, f, input, n, p, n, out)                                    \
            ROW(theta_to_log_probabilities, f, input, n, p, n, out)                                \
            ROW(probabilities_to_theta, f, input, n, more, n, out)                                 \
            ROW(probabilities_to_eta, f, input, n, more, n, out)                                   \
            ROW(eta_to_probabilities, f, input, n, more, n, out)                                   \
        }                                                                                          \
        if (HOSTED && n * n <= MOST) ROW(hessian, f, input, n, m, p, n, out, WORK)                 \
        if (n <= BREGMAN_MAX_TRIANGLE_DIMENSION && m != BREGMAN_MANIFOLD_EXTENDED_KL) {            \
            ROW(two_right_angles, f, input, n, m, p, q, n, out)                                    \
            if (HOSTED) ROW(two_right_angles_along, f, input, n, m, PRIMAL, p, q, n, out)          \
            if (m == BREGMAN_MANIFOLD_MULTINOULLI)                                                 \
                ROW(both_pythagoras, f, input, n, m, q, p, n, out)                                 \
            bench_require(bregman_geodesic_point_##f(m, DUAL, p, q, n, 0.5, more, WORK));          \
            ROW(triangle_angles, f, input, n, m, p, q, more, n, 0, out)                            \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    static void small_rows_##f(void)                                                               \
    {                                                                                              \
        T p[2] = {-0.25, -1}, q[2] = {0.75, 1}, out[4];                                            \
        ROW(three_right_angles, f, "multinoulli", 2, BREGMAN_MANIFOLD_MULTINOULLI, p, q, 2, out,   \
            out + 2)                                                                               \
    }
ROWS(float, f32)
#if HOSTED
ROWS(double, f64)
#endif

/* KL-UCB's usual loop: 20 bisection steps between p and `end`. */
static float bisect(float p, float radius, float end)
{
    float inside = p;
    for (int i = 0; i < 20; i++) {
        float q = 0.5f * (inside + end);
        if (p * logf(p / q) + (1 - p) * logf((1 - p) / (1 - q)) > radius) end = q;
        else inside = q;
    }
    return inside;
}

static void bounds(const char *input, float mean, float radius)
{
    volatile float p = mean, bound;
    ROW(bernoulli_upper_bound, f32, input, 1, p, radius, &(float){0})
    if (bench_wants("bernoulli_upper_bound_f32"))
        MEASURE("bernoulli_upper_bound_f32", input, 1, "bisection", bound = bisect(p, radius, 1))
    ROW(bernoulli_lower_bound, f32, input, 1, p, radius, &(float){0})
    if (bench_wants("bernoulli_lower_bound_f32"))
        MEASURE("bernoulli_lower_bound_f32", input, 1, "bisection", bound = bisect(p, radius, 0))
    (void)bound;
}

/* The generator that is its own conjugate, as a C program would bring it. */
static int32_t anywhere(void *context, const float *x, size_t n) { return !context && x && n; }

static float half_square(void *context, const float *x, size_t n)
{
    float sum = 0;
    for ((void)context; n--;) sum += x[n] * x[n];
    return sum / 2;
}

static void same(void *context, const float *x, size_t n, float *out)
{
    for ((void)context; n--;) out[n] = x[n];
}

static void unit_metric(void *context, const float *x, const float *v, size_t n, float *out)
{
    (void)x, same(context, v, n, out);
}

static void other_manifolds(void)
{
    static const bregman_callbacks_f32 callbacks = {
        {anywhere, half_square, same, unit_metric}, {anywhere, half_square, same, unit_metric}, NULL};
    float p[8], q[8], matrix[64], factor[64], work[64], out;
    bregman_generator own, quadratic;
    for (size_t i = 0; i < 64; i++) matrix[i] = i % 9 ? 1 : 2;
    for (size_t i = 0; i < 8; i++) p[i] = -1.0f - (float)i, q[i] = -2.5f;
    bench_require(bregman_generator_init_f32(&own, &callbacks, 8));
    bench_require(bregman_mahalanobis_init_f32(&quadratic, matrix, 8, factor, WORK));
    ROW(generator_init, f32, "callbacks", 8, &own, &callbacks, 8)
    ROW(mahalanobis_init, f32, "Mahalanobis", 8, &quadratic, matrix, 8, factor, WORK)
    ROW(divergence, f32, "callbacks", 8, &own, p, q, 8, &out)
    ROW(divergence, f32, "Mahalanobis", 8, &quadratic, p, q, 8, &out)
    ROW(divergence, f32, "Gaussian", 8, BREGMAN_MANIFOLD_GAUSSIAN, p, q, 8, &out)
}

void bench_geometry(void)
{
    static const size_t dimensions[] = {2, 11, 64, 257, 4099};
    for (size_t i = 0; i < (HOSTED ? COUNT(dimensions) : 2); i++) {
        rows_f32(BREGMAN_MANIFOLD_MULTINOULLI, "multinoulli", dimensions[i]);
        if (HOSTED || i == 0) rows_f32(BREGMAN_MANIFOLD_ITAKURA_SAITO, "Itakura-Saito", dimensions[i]);
#if HOSTED
        rows_f32(BREGMAN_MANIFOLD_EXTENDED_KL, "extended KL", dimensions[i]);
        rows_f64(BREGMAN_MANIFOLD_MULTINOULLI, "multinoulli", dimensions[i]);
        rows_f64(BREGMAN_MANIFOLD_ITAKURA_SAITO, "Itakura-Saito", dimensions[i]);
#endif
    }
    other_manifolds();
    small_rows_f32();
#if HOSTED
    small_rows_f64();
#endif
    bounds("p 0.3, radius 0.05", 0.3f, 0.05f);
    bounds("p 0.02, radius 1", 0.02f, 1);
}
