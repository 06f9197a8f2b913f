/* Geodesics, flats, triangles, projections, balls and centres. */
#include "manifold.h"

static const Domain RADIUS = {
    0, DBL_MAX, 0.01, 1, {{NAN, BREGMAN_ERROR_NOT_A_NUMBER}, {-1, ANY_ERROR}}};
static const Domain PARAMETER = {-DBL_MAX, DBL_MAX, 0, 1, {NOT_FINITE}};

#define CONNECTION constant((uint32_t)choose(0, 1), 2)
#define PAIR MANIFOLD, THETA, THETA, length(n)
#define EDGE MANIFOLD, CONNECTION, THETA, THETA, length(n)
#define OUT_THETA out(theta_domain(m), n)
#define OUT_VECTOR out(&FINITE, n)
#define BOOLEAN out_bytes(sizeof(int32_t))
#define ON(name, ...) ON_MANIFOLD(name, 36, __VA_ARGS__)

ON(geodesic_point, EDGE, real(&PARAMETER), OUT_THETA, WORKSPACE)
ON(geodesic_tangent, EDGE, real(&PARAMETER), OUT_VECTOR, WORKSPACE)
ON(geodesic_range, EDGE, out(&LOGIT, 2), WORKSPACE)
ON(tangent_inner_product, MANIFOLD, THETA, VECTOR, VECTOR, length(n), out(&LOGIT, 1), WORKSPACE)
ON(tangent_angle, MANIFOLD, THETA, VECTOR, VECTOR, length(n), out(&DIVERGENCE, 1), WORKSPACE)
ON(tangent_transport, MANIFOLD, CONNECTION, THETA, THETA, VECTOR, length(n), OUT_VECTOR, WORKSPACE)

ON(right_angle_flat, PAIR, OUT_VECTOR, out(&FINITE, 1))
ON(dual_right_angle_flat, PAIR, OUT_VECTOR, out(&FINITE, 1), WORKSPACE)
ON(right_angle_flat_along, EDGE, OUT_VECTOR, out(&FINITE, 1), WORKSPACE)
ON(bisector, EDGE, OUT_VECTOR, out(&FINITE, 1), WORKSPACE)
ON(flat_contains, VECTOR, real(&FINITE), VECTOR, length(n), BOOLEAN)

#define ON_TRIANGLE(name, ...) \
    ON_MANIFOLD(name, BREGMAN_MAX_TRIANGLE_DIMENSION, MANIFOLD, THETA, THETA, __VA_ARGS__)
#define DIMENSION \
    (spoil(BREGMAN_ERROR_DIMENSION_TOO_LARGE) ? BREGMAN_MAX_TRIANGLE_DIMENSION + 1 : length(n))
#define DUAL_EDGES constant((uint32_t)choose(0, 7), 8)
ON_TRIANGLE(triangle_angles, THETA, DIMENSION, DUAL_EDGES, out(&DIVERGENCE, 3))
ON_TRIANGLE(triangle_angle_excess, THETA, DIMENSION, DUAL_EDGES, out(&FINITE, 1))
ON_TRIANGLE(two_right_angles, DIMENSION, OUT_THETA)
ON_TRIANGLE(dual_two_right_angles, DIMENSION, OUT_THETA)
ON_MANIFOLD(two_right_angles_along, BREGMAN_MAX_TRIANGLE_DIMENSION, MANIFOLD, CONNECTION, THETA,
            THETA, DIMENSION, OUT_THETA)
ON_TRIANGLE(three_right_angles, DIMENSION, OUT_THETA, OUT_THETA)
ON_TRIANGLE(both_pythagoras, DIMENSION, OUT_THETA)

#define COUNT (spoil(BREGMAN_ERROR_TOO_MANY_CONSTRAINTS) ? BREGMAN_MAX_CONSTRAINTS + 1 : length(k))
#define FLATS MANIFOLD, CONNECTION, THETA, reals(&FINITE, k *n), reals(&FINITE, k), COUNT, length(n)
ON(project, FLATS, OUT_THETA, WORKSPACE_FOR(k))
ON(intersection_point, FLATS, OUT_THETA, out_bytes(sizeof(size_t)), WORKSPACE_FOR(k))
ON(intersection_line, FLATS, OUT_THETA, OUT_VECTOR, out(&LOGIT, 2), WORKSPACE_FOR(k))

ON(ball_contains, MANIFOLD, CONNECTION, THETA, real(&RADIUS), THETA, length(n), BOOLEAN)
ON(ball_boundary, MANIFOLD, CONNECTION, THETA, real(&RADIUS), THETA, length(n), OUT_THETA,
   WORKSPACE)
ON(bernoulli_upper_bound, real(&PROBABILITY), real(&RADIUS), out(&PROBABILITY, 1))
ON(bernoulli_lower_bound, real(&PROBABILITY), real(&RADIUS), out(&PROBABILITY, 1))

ON(centroid, MANIFOLD, CONNECTION, reals(theta_domain(m), k *n), reals(&WEIGHT, k), length(k),
   length(n), OUT_THETA, WORKSPACE)
ON(skew_jensen, EDGE, real(&PROBABILITY), out(&DIVERGENCE, 1), WORKSPACE)
ON(bhattacharyya, PAIR, out(&DIVERGENCE, 1), WORKSPACE)
ON(chernoff_information, EDGE, out(&DIVERGENCE, 1), WORKSPACE)
ON(chernoff_point, EDGE, OUT_THETA, out(&PROBABILITY, 1), WORKSPACE)
ON(fisher_rao, PAIR, out(&DIVERGENCE, 1), WORKSPACE)
