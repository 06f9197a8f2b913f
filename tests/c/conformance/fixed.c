/* The three small families. Expected values are from mpmath. */
#include "check.h"

#define PRIMAL BREGMAN_CONNECTION_PRIMAL
#define DUAL BREGMAN_CONNECTION_DUAL

/* The compiler checks that these agree with the header's own declarations. */
BREGMAN_DECLARE_FAMILY(bregman_trinoulli, 2, float, f32);
BREGMAN_DECLARE_CLASSES(bregman_trinoulli, 2, 3, float, f32);
BREGMAN_DECLARE_TRIANGLES(bregman_trinoulli, 2, float, f32);
BREGMAN_DECLARE_THREE_RIGHT_ANGLES(bregman_trinoulli, 2, float, f32);

/* Points p, q and r in theta, a and b in eta, and one number from each call below, in turn. */
typedef struct {
    double p[2], q[2], r[2], a[2], b[2], want[20];
} Known;

static const Known trinoulli = {
    {2.0, 0.75}, {-1.75, -0.75}, {1.0, 3.0}, {0.25, 0.125}, {0.5, 0.25},
    {2.3519518638028017, -0.90025605126853687, 1.027220702273579, 0.31275151471136742,
     0.70331397602177401, -0.91629073187415507, 0.2086634271542175, 5.6, -0.68510953935324204,
     6.5057271514920818, -0.10418995892210082, 0.90861481371421641, -3.3738601018624627,
     1.1766031840283158, 2.5909708178377879, 0.49240421233323641, 0.28322463980683482,
     0.70831895464800914, -0.86431404518896222, -0.10245303667750911}};
static const Known bernoulli = {
    {2.0}, {-1.75}, {1.0}, {0.25}, {0.625},
    {2.1269280110429725, -0.56233514461880835, 1.4115268679860498, 0.29078770245142022,
     0.88079707797788244, -1.0986122886681097, 0.10499358540350652, 5.3333333333333333,
     -0.82772304028742469, 5.8095170160747159, -0.053972891906336191, 0.8359407740807746,
     -3.4735640756080169, 1.202043292102021, 1.0, 0.50722785103243902, 0.38606861383718869}};
static const Known itakura_saito2 = {
    {2.0, 0.75}, {0.5, 1.25}, {0.25, 0.125}, {-1.0, -2.0}, {-3.0, -0.5},
    {-0.40546510810816438, -2.6931471805599453, 1.7245312626461001, 2.0456512608815524, -0.5, 1.0,
     0.25, 1.0, 2.6, 0.375, -0.87546873735389994, 1.1428571428571429, -1.9591836734693878, 2.5,
     0.20206010555262353, 0.59422048965929996, 0.26395101216708045, 1.9453432988905596,
     1.1312953598454012, 0.4381926683716965}};

#define GIVES(call, got) CHECK_OK(call), CHECK_NEAR(got, *want++, tolerance)

