/* Manifolds beyond the first three. Expected values are from closed forms. */
#include "check.h"

#define PRIMAL BREGMAN_CONNECTION_PRIMAL
#define DUAL BREGMAN_CONNECTION_DUAL
#define WORK work, COUNT(work)
/* Past the dimension that goes on the stack. */
#define LONG 18

/* The generator F = sum 1 / theta on theta > 0, whose conjugate is -2 sum sqrt(-eta). */
#define OWN(T, f, tolerance)                                                                       \
    static T root_##f(T x)                                                                         \
    {                                                                                              \
        T root = x > 1 ? x : 1, last;                                                              \
        do last = root, root = (root + x / root) / 2;                                              \
        while (root < last);                                                                       \
        return last;                                                                               \
    }                                                                                              \
    static int32_t has_theta_##f(void *calls, const T *x, size_t n)                                \
    {                                                                                              \
        ++*(int *)calls;                                                                           \
        while (n && x[n - 1] > 0) n--;                                                             \
        return !n;                                                                                 \
    }                                                                                              \
    static int32_t has_eta_##f(void *calls, const T *x, size_t n)                                  \
    {                                                                                              \
        while (n && x[n - 1] < 0) n--;                                                             \
        return (void)calls, !n;                                                                    \
    }                                                                                              \
    static T value_##f(void *calls, const T *x, size_t n)                                          \
    {                                                                                              \
        T sum = 0;                                                                                 \
        while (n--) sum += x[n] > 0 ? 1 / x[n] : -2 * root_##f(-x[n]);                             \
        return (void)calls, sum;                                                                   \
    }                                                                                              \
    static void gradient_##f(void *calls, const T *x, size_t n, T *out)                            \
    {                                                                                              \
        for ((void)calls; n--;) out[n] = x[n] > 0 ? -1 / (x[n] * x[n]) : 1 / root_##f(-x[n]);      \
    }                                                                                              \
    static void metric_##f(void *calls, const T *x, const T *v, size_t n, T *out)                  \
    {                                                                                              \
        for ((void)calls; n--;)                                                                    \
            out[n] = v[n] / x[n] * (x[n] > 0 ? 2 / (x[n] * x[n]) : -1 / (2 * root_##f(-x[n])));    \
    }                                                                                              \
    static void own_##f(void)                                                                      \
    {                                                                                              \
        T p[LONG] = {1, 2}, q[2] = {2, 4}, ones[2] = {1, 1}, total = 6, out[LONG], offset;         \
        T work[BREGMAN_WORKSPACE_LENGTH(2, 1)];                                                    \
        int calls = 0;                                                                             \
        bregman_generator own;                                                                     \
        bregman_callbacks_##f callbacks = {{has_theta_##f, value_##f, gradient_##f, metric_##f},   \
                                           {has_eta_##f, value_##f, gradient_##f, metric_##f},     \
                                           NULL};                                                  \
        callbacks.context = &calls;                                                                \
        CHECK_OK(bregman_generator_init_##f(&own, &callbacks, 2));                                 \
        CHECK_OK(bregman_divergence_##f(&own, p, q, 2, out));                                      \
        CHECK_NEAR(out[0], 0.375, tolerance);                                                      \
        CHECK_OK(bregman_right_angle_flat_##f(&own, p, q, 2, out, &offset));                       \
        CHECK(out[0] == -0.25 && out[1] == -0.0625 && offset == -0.75 && calls > 0);               \
        CHECK_OK(bregman_project_##f(&own, PRIMAL, ones, ones, &total, 1, 2, out, WORK));          \
        CHECK_NEAR(out[0], 3, tolerance);                                                          \
        total = -1;                                                                                \
        CHECK_STATUS(bregman_project_##f(&own, PRIMAL, p, ones, &total, 1, 2, out, WORK),          \
                     BREGMAN_ERROR_INFEASIBLE);                                                    \
        CHECK_STATUS(bregman_potential_##f(&own, p, 1, out), BREGMAN_ERROR_LENGTH_MISMATCH);       \
        CHECK_OK(bregman_generator_init_##f(&own, &callbacks, LONG));                              \
        CHECK_STATUS(bregman_divergence_##f(&own, p, p, LONG, out),                                \
                     BREGMAN_ERROR_DIMENSION_TOO_LARGE);                                           \
        callbacks.on_eta.metric = NULL;                                                            \
        CHECK_STATUS(bregman_generator_init_##f(&own, &callbacks, 2), BREGMAN_ERROR_NULL_POINTER); \
    }

#define BUILT_IN(T, f, tolerance)                                                                  \
    static void built_in_##f(void)                                                                 \
    {                                                                                              \
        static T p[LONG], q[LONG], out[LONG], work[BREGMAN_WORKSPACE_LENGTH(3, 0)];                \
        T matrix[9] = {2, 1, 1, 1, 2, 1, 1, 1, 2}, a[3] = {1, 2, 3}, b[3] = {0, 0, 1}, factor[9];  \
        T large = 10000000, larger = 10000001, offset;                                             \
        bregman_generator quadratic;                                                               \
        size_t i;                                                                                  \
        CHECK_OK(bregman_mahalanobis_init_##f(&quadratic, matrix, 3, factor, WORK));               \
        matrix[0] = 0;                                                                             \
        CHECK_STATUS(bregman_mahalanobis_init_##f(&quadratic, matrix, 3, factor, WORK),            \
                     BREGMAN_ERROR_NOT_POSITIVE_DEFINITE);                                         \
        CHECK_OK(bregman_divergence_##f(&quadratic, a, b, 3, out));                                \
        CHECK_NEAR(out[0], 17, tolerance);                                                         \
        CHECK_OK(bregman_dual_divergence_##f(&quadratic, a, b, 3, out));                           \
        CHECK_NEAR(out[0], 1.375, tolerance);                                                      \
        CHECK_OK(bregman_eta_to_theta_##f(&quadratic, a, 3, out));                                 \
        CHECK_NEAR(out[2], 1.5, tolerance);                                                        \
        CHECK_OK(bregman_fisher_rao_##f(&quadratic, a, b, 3, out, WORK));                          \
        CHECK_NEAR(out[0], 5.8309518948453005, tolerance);                                         \
                                                                                                   \
        /* Unit variances, and means of 1 and of 0. */                                             \
        for (i = 0; i < LONG; i++) p[i] = i < LONG / 2 ? 1 : -0.5f, q[i] = i < LONG / 2 ? 0 : p[i];\
        CHECK_OK(bregman_divergence_##f(BREGMAN_MANIFOLD_GAUSSIAN, p, q, LONG, out));              \
        CHECK_NEAR(out[0], LONG / 4.0, tolerance);                                                 \
        CHECK_OK(bregman_theta_to_eta_##f(BREGMAN_MANIFOLD_GAUSSIAN, p, LONG, out));               \
        CHECK(out[0] == 1 && out[LONG - 1] == 2);                                                  \
        CHECK_OK(bregman_right_angle_flat_##f(BREGMAN_MANIFOLD_GAUSSIAN, p, q, LONG, out, &offset));\
        CHECK(out[0] == 1 && out[LONG - 1] == 0 && offset == 0);                                   \
        CHECK_STATUS(bregman_check_theta_##f(BREGMAN_MANIFOLD_GAUSSIAN, p, 3),                     \
                     BREGMAN_ERROR_LENGTH_MISMATCH);                                               \
                                                                                                   \
        /* The dual connection keeps its digits: (sqrt a - sqrt b)^2 / 2. */                       \
        CHECK_OK(bregman_skew_jensen_##f(BREGMAN_MANIFOLD_EXTENDED_KL, DUAL, &large, &larger, 1,   \
                                         0.5, out, WORK));                                         \
        CHECK_NEAR(out[0] * 1e8, 1.2499999375, 1e-4);                                              \
    }

OWN(float, f32, 1e-5)
OWN(double, f64, 1e-12)
BUILT_IN(float, f32, 1e-5)
BUILT_IN(double, f64, 1e-12)

void check_geometry_manifolds(void)
{
    own_f32();
    own_f64();
    built_in_f32();
    built_in_f64();
}
