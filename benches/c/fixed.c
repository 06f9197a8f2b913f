/* The three small families, each beside the formula as it is typed from the paper. */
#include <math.h>

#include "bench.h"

#pragma GCC push_options
#pragma GCC optimize("O3")
#include "../peers/typed_others.h"
#pragma GCC pop_options

#define PRIMAL BREGMAN_CONNECTION_PRIMAL
#define DUAL BREGMAN_CONNECTION_DUAL

/* Measures bregman_G_NAME_f32 with these arguments. */
#define ALONE(g, name, arguments)                                                                  \
    if (bench_wants(#g "_" #name "_f32")) {                                                        \
        bregman_status status = BREGMAN_OK;                                                        \
        MEASURE(#g "_" #name "_f32", x->label, D, OURS, status = bregman_##g##_##name##_f32 arguments) \
        bench_require(status);                                                                     \
    }
/* The same beside typed_G_NAME, which stores its result or returns it. */
#define BESIDE(g, name, arguments, typed, assignment)                                              \
    ALONE(g, name, arguments)                                                                      \
    if (bench_wants(#g "_" #name "_f32"))                                                          \
        MEASURE(#g "_" #name "_f32", x->label, D, "typed", assignment typed_##g##_##name typed)
#define STORES(g, name, arguments, typed) BESIDE(g, name, arguments, typed, )
#define RETURNS(g, name, arguments, typed) BESIDE(g, name, arguments, typed, out[3] =)

/* Three points, of which Bernoulli takes the first coordinates. */
typedef struct {
    const char *label;
    float p[2], q[2], r[2];
} Points;

static const Points LOG_ODDS[] = {
    {"apart", {-0.75f, 1.25f}, {0.9f, -1.6f}, {2.1f, 0.7f}},
    {"close", {1.3f, -2.2f}, {1.34f, -2.23f}, {1.27f, -2.25f}},
};
static const Points POWERS[] = {
    {"apart", {0.7f, 2.9f}, {1.9f, 0.8f}, {3.3f, 2.4f}},
    {"close", {310, 0.052f}, {322, 0.0505f}, {301, 0.051f}},
};

static float out[4], more[3], eta_p[2], eta_q[2], normal[2] = {1, 0.5f}, offset;

#define FAMILY(g)                                                                                  \
    bench_require(bregman_##g##_theta_to_eta_f32(p, eta_p));                                       \
    bench_require(bregman_##g##_theta_to_eta_f32(q, eta_q));                                       \
    offset = 0.75f * pair(D, normal, p) + 0.25f * pair(D, normal, r);                              \
    RETURNS(g, divergence, (p, q, out), (p, q))                                                    \
    STORES(g, theta_to_eta, (p, out), (p, out))                                                    \
    STORES(g, right_angle_flat, (p, q, out, more), (p, q, out, more))                              \
    RETURNS(g, potential, (p, out), (p))                                                           \
    RETURNS(g, dual_potential, (eta_p, out), (eta_p))                                              \
    RETURNS(g, dual_divergence, (eta_p, eta_q, out), (eta_p, eta_q))                               \
    STORES(g, eta_to_theta, (eta_p, out), (eta_p, out))                                            \
    STORES(g, hessian, (p, out), (p, out))                                                         \
    STORES(g, geodesic_point, (DUAL, p, q, 0.25f, out), (p, q, 0.25f, out))                        \
    STORES(g, bisector, (PRIMAL, p, q, out, more), (p, q, out, more))                              \
    RETURNS(g, chernoff_point, (PRIMAL, p, q, out, more), (p, q, out))                             \
    STORES(g, project, (PRIMAL, p, normal, &offset, 1, out), (p, normal, offset, out))             \
    ALONE(g, dual_hessian, (eta_p, out))                                                           \
    ALONE(g, right_angle_flat_along, (DUAL, p, q, out, more))                                      \
    ALONE(g, geodesic_tangent, (DUAL, p, q, 0.25f, out))                                           \
    ALONE(g, geodesic_range, (DUAL, p, q, out))                                                    \
    ALONE(g, chernoff_information, (PRIMAL, p, q, out))

#define CLASSES(g)                                                                                 \
    bench_require(bregman_##g##_theta_to_probabilities_f32(p, more));                              \
    STORES(g, probabilities_to_theta, (more, out), (more, out))                                    \
    STORES(g, theta_to_probabilities, (p, out), (p, out))                                          \
    STORES(g, theta_to_log_probabilities, (p, out), (p, out))                                      \
    ALONE(g, probabilities_to_eta, (more, out))                                                    \
    ALONE(g, eta_to_probabilities, (eta_p, out))

#define TRIANGLES(g)                                                                               \
    STORES(g, two_right_angles, (p, q, out), (p, q, out))                                          \
    STORES(g, triangle_angles, (p, q, r, 0, out), (p, q, r, out))                                  \
    ALONE(g, triangle_angle_excess, (p, q, r, 7, out))                                             \
    ALONE(g, two_right_angles_along, (PRIMAL, p, q, out))

#define ROWS(g, dimension, rows)                                                                   \
    __attribute__((noipa)) static void g##_rows(const Points *x)                                   \
    {                                                                                              \
        enum { D = dimension };                                                                    \
        const float *p = x->p, *q = x->q, *r = x->r;                                               \
        rows                                                                                       \
    }

ROWS(trinoulli, 2, FAMILY(trinoulli) CLASSES(trinoulli) TRIANGLES(trinoulli))
ROWS(bernoulli, 1, FAMILY(bernoulli) CLASSES(bernoulli))
ROWS(itakura_saito2, 2, FAMILY(itakura_saito2) TRIANGLES(itakura_saito2))

/* The solvers that search, on points where they find something. */
static void searches(void)
{
    enum { D = 2 };
    static const Points points = {"apart", {-0.25f, -1}, {0.75f, 1}, {1, 1.5f}};
    static const float odds[2] = {0.5f, -1}, spectrum[2] = {1, 1}, other[2] = {0.5f, 1.25f};
    const Points *x = &points;
    ALONE(trinoulli, three_right_angles, (x->p, x->q, out, more))
    ALONE(trinoulli, both_pythagoras, (odds, x->r, out))
    ALONE(itakura_saito2, both_pythagoras, (spectrum, other, out))
}

void bench_fixed(void)
{
    for (size_t i = 0; i < COUNT(LOG_ODDS); i++) {
        trinoulli_rows(&LOG_ODDS[i]);
        bernoulli_rows(&LOG_ODDS[i]);
        itakura_saito2_rows(&POWERS[i]);
    }
    searches();
}