#define FAMILY(g, f)                                                                               \
    GIVES(bregman_##g##_potential_##f(p, out), out[0]);                                            \
    GIVES(bregman_##g##_dual_potential_##f(a, out), out[0]);                                       \
    GIVES(bregman_##g##_divergence_##f(p, q, out), out[0]);                                        \
    GIVES(bregman_##g##_dual_divergence_##f(a, b, out), out[0]);                                   \
    GIVES(bregman_##g##_theta_to_eta_##f(p, out), out[0]);                                         \
    GIVES(bregman_##g##_eta_to_theta_##f(a, out), out[0]);                                         \
    GIVES(bregman_##g##_hessian_##f(p, out), out[0]);                                              \
    GIVES(bregman_##g##_dual_hessian_##f(a, out), out[0]);                                         \
    GIVES(bregman_##g##_right_angle_flat_##f(p, q, out, more), more[0]);                           \
    GIVES(bregman_##g##_right_angle_flat_along_##f(DUAL, p, q, out, more), out[0]);                \
    GIVES(bregman_##g##_bisector_##f(PRIMAL, p, q, out, more), more[0]);                           \
    GIVES(bregman_##g##_geodesic_point_##f(DUAL, p, q, 0.25, out), out[0]);                        \
    GIVES(bregman_##g##_geodesic_tangent_##f(DUAL, p, q, 0.25, out), out[0]);                      \
    GIVES(bregman_##g##_geodesic_range_##f(DUAL, p, q, out), out[1]);                              \
    tolerance = solved, more[0] = r[0] + r[1];                                                     \
    GIVES(bregman_##g##_project_##f(PRIMAL, p, ones, more, 1, out), out[0]);                       \
    GIVES(bregman_##g##_chernoff_point_##f(PRIMAL, p, q, out, more), more[0]);                     \
    tolerance = contract;                                                                          \
    GIVES(bregman_##g##_chernoff_information_##f(PRIMAL, p, q, out), out[0]);                      \
    CHECK_STATUS(bregman_##g##_right_angle_flat_##f(p, p, out, more), BREGMAN_ERROR_COINCIDENT_POINTS); \
    CHECK_STATUS(bregman_##g##_bisector_##f(2, p, q, out, more), BREGMAN_ERROR_UNKNOWN_CONSTANT);  \
    CHECK_STATUS(bregman_##g##_divergence_##f(p, 0, out), BREGMAN_ERROR_NULL_POINTER)

#define TRIANGLES(g, f)                                                                            \
    GIVES(bregman_##g##_triangle_angles_##f(p, q, r, 0, out), out[1]);                             \
    CHECK_OK(bregman_##g##_triangle_angle_excess_##f(p, q, r, 0, out));                            \
    CHECK_WITHIN(out[0], *want++, contract);                                                       \
    CHECK_OK(bregman_##g##_two_right_angles_##f(p, q, out));                                       \
    CHECK_NEAR(out[0], *want, solved);                                                             \
    CHECK_OK(bregman_##g##_two_right_angles_along_##f(PRIMAL, p, q, more));                        \
    CHECK_NEAR(more[0], *want, solved)

/* The counts 1, 3 and 4, of which n + 1 are taken; and log-odds beyond the range of the odds. */
#define CLASSES(g, f, n)                                                                           \
    more[0] = 1, more[1] = 3, more[2] = 4;                                                         \
    CHECK_OK(bregman_##g##_probabilities_to_eta_##f(more, out));                                   \
    CHECK(out[0] == 0.25 / n);                                                                     \
    CHECK_OK(bregman_##g##_eta_to_probabilities_##f(out, out));                                    \
    CHECK(out[n] == 1 - 0.25 * n);                                                                 \
    CHECK_OK(bregman_##g##_probabilities_to_theta_##f(more, out));                                 \
    CHECK_OK(bregman_##g##_theta_to_probabilities_##f(out, out));                                  \
    CHECK_NEAR(out[0], 0.25 / n, contract);                                                        \
    more[0] = 1000, more[1] = -1000, out[0] = -1000, out[1] = 0;                                   \
    CHECK_OK(bregman_##g##_divergence_##f(more, out, out));                                        \
    CHECK_NEAR(out[0], n == 1 ? 1000 : 1500 - 0.69314718055994531, contract);                      \
    CHECK_OK(bregman_##g##_theta_to_log_probabilities_##f(more, out));                             \
    CHECK(out[0] == 0 && out[n] == -1000)

#define TRINOULLI(f)                                                                               \
    FAMILY(trinoulli, f);                                                                          \
    TRIANGLES(trinoulli, f);                                                                       \
    CLASSES(trinoulli, f, 2);                                                                      \
    CHECK_OK(bregman_trinoulli_three_right_angles_##f(p, q, q, r));                                \
    CHECK_OK(bregman_trinoulli_triangle_angles_##f(p, q, r, 0, out));                              \
    for (i = 0; i < 3; i++) CHECK_WITHIN(out[i], 1.5707963267948966, solved);                      \
    p[0] = p[1] = q[0] = q[1] = 0;                                                                 \
    CHECK_STATUS(bregman_trinoulli_both_pythagoras_##f(p, q, r), BREGMAN_ERROR_COINCIDENT_POINTS)
#define BERNOULLI(f)                                                                               \
    FAMILY(bernoulli, f);                                                                          \
    CLASSES(bernoulli, f, 1)
/* With s = 1/8 and t = 1/6, r is p times st(2 - s - t)/(s + t - 2st). */
#define ITAKURA_SAITO(f)                                                                           \
    FAMILY(itakura_saito2, f);                                                                     \
    TRIANGLES(itakura_saito2, f);                                                                  \
    CHECK_OK(bregman_itakura_saito2_both_pythagoras_##f(p, r, out));                               \
    CHECK_NEAR(out[0], 41.0 / 144, 10 * solved)

#define CHECKS(g, BODY, T, f, relative, residual)                                                  \
    static void g##_##f(void)                                                                      \
    {                                                                                              \
        const double *want = g.want, contract = relative, solved = residual;                       \
        double tolerance = contract;                                                               \
        T p[2], q[2], r[2], a[2], b[2], out[4], more[3], ones[2] = {1, 1};                         \
        int i;                                                                                     \
        for (i = 0; i < 2; i++) {                                                                  \
            p[i] = (T)g.p[i], q[i] = (T)g.q[i], r[i] = (T)g.r[i];                                  \
            a[i] = (T)g.a[i], b[i] = (T)g.b[i];                                                    \
        }                                                                                          \
        BODY(f);                                                                                   \
    }
#define BOTH(g, BODY)                                                                              \
    CHECKS(g, BODY, float, f32, TOLERANCE_F32, 1e-4)                                               \
    CHECKS(g, BODY, double, f64, TOLERANCE_F64, 1e-9)

BOTH(trinoulli, TRINOULLI)
BOTH(bernoulli, BERNOULLI)
BOTH(itakura_saito2, ITAKURA_SAITO)

void check_fixed(void)
{
    trinoulli_f32(), bernoulli_f32(), itakura_saito2_f32();
    trinoulli_f64(), bernoulli_f64(), itakura_saito2_f64();
}
