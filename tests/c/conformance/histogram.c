/* Distances, tests and fits on weights. The values are from mpmath. */
#include "check.h"

#define WORK work, COUNT(work)

#define CHECKS(T, f, tolerance)                                                                    \
    static void distances_##f(void)                                                                \
    {                                                                                              \
        static const T p[] = {6, 3, 1, 0, 6, 3, 1, 0, 6, 3, 1, 0};                                 \
        static const T q[] = {4, 10, 4, 2, 4, 10, 4, 2, 4, 10, 4, 2};                              \
        static const T certain[] = {1, 0}, other[] = {0, 1}, negative[] = {1, -1};                 \
        T x;                                                                                       \
        size_t n;                                                                                  \
        for (n = 4; n <= 12; n += 8) {                                                             \
            CHECK_OK(bregman_histogram_bhattacharyya_##f(p, q, n, &x));                            \
            CHECK_NEAR(x, 0.13338300092445654, tolerance);                                         \
            CHECK_OK(bregman_histogram_hellinger_##f(p, q, n, &x));                                \
            CHECK_NEAR(x, 0.35336970389122685, tolerance);                                         \
            CHECK_OK(bregman_histogram_chernoff_##f(p, q, n, &x));                                 \
            CHECK_NEAR(x, 0.14059858864971503, tolerance);                                         \
            CHECK_OK(bregman_histogram_fisher_rao_##f(p, q, n, &x));                               \
            CHECK_NEAR(x, 1.010184446657812, tolerance);                                           \
        }                                                                                          \
        CHECK_OK(bregman_histogram_chernoff_##f(certain, other, 2, &x));                           \
        CHECK_NEAR(x, check_infinity(), 0);                                                        \
        CHECK_STATUS(bregman_histogram_hellinger_##f(certain, negative, 2, &x),                    \
                     BREGMAN_ERROR_NEGATIVE);                                                      \
    }                                                                                              \
                                                                                                   \
    static void drift_##f(void)                                                                    \
    {                                                                                              \
        static const T a[] = {60, 30, 10, 0}, b[] = {40, 35, 25, 0};                               \
        T g, chance;                                                                               \
        size_t degrees;                                                                            \
        CHECK_OK(bregman_g_test_##f(a, b, 4, &g, &chance));                                        \
        CHECK_NEAR(g, 11.053529738714286, tolerance);                                              \
        CHECK_NEAR(chance, 0.0039788403584816014, 6 * tolerance);                                  \
        CHECK_OK(bregman_g_test_degrees_##f(a, b, 4, &degrees));                                   \
        CHECK(degrees == 2);                                                                       \
        CHECK_OK(bregman_g_test_threshold_##f(9, (T)1 / 128, &g));                                 \
        CHECK_NEAR(g, 22.357478281907741, tolerance);                                              \
    }                                                                                              \
                                                                                                   \
    static void tables_##f(void)                                                                   \
    {                                                                                              \
        static const T seed[] = {4, 2, 1, 3, 5, 2}, sums[] = {30, 70, 45, 55, 0};                  \
        static const T features[] = {1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0,                  \
                                     1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};                 \
        static const size_t shape[] = {2, 3};                                                      \
        static const uint32_t margins[] = {1, 2};                                                  \
        T out[3][6], work[BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(5, 6)];                         \
        int i;                                                                                     \
        CHECK_OK(bregman_closest_weights_##f(seed, features, sums, 5, 6, out[0], WORK));           \
        CHECK_OK(bregman_rake_##f(seed, sums, sums + 2, 2, 3, out[1], WORK));                      \
        CHECK_OK(bregman_rake_margins_##f(seed, shape, 2, margins, 2, sums, out[2], WORK));        \
        for (i = 0; i < 3; i++) {                                                                  \
            CHECK_NEAR(out[i][0], 19.634741098088039, tolerance);                                  \
            CHECK(out[i][2] == 0 && out[i][5] == 0);                                               \
        }                                                                                          \
        CHECK_STATUS(bregman_rake_##f(seed, sums, seed, 2, 3, out[1], WORK),                       \
                     BREGMAN_ERROR_INFEASIBLE);                                                    \
    }                                                                                              \
                                                                                                   \
    static void dice_##f(void)                                                                     \
    {                                                                                              \
        static const T rows[] = {1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 1, 1};                              \
        static const T lower[] = {4.5, 1}, upper[] = {5, 1};                                       \
        T out[6], multipliers[2], faces[34], means[17];                                            \
        T work[BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(17, 2)];                                   \
        size_t i;                                                                                  \
        CHECK_OK(bregman_maximum_entropy_##f(rows, lower, 1, 5, out, work,                         \
                                             BREGMAN_WORKSPACE_LENGTH(5, 1)));                     \
        CHECK_NEAR(out[5], 0.34749406577406109, tolerance);                                        \
        CHECK_OK(bregman_closest_weights_within_##f(rows + 6, rows, lower, upper, 2, 6, out,       \
                                                    multipliers, WORK));                           \
        CHECK_NEAR(out[5], 0.34749406577406109, tolerance);                                        \
        CHECK_NEAR(multipliers[0], 0.37104893808103334, tolerance);                                \
        /* A coin, with as many redundant moments as a projection takes, and one more. */          \
        for (i = 0; i < 17; i++) faces[2 * i] = (T)i, faces[2 * i + 1] = (T)i + 4;                 \
        for (i = 0; i < 17; i++) means[i] = (T)i + 1;                                              \
        CHECK_OK(bregman_maximum_entropy_##f(faces, means, 16, 1, out, work,                       \
                                             BREGMAN_WORKSPACE_LENGTH(1, 16)));                    \
        CHECK_NEAR(out[0], 0.75, tolerance);                                                       \
        CHECK_OK(bregman_maximum_entropy_##f(faces, means, 17, 1, out, WORK));                     \
        CHECK_NEAR(out[1], 0.25, tolerance);                                                       \
    }                                                                                              \
                                                                                                   \
    static void gaussians_##f(void)                                                                \
    {                                                                                              \
        static const T means[] = {3, -1}, variances[] = {2, 0.25};                                 \
        T theta[4], m[2], v[2];                                                                    \
        CHECK_OK(bregman_normal_to_theta_##f(means, variances, 2, theta));                         \
        CHECK(theta[0] == 1.5 && theta[1] == -4 && theta[2] == -0.25 && theta[3] == -2);           \
        CHECK_OK(bregman_theta_to_normal_##f(theta, 2, m, v));                                     \
        CHECK(m[0] == 3 && m[1] == -1 && v[0] == 2 && v[1] == 0.25);                               \
    }

CHECKS(float, f32, TOLERANCE_F32)
CHECKS(double, f64, TOLERANCE_F64)

void check_histogram(void)
{
    distances_f32(), drift_f32(), tables_f32(), dice_f32(), gaussians_f32();
    distances_f64(), drift_f64(), tables_f64(), dice_f64(), gaussians_f64();
}
