/* The geometry. Expected values are from mpmath, or from closed forms. */
#include "check.h"

#define M BREGMAN_MANIFOLD_MULTINOULLI
#define IS BREGMAN_MANIFOLD_ITAKURA_SAITO
#define EKL BREGMAN_MANIFOLD_EXTENDED_KL
#define PRIMAL BREGMAN_CONNECTION_PRIMAL
#define DUAL BREGMAN_CONNECTION_DUAL
#define WORK work, COUNT(work)
#define RIGHT 1.5707963267948966
/* Past BREGMAN_MAX_TRIANGLE_DIMENSION. */
#define LONG 20

#define GEODESICS(T, f, tolerance)                                                                 \
    static void geodesics_##f(void)                                                                \
    {                                                                                              \
        T p[2] = {0.5, -1}, q[2] = {-0.75, 0.25}, a[2] = {1, 2}, b[2] = {2, 1}, weights[2] = {1, 3};\
        T both[4] = {1, 2, 2, 1}, out[2], alpha, work[BREGMAN_WORKSPACE_LENGTH(2, 0)];             \
        int32_t inside;                                                                            \
        CHECK_OK(bregman_geodesic_point_##f(M, DUAL, p, q, 2, 0.5, out, WORK));                    \
        CHECK_NEAR(out[0], 0.03346642385101759, tolerance);                                        \
        CHECK_OK(bregman_geodesic_tangent_##f(M, DUAL, p, q, 2, 0, out, WORK));                    \
        CHECK_NEAR(out[1], 2.7254361577031555, tolerance);                                         \
        CHECK_OK(bregman_geodesic_range_##f(IS, PRIMAL, a, b, 2, out, WORK));                      \
        CHECK(out[0] == -1 && out[1] == 2);                                                        \
        CHECK_OK(bregman_tangent_inner_product_##f(IS, a, a, b, 2, out, WORK));                    \
        CHECK_NEAR(out[0], 2.5, tolerance);                                                        \
        CHECK_OK(bregman_tangent_angle_##f(IS, a, a, b, 2, out, WORK));                            \
        CHECK_NEAR(out[0], 0.54041950027058416, tolerance);                                        \
        CHECK_OK(bregman_tangent_transport_##f(M, DUAL, p, q, a, 2, out, WORK));                   \
        CHECK_NEAR(out[0], 1.3905719743921355, tolerance);                                         \
        CHECK_OK(bregman_centroid_##f(IS, DUAL, both, weights, 2, 2, out, WORK));                  \
        CHECK_NEAR(out[0], 1.6, tolerance);                                                        \
        CHECK_OK(bregman_skew_jensen_##f(M, PRIMAL, p, q, 2, 0.25, out, WORK));                    \
        CHECK_NEAR(out[0], 0.084976209969829596, tolerance);                                       \
        CHECK_OK(bregman_bhattacharyya_##f(M, p, q, 2, out, WORK));                                \
        CHECK_NEAR(out[0], 0.11520388866535654, tolerance);                                        \
        CHECK_OK(bregman_chernoff_information_##f(M, PRIMAL, p, q, 2, out, WORK));                 \
        CHECK_NEAR(out[0], 0.11521579411301279, tolerance);                                        \
        CHECK_OK(bregman_chernoff_point_##f(M, PRIMAL, p, q, 2, out, &alpha, WORK));               \
        CHECK_NEAR(alpha, 0.50501735950441414, tolerance);                                         \
        CHECK_OK(bregman_fisher_rao_##f(M, p, q, 2, out, WORK));                                   \
        CHECK_NEAR(out[0], 0.94169378294956381, tolerance);                                        \
        CHECK_OK(bregman_ball_boundary_##f(IS, PRIMAL, a, (T)0.90138771133189031, b, 1, out, WORK));\
        CHECK_NEAR(out[0], 3, tolerance);                                                          \
        CHECK_OK(bregman_ball_contains_##f(IS, DUAL, a, 0.25, b, 1, &inside));                     \
        CHECK(inside == 1);                                                                        \
        CHECK_STATUS(bregman_ball_boundary_##f(M, DUAL, p, 2, q, 1, out, WORK),                    \
                     BREGMAN_ERROR_NO_SOLUTION);                                                   \
        CHECK_OK(bregman_bernoulli_upper_bound_##f(0.25, 0.125, out));                             \
        CHECK_NEAR(out[0], 0.49411905956898804, tolerance);                                        \
        CHECK_OK(bregman_bernoulli_lower_bound_##f(0.25, 0.125, out));                             \
        CHECK_NEAR(out[0], 0.082945051676122951, tolerance);                                       \
    }

#define FLATS(T, f, tolerance)                                                                     \
    static void flats_##f(void)                                                                    \
    {                                                                                              \
        T p[LONG], q[LONG], out[LONG], offset, range[2], work[BREGMAN_WORKSPACE_LENGTH(5, 2)];     \
        T a[2] = {1, 2}, b[2] = {2, 1}, rows[4] = {1, 1, 2, 2}, totals[2] = {6, 12};               \
        size_t i;                                                                                  \
        int32_t on;                                                                                \
        for (i = 0; i < LONG; i++) p[i] = (T)(i + 1), q[i] = 2;                                    \
        CHECK_OK(bregman_right_angle_flat_##f(IS, p, q, LONG, out, &offset));                      \
        CHECK(out[0] == -0.25 && out[LONG - 1] == 4.5 && offset == 85);                            \
        CHECK_OK(bregman_flat_contains_##f(out, offset, q, LONG, &on));                            \
        CHECK(on == 1);                                                                            \
        q[3] = 2000;                                                                               \
        CHECK_STATUS(bregman_right_angle_flat_##f(M, p, q, LONG, out, &offset),                    \
                     BREGMAN_ERROR_UNREPRESENTABLE);                                               \
        CHECK(out[0] == -0.25 && offset == 85);                                                    \
        CHECK_OK(bregman_dual_right_angle_flat_##f(IS, a, b, 2, out, &offset, WORK));              \
        CHECK(out[0] == -2 && out[1] == 0.5 && offset == 0.5);                                     \
        CHECK_OK(bregman_right_angle_flat_along_##f(IS, PRIMAL, a, b, 2, out, &offset, WORK));     \
        CHECK(out[0] == -0.25 && out[1] == 1 && offset == 0.5);                                    \
        CHECK_OK(bregman_bisector_##f(IS, PRIMAL, a, b, 1, out, &offset, WORK));                   \
        CHECK_NEAR(offset / out[0], 1.3862943611198906, tolerance);                                \
        CHECK_OK(bregman_project_##f(EKL, PRIMAL, a, rows, totals, 2, 2, out, WORK));              \
        CHECK_NEAR(out[1], 4, tolerance);                                                          \
        CHECK_OK(bregman_intersection_point_##f(EKL, PRIMAL, a, rows, totals, 2, 2, out, &i, WORK));\
        CHECK(i == 1);                                                                             \
        CHECK_OK(bregman_intersection_line_##f(EKL, PRIMAL, a, rows, totals, 2, 2, out, q, range,  \
                                               WORK));                                             \
        CHECK_NEAR((range[1] - range[0]) * (q[0] < 0 ? -q[0] : q[0]), 6, tolerance);               \
        CHECK_STATUS(bregman_project_##f(IS, DUAL, a, rows, totals, 1, 2, out, WORK),              \
                     BREGMAN_ERROR_INFEASIBLE);                                                    \
    }

#define TRIANGLES(T, f, tolerance)                                                                 \
    static void triangles_##f(void)                                                                \
    {                                                                                              \
        T p[3] = {0.5, -1, 2}, q[3] = {-0.75, 0.25, 1}, a[3] = {1.75, (T)1.15, 1};                 \
        T b[3] = {1.25, 1.375, 9}, r[3], moved[3], angles[3];                                      \
        CHECK_OK(bregman_two_right_angles_##f(M, p, q, BREGMAN_TRINOULLI_DIMENSION, r));           \
        CHECK_NEAR(r[0], 2.3443106815039614, tolerance);                                           \
        CHECK_NEAR(r[1], 2.3385287612663035, tolerance);                                           \
        CHECK_OK(bregman_triangle_angles_##f(M, p, q, r, 2, 5, angles));                           \
        CHECK_NEAR(angles[0], 0.6258363725104251, tolerance);                                      \
        CHECK_NEAR(angles[1], 1.2039346007246294, tolerance);                                      \
        CHECK_NEAR(angles[2], 1.0427791966194595, tolerance);                                      \
        CHECK_OK(bregman_two_right_angles_##f(IS, a, b, 2, r));                                    \
        CHECK_NEAR(r[1], 0.27904682810269, tolerance);                                             \
        CHECK_OK(bregman_dual_two_right_angles_##f(EKL, a, b, 3, moved));                          \
        CHECK_OK(bregman_two_right_angles_along_##f(EKL, DUAL, a, b, 3, r));                       \
        CHECK(r[0] == moved[0]);                                                                   \
        CHECK_OK(bregman_triangle_angles_##f(EKL, a, b, r, 3, 7, angles));                         \
        CHECK_NEAR(angles[0], RIGHT, tolerance);                                                   \
        CHECK_OK(bregman_three_right_angles_##f(M, p, q, 2, moved, r));                            \
        CHECK_OK(bregman_triangle_angle_excess_##f(M, p, moved, r, 2, 0, angles));                 \
        CHECK_NEAR(angles[0], RIGHT, tolerance);                                                   \
        CHECK_OK(bregman_both_pythagoras_##f(IS, a, b, 2, r));                                     \
        CHECK_NEAR(r[0], 0.66680602006688963, tolerance);                                          \
        CHECK_STATUS(bregman_three_right_angles_##f(IS, a, b, 3, moved, r),                        \
                     BREGMAN_ERROR_NO_SUCH_TRIANGLE);                                              \
        CHECK_STATUS(bregman_two_right_angles_##f(M, p, p, 2, r), BREGMAN_ERROR_COINCIDENT_POINTS);\
    }

GEODESICS(float, f32, 1e-5)
GEODESICS(double, f64, 1e-12)
FLATS(float, f32, 1e-5)
FLATS(double, f64, 1e-12)
TRIANGLES(float, f32, 1e-4)
TRIANGLES(double, f64, 1e-12)

void check_geometry(void)
{
    geodesics_f32();
    geodesics_f64();
    flats_f32();
    flats_f64();
    triangles_f32();
    triangles_f64();
}
