/* The generators. Expected values are from mpmath. */
#include "check.h"

#define M BREGMAN_MANIFOLD_MULTINOULLI
#define IS BREGMAN_MANIFOLD_ITAKURA_SAITO
#define EKL BREGMAN_MANIFOLD_EXTENDED_KL

#define GENERATORS(T, f, tolerance, huge)                                                          \
    static void generators_##f(void)                                                               \
    {                                                                                              \
        T p[2] = {0.5, -1}, q[2] = {-0.75, 0.25}, far[2] = {1000, -1000}, counts[3] = {1, 2, 5};   \
        T a[2] = {0.125, 0.25}, b[2] = {0.5, 0.25}, steep[2] = {0, huge};                          \
        T out[4], work[BREGMAN_WORKSPACE_LENGTH(2, 0)];                                            \
        CHECK_OK(bregman_potential_##f(M, p, 2, out));                                             \
        CHECK_NEAR(out[0], 1.1041306053367283, tolerance);                                         \
        CHECK_OK(bregman_dual_potential_##f(IS, p + 1, 1, out));                                   \
        CHECK_NEAR(out[0], -1, tolerance);                                                         \
        CHECK_OK(bregman_divergence_##f(M, p, q, 2, out));                                         \
        CHECK_NEAR(out[0], 0.45828833714585966, tolerance);                                        \
        CHECK_OK(bregman_dual_divergence_##f(M, a, b, 2, out));                                    \
        CHECK_NEAR(out[0], 0.39939491228136059, tolerance);                                        \
        CHECK_OK(bregman_theta_to_eta_##f(M, p, 2, out));                                          \
        CHECK_NEAR(out[1], 0.12195165230972886, tolerance);                                        \
        CHECK_OK(bregman_eta_to_theta_##f(M, a, 2, out));                                          \
        CHECK_NEAR(out[0], -1.6094379124341004, tolerance);                                        \
        CHECK_OK(bregman_probabilities_to_theta_##f(counts, 2, out));                              \
        CHECK_NEAR(out[1], -0.91629073187415507, tolerance);                                       \
        CHECK_OK(bregman_probabilities_to_eta_##f(counts, 2, out));                                \
        CHECK(out[0] == a[0] && out[1] == a[1]);                                                   \
        CHECK_OK(bregman_eta_to_probabilities_##f(a, 2, out));                                     \
        CHECK(out[2] == 0.625);                                                                    \
        CHECK_OK(bregman_theta_to_probabilities_##f(p, 2, out));                                   \
        CHECK_NEAR(out[2], 0.33149896042409151, tolerance);                                        \
        CHECK_OK(bregman_theta_to_log_probabilities_##f(far, 2, out));                             \
        CHECK(out[0] == 0 && out[1] == -2000 && out[2] == -1000);                                  \
        CHECK_OK(bregman_metric_##f(M, p, q, 2, out, work, COUNT(work)));                          \
        CHECK_NEAR(out[0], -0.20253801612035255, tolerance);                                       \
        CHECK_OK(bregman_dual_metric_##f(M, a, q, 2, out, work, COUNT(work)));                     \
        CHECK_NEAR(out[0], -6.8, tolerance);                                                       \
        CHECK_OK(bregman_hessian_##f(M, p, 2, out, work, COUNT(work)));                            \
        CHECK_NEAR(out[2], -0.066652600845980488, tolerance);                                      \
        CHECK_OK(bregman_dual_hessian_##f(M, a, 2, out, work, COUNT(work)));                       \
        CHECK_NEAR(out[3], 5.6, tolerance);                                                        \
        out[0] = 7;                                                                                \
        CHECK_STATUS(bregman_check_theta_##f(IS, p, 2), BREGMAN_ERROR_OUTSIDE_DOMAIN);             \
        CHECK_STATUS(bregman_check_eta_##f(M, counts, 2), BREGMAN_ERROR_OUTSIDE_DOMAIN);           \
        CHECK_STATUS(bregman_eta_to_theta_##f(EKL, steep, 2, out), BREGMAN_ERROR_UNREPRESENTABLE); \
        CHECK_STATUS(bregman_potential_##f(NULL, p, 2, out), BREGMAN_ERROR_NULL_POINTER);          \
        CHECK(out[0] == 7);                                                                        \
    }

GENERATORS(float, f32, TOLERANCE_F32, 100)
GENERATORS(double, f64, TOLERANCE_F64, 1000)

void check_geometry_generators(void)
{
    generators_f32();
    generators_f64();
}
