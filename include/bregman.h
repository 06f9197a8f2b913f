/*
 * bregman: divergences between distributions and between spectra, and their geometry.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Contents
 *
 *   1. Statuses and limits
 *   2. Trinoulli: three classes
 *   3. Bernoulli: two classes, with the functions of the trinoulli
 *   4. Itakura-Saito on two bins, likewise
 *   5. Scores of weights, logits and spectra
 *   6. Scores of integers, with no floating point
 *   7. Histograms: distances, drift tests and fitting
 *   8. The monitor
 *   9. Codebooks, centroids and k-means
 *  10. Generators at any dimension
 *  11. Geometry at any dimension
 *
 * These rules hold for every function.
 *
 * - Values are in nats. f(p, q) is D(p : q), with p the observation and q the reference.
 * - A suffix such as _f32 or _u16 is the type of the input. One comment serves every suffix.
 * - A call that can fail returns a bregman_status. On failure it leaves its outputs and its state
 *   alone, and bregman_status_text names the cause.
 * - A null pointer is an error, unless the function's comment allows it. Any other pointer must be
 *   aligned, and valid for the number of elements that the comment gives.
 * - Inputs may overlap each other. A function's comment says whether its outputs may overlap them.
 * - The caller owns all memory. Calls are re-entrant, take no lock and do not touch errno.
 * - The rounding mode must be the default, to nearest.
 *
 * Generated from src/capi by `cargo xtask header`. Do not edit.
 */

#ifndef BREGMAN_H
#define BREGMAN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== 1. Statuses and limits ================================================================== */

/** The most bins that any function takes: 2^24. */
#define BREGMAN_MAX_LENGTH 16777216

/** What every fallible function returns: `BREGMAN_OK` or a `BREGMAN_ERROR_*` constant. */
typedef int32_t bregman_status;

/** Success. */
#define BREGMAN_OK 0

/** A pointer is null. */
#define BREGMAN_ERROR_NULL_POINTER 1

/** The input is empty. */
#define BREGMAN_ERROR_EMPTY 2

/** The lengths do not match. */
#define BREGMAN_ERROR_LENGTH_MISMATCH 3

/** The input has more than 2^24 bins. */
#define BREGMAN_ERROR_TOO_LONG 4

/** An input is NaN. */
#define BREGMAN_ERROR_NOT_A_NUMBER 5

/** An input is negative. */
#define BREGMAN_ERROR_NEGATIVE 6

/** An input is infinite. */
#define BREGMAN_ERROR_INFINITE 7

/** All the weights are zero. */
#define BREGMAN_ERROR_ALL_ZERO 8

/** All the logits are minus infinity. */
#define BREGMAN_ERROR_ALL_MASKED 9

/** Several logits are plus infinity. */
#define BREGMAN_ERROR_SEVERAL_CERTAIN 10

/** A probability or a fraction is above 1. */
#define BREGMAN_ERROR_ABOVE_ONE 11

/** A constant is not one that the header names. */
#define BREGMAN_ERROR_UNKNOWN_CONSTANT 12

/** A buffer is too small. */
#define BREGMAN_ERROR_BUFFER_TOO_SMALL 13

/** Buffers overlap that must not. */
#define BREGMAN_ERROR_OVERLAP 14

/** A parameter is outside its documented range. */
#define BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE 15

/** The result is beyond the range or precision of the type. */
#define BREGMAN_ERROR_UNREPRESENTABLE 16

/** A point is outside the generator's domain. */
#define BREGMAN_ERROR_OUTSIDE_DOMAIN 17

/** The matrix is not symmetric and positive definite. */
#define BREGMAN_ERROR_NOT_POSITIVE_DEFINITE 18

/** Two points coincide. */
#define BREGMAN_ERROR_COINCIDENT_POINTS 19

/** A direction or a normal is zero. */
#define BREGMAN_ERROR_ZERO_VECTOR 20

/** The flats are parallel. */
#define BREGMAN_ERROR_PARALLEL_FLATS 21

/** There is no solution on the manifold. */
#define BREGMAN_ERROR_NO_SOLUTION 22

/** This manifold has no triangle with three right angles. */
#define BREGMAN_ERROR_NO_SUCH_TRIANGLE 23

/** No point of the domain meets the constraints. */
#define BREGMAN_ERROR_INFEASIBLE 24

/** The solver did not converge. */
#define BREGMAN_ERROR_NO_CONVERGENCE 25

/** The dimension is above the solver's limit. */
#define BREGMAN_ERROR_DIMENSION_TOO_LARGE 26

/** There are more constraints than the solver takes. */
#define BREGMAN_ERROR_TOO_MANY_CONSTRAINTS 27

/** The struct was not initialised. */
#define BREGMAN_ERROR_NOT_INITIALISED 28

/** Too few frames were learned. */
#define BREGMAN_ERROR_TOO_FEW_FRAMES 29

/** An index is out of range. */
#define BREGMAN_ERROR_INDEX_OUT_OF_RANGE 30

/** The saved model is damaged or truncated. */
#define BREGMAN_ERROR_DAMAGED_MODEL 31

/** The saved model has a format that this version does not know. */
#define BREGMAN_ERROR_UNKNOWN_FORMAT 32

/** The vectors are at different points. */
#define BREGMAN_ERROR_DIFFERENT_POINTS 33

/** The text of a status, as a static string. Never null, even for an unknown status. */
const char *bregman_status_text(bregman_status status);

/** The version of the linked library, as a static string such as "1.2.3". */
const char *bregman_version(void);

/** An index, of a reference or of a bin, and its divergence. */
typedef struct bregman_match_f32 {
    /** The position, from 0. */
    size_t index;
    /** The divergence, in nats. */
    float divergence;
} bregman_match_f32;
typedef struct bregman_match_f64 {
    size_t index;
    double divergence;
} bregman_match_f64;

/**
 * Which coordinates a construction is straight in: a `BREGMAN_CONNECTION_*` constant. Points are
 * given and returned in theta for both.
 */
typedef uint32_t bregman_connection;

/** Geodesics and flats that are straight in theta. */
#define BREGMAN_CONNECTION_PRIMAL 0

/**
 * Geodesics and flats that are straight in eta. A point whose eta underflows may give
 * BREGMAN_ERROR_UNREPRESENTABLE.
 */
#define BREGMAN_CONNECTION_DUAL 1

/* ==== 2. Trinoulli: three classes ============================================================= */

/*
 * These three families take no manifold, dimension or workspace, and are the quickest and smallest
 * functions here. Any output may overlap any input. Points are in theta unless they are named eta.
 *
 * The trinoulli's theta holds the log-odds of two classes against the third, and its eta their
 * probabilities: F = ln(1 + exp(theta[0]) + exp(theta[1])). Probabilities are NOT theta. Bernoulli is
 * the same with one class against a second. Itakura-Saito's theta holds two positive powers:
 * F = -ln(theta[0]) - ln(theta[1]), and eta = -1/theta.
 *
 * Rust's export_to_c! macro makes such a family of any generator, and these declare it. For example:
 * BREGMAN_DECLARE_FAMILY(month, 11, float, f32);
 */
#define BREGMAN_DECLARE_FAMILY(name, D, T, f)                                                      \
    bregman_status name##_potential_##f(const T[D], T *),                                          \
        name##_dual_potential_##f(const T[D], T *),                                                \
        name##_divergence_##f(const T[D], const T[D], T *),                                        \
        name##_dual_divergence_##f(const T[D], const T[D], T *),                                   \
        name##_theta_to_eta_##f(const T[D], T[D]),                                                 \
        name##_eta_to_theta_##f(const T[D], T[D]),                                                 \
        name##_hessian_##f(const T[D], T *),                                                       \
        name##_dual_hessian_##f(const T[D], T *),                                                  \
        name##_right_angle_flat_##f(const T[D], const T[D], T[D], T *),                            \
        name##_right_angle_flat_along_##f(bregman_connection, const T[D], const T[D], T[D], T *),  \
        name##_bisector_##f(bregman_connection, const T[D], const T[D], T[D], T *),                \
        name##_geodesic_point_##f(bregman_connection, const T[D], const T[D], T, T[D]),            \
        name##_geodesic_tangent_##f(bregman_connection, const T[D], const T[D], T, T[D]),          \
        name##_geodesic_range_##f(bregman_connection, const T[D], const T[D], T[2]),               \
        name##_project_##f(bregman_connection, const T[D], const T *, const T *, size_t, T[D]),    \
        name##_chernoff_point_##f(bregman_connection, const T[D], const T[D], T[D], T *),          \
        name##_chernoff_information_##f(bregman_connection, const T[D], const T[D], T *)
#define BREGMAN_DECLARE_CLASSES(name, D, N, T, f)                                                  \
    bregman_status name##_probabilities_to_theta_##f(const T[N], T[D]),                            \
        name##_probabilities_to_eta_##f(const T[N], T[D]),                                         \
        name##_theta_to_probabilities_##f(const T[D], T[N]),                                       \
        name##_theta_to_log_probabilities_##f(const T[D], T[N]),                                   \
        name##_eta_to_probabilities_##f(const T[D], T[N])
#define BREGMAN_DECLARE_TRIANGLES(name, D, T, f)                                                   \
    bregman_status name##_both_pythagoras_##f(const T[D], const T[D], T[D]),                       \
        name##_triangle_angles_##f(const T[D], const T[D], const T[D], uint32_t, T[3]),            \
        name##_triangle_angle_excess_##f(const T[D], const T[D], const T[D], uint32_t, T *),       \
        name##_two_right_angles_##f(const T[D], const T[D], T[D]),                                 \
        name##_two_right_angles_along_##f(bregman_connection, const T[D], const T[D], T[D])
#define BREGMAN_DECLARE_THREE_RIGHT_ANGLES(name, D, T, f)                                          \
    bregman_status name##_three_right_angles_##f(const T[D], const T[D], T[D], T[D])

/** F(theta). */
bregman_status bregman_trinoulli_potential_f32(const float theta[2], float *out);
bregman_status bregman_trinoulli_potential_f64(const double theta[2], double *out);

/** The conjugate G(eta). */
bregman_status bregman_trinoulli_dual_potential_f32(const float eta[2], float *out);
bregman_status bregman_trinoulli_dual_potential_f64(const double eta[2], double *out);

/** B_F(theta_1 : theta_2). On the trinoulli and Bernoulli it is the REVERSE KL(p_2 : p_1). */
bregman_status bregman_trinoulli_divergence_f32(const float theta_1[2], const float theta_2[2],
    float *out);
bregman_status bregman_trinoulli_divergence_f64(const double theta_1[2], const double theta_2[2],
    double *out);

/** B_G(eta_1 : eta_2). On the trinoulli and Bernoulli it is KL(p_1 : p_2). */
bregman_status bregman_trinoulli_dual_divergence_f32(const float eta_1[2], const float eta_2[2],
    float *out);
bregman_status bregman_trinoulli_dual_divergence_f64(const double eta_1[2], const double eta_2[2],
    double *out);

/** eta = grad F(theta). */
bregman_status bregman_trinoulli_theta_to_eta_f32(const float theta[2], float eta[2]);
bregman_status bregman_trinoulli_theta_to_eta_f64(const double theta[2], double eta[2]);

/** theta = grad G(eta). */
bregman_status bregman_trinoulli_eta_to_theta_f32(const float eta[2], float theta[2]);
bregman_status bregman_trinoulli_eta_to_theta_f64(const double eta[2], double theta[2]);

/** The Hessian of F, row by row. */
bregman_status bregman_trinoulli_hessian_f32(const float theta[2], float *matrix);
bregman_status bregman_trinoulli_hessian_f64(const double theta[2], double *matrix);

/** The Hessian of G, which is its inverse. */
bregman_status bregman_trinoulli_dual_hessian_f32(const float eta[2], float *matrix);
bregman_status bregman_trinoulli_dual_hessian_f64(const double eta[2], double *matrix);

/**
 * The theta-flat normal . theta_r = offset of the r that give pqr a right angle at q. normal
 * is the Hessian of F at q times (theta_p - theta_q), not rescaled.
 */
bregman_status bregman_trinoulli_right_angle_flat_f32(const float theta_p[2],
    const float theta_q[2], float normal[2], float *offset);
bregman_status bregman_trinoulli_right_angle_flat_f64(const double theta_p[2],
    const double theta_q[2], double normal[2], double *offset);

/** The same with edges of either kind. The dual one is an eta-flat. */
bregman_status bregman_trinoulli_right_angle_flat_along_f32(bregman_connection connection,
    const float theta_p[2], const float theta_q[2], float normal[2], float *offset);
bregman_status bregman_trinoulli_right_angle_flat_along_f64(bregman_connection connection,
    const double theta_p[2], const double theta_q[2], double normal[2], double *offset);

/**
 * The theta-flat of the x with B_F(x : a) = B_F(x : b), or the eta-flat of those with
 * B_F(a : x) = B_F(b : x). b is the nearer where normal . x exceeds the offset.
 */
bregman_status bregman_trinoulli_bisector_f32(bregman_connection connection, const float theta_a[2],
    const float theta_b[2], float normal[2], float *offset);
bregman_status bregman_trinoulli_bisector_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double normal[2], double *offset);

/** The point at t of the geodesic that is at theta_from for t = 0 and at theta_to for t = 1. */
bregman_status bregman_trinoulli_geodesic_point_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float t, float theta_out[2]);
bregman_status bregman_trinoulli_geodesic_point_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double t, double theta_out[2]);

/** The theta components of its velocity at t. */
bregman_status bregman_trinoulli_geodesic_tangent_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float t, float tangent[2]);
bregman_status bregman_trinoulli_geodesic_tangent_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double t, double tangent[2]);

/** The ends of the open interval of t in which it is in the domain. Either may be infinite. */
bregman_status bregman_trinoulli_geodesic_range_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float range[2]);
bregman_status bregman_trinoulli_geodesic_range_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double range[2]);

/**
 * The x on `count` theta-flats with the least B_F(x : y), or on eta-flats with the least
 * B_F(y : x). `normals` has a row for each. There may be up to 16, and redundant ones.
 */
bregman_status bregman_trinoulli_project_f32(bregman_connection connection, const float theta_y[2],
    const float *normals, const float *offsets, size_t count, float theta_x[2]);
bregman_status bregman_trinoulli_project_f64(bregman_connection connection, const double theta_y[2],
    const double *normals, const double *offsets, size_t count, double theta_x[2]);

/** The point x of the geodesic from a to b that is as far from both, and its parameter. */
bregman_status bregman_trinoulli_chernoff_point_f32(bregman_connection connection,
    const float theta_a[2], const float theta_b[2], float theta_x[2], float *alpha);
bregman_status bregman_trinoulli_chernoff_point_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double theta_x[2], double *alpha);

/** The divergence at that point: the Chernoff information. */
bregman_status bregman_trinoulli_chernoff_information_f32(bregman_connection connection,
    const float theta_a[2], const float theta_b[2], float *out);
bregman_status bregman_trinoulli_chernoff_information_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double *out);

/** The theta of positive probabilities or counts. */
bregman_status bregman_trinoulli_probabilities_to_theta_f32(const float probabilities[3],
    float theta[2]);
bregman_status bregman_trinoulli_probabilities_to_theta_f64(const double probabilities[3],
    double theta[2]);

/** Their eta. */
bregman_status bregman_trinoulli_probabilities_to_eta_f32(const float probabilities[3],
    float eta[2]);
bregman_status bregman_trinoulli_probabilities_to_eta_f64(const double probabilities[3],
    double eta[2]);

/** The probabilities at theta. They keep a rare last class, which 1 - sum(eta) loses. */
bregman_status bregman_trinoulli_theta_to_probabilities_f32(const float theta[2],
    float probabilities[3]);
bregman_status bregman_trinoulli_theta_to_probabilities_f64(const double theta[2],
    double probabilities[3]);

/** Their logarithms, also where they underflow. */
bregman_status bregman_trinoulli_theta_to_log_probabilities_f32(const float theta[2],
    float log_probabilities[3]);
bregman_status bregman_trinoulli_theta_to_log_probabilities_f64(const double theta[2],
    double log_probabilities[3]);

/** The probabilities at eta, which may lie on the boundary. */
bregman_status bregman_trinoulli_eta_to_probabilities_f32(const float eta[2],
    float probabilities[3]);
bregman_status bregman_trinoulli_eta_to_probabilities_f64(const double eta[2],
    double probabilities[3]);

/**
 * The angles at p, q and r in radians, each in the metric at its vertex. Bits 0, 1 and 2 of
 * dual_edges make pq, qr and rp dual geodesics.
 */
bregman_status bregman_trinoulli_triangle_angles_f32(const float theta_p[2], const float theta_q[2],
    const float theta_r[2], uint32_t dual_edges, float angles[3]);
bregman_status bregman_trinoulli_triangle_angles_f64(const double theta_p[2],
    const double theta_q[2], const double theta_r[2], uint32_t dual_edges, double angles[3]);

/** Their sum, less pi. */
bregman_status bregman_trinoulli_triangle_angle_excess_f32(const float theta_p[2],
    const float theta_q[2], const float theta_r[2], uint32_t dual_edges, float *out);
bregman_status bregman_trinoulli_triangle_angle_excess_f64(const double theta_p[2],
    const double theta_q[2], const double theta_r[2], uint32_t dual_edges, double *out);

/**
 * The r that gives pqr right angles at p and at q, with primal edges. If there is none,
 * BREGMAN_ERROR_PARALLEL_FLATS or BREGMAN_ERROR_NO_SOLUTION.
 */
bregman_status bregman_trinoulli_two_right_angles_f32(const float theta_p[2],
    const float theta_q[2], float theta_r[2]);
bregman_status bregman_trinoulli_two_right_angles_f64(const double theta_p[2],
    const double theta_q[2], double theta_r[2]);

/** The same with edges of either kind. */
bregman_status bregman_trinoulli_two_right_angles_along_f32(bregman_connection connection,
    const float theta_p[2], const float theta_q[2], float theta_r[2]);
bregman_status bregman_trinoulli_two_right_angles_along_f64(bregman_connection connection,
    const double theta_p[2], const double theta_q[2], double theta_r[2]);

/** The r other than q at which both dual Pythagorean theorems hold, with the right angle at q. */
bregman_status bregman_trinoulli_both_pythagoras_f32(const float theta_p[2], const float theta_q[2],
    float theta_r[2]);
bregman_status bregman_trinoulli_both_pythagoras_f64(const double theta_p[2],
    const double theta_q[2], double theta_r[2]);

/** The q', found by a search from q, and the r that give p q' r three right angles. */
bregman_status bregman_trinoulli_three_right_angles_f32(const float theta_p[2],
    const float theta_q[2], float theta_q_moved[2], float theta_r[2]);
bregman_status bregman_trinoulli_three_right_angles_f64(const double theta_p[2],
    const double theta_q[2], double theta_q_moved[2], double theta_r[2]);

/* ==== 3. Bernoulli: two classes, with the functions of the trinoulli ========================== */
bregman_status bregman_bernoulli_potential_f32(const float theta[1], float *out);
bregman_status bregman_bernoulli_potential_f64(const double theta[1], double *out);
bregman_status bregman_bernoulli_dual_potential_f32(const float eta[1], float *out);
bregman_status bregman_bernoulli_dual_potential_f64(const double eta[1], double *out);
bregman_status bregman_bernoulli_divergence_f32(const float theta_1[1], const float theta_2[1],
    float *out);
bregman_status bregman_bernoulli_divergence_f64(const double theta_1[1], const double theta_2[1],
    double *out);
bregman_status bregman_bernoulli_dual_divergence_f32(const float eta_1[1], const float eta_2[1],
    float *out);
bregman_status bregman_bernoulli_dual_divergence_f64(const double eta_1[1], const double eta_2[1],
    double *out);
bregman_status bregman_bernoulli_theta_to_eta_f32(const float theta[1], float eta[1]);
bregman_status bregman_bernoulli_theta_to_eta_f64(const double theta[1], double eta[1]);
bregman_status bregman_bernoulli_eta_to_theta_f32(const float eta[1], float theta[1]);
bregman_status bregman_bernoulli_eta_to_theta_f64(const double eta[1], double theta[1]);
bregman_status bregman_bernoulli_hessian_f32(const float theta[1], float *matrix);
bregman_status bregman_bernoulli_hessian_f64(const double theta[1], double *matrix);
bregman_status bregman_bernoulli_dual_hessian_f32(const float eta[1], float *matrix);
bregman_status bregman_bernoulli_dual_hessian_f64(const double eta[1], double *matrix);
bregman_status bregman_bernoulli_right_angle_flat_f32(const float theta_p[1],
    const float theta_q[1], float normal[1], float *offset);
bregman_status bregman_bernoulli_right_angle_flat_f64(const double theta_p[1],
    const double theta_q[1], double normal[1], double *offset);
bregman_status bregman_bernoulli_right_angle_flat_along_f32(bregman_connection connection,
    const float theta_p[1], const float theta_q[1], float normal[1], float *offset);
bregman_status bregman_bernoulli_right_angle_flat_along_f64(bregman_connection connection,
    const double theta_p[1], const double theta_q[1], double normal[1], double *offset);
bregman_status bregman_bernoulli_bisector_f32(bregman_connection connection, const float theta_a[1],
    const float theta_b[1], float normal[1], float *offset);
bregman_status bregman_bernoulli_bisector_f64(bregman_connection connection,
    const double theta_a[1], const double theta_b[1], double normal[1], double *offset);
bregman_status bregman_bernoulli_geodesic_point_f32(bregman_connection connection,
    const float theta_from[1], const float theta_to[1], float t, float theta_out[1]);
bregman_status bregman_bernoulli_geodesic_point_f64(bregman_connection connection,
    const double theta_from[1], const double theta_to[1], double t, double theta_out[1]);
bregman_status bregman_bernoulli_geodesic_tangent_f32(bregman_connection connection,
    const float theta_from[1], const float theta_to[1], float t, float tangent[1]);
bregman_status bregman_bernoulli_geodesic_tangent_f64(bregman_connection connection,
    const double theta_from[1], const double theta_to[1], double t, double tangent[1]);
bregman_status bregman_bernoulli_geodesic_range_f32(bregman_connection connection,
    const float theta_from[1], const float theta_to[1], float range[2]);
bregman_status bregman_bernoulli_geodesic_range_f64(bregman_connection connection,
    const double theta_from[1], const double theta_to[1], double range[2]);
bregman_status bregman_bernoulli_project_f32(bregman_connection connection, const float theta_y[1],
    const float *normals, const float *offsets, size_t count, float theta_x[1]);
bregman_status bregman_bernoulli_project_f64(bregman_connection connection, const double theta_y[1],
    const double *normals, const double *offsets, size_t count, double theta_x[1]);
bregman_status bregman_bernoulli_chernoff_point_f32(bregman_connection connection,
    const float theta_a[1], const float theta_b[1], float theta_x[1], float *alpha);
bregman_status bregman_bernoulli_chernoff_point_f64(bregman_connection connection,
    const double theta_a[1], const double theta_b[1], double theta_x[1], double *alpha);
bregman_status bregman_bernoulli_chernoff_information_f32(bregman_connection connection,
    const float theta_a[1], const float theta_b[1], float *out);
bregman_status bregman_bernoulli_chernoff_information_f64(bregman_connection connection,
    const double theta_a[1], const double theta_b[1], double *out);
bregman_status bregman_bernoulli_probabilities_to_theta_f32(const float probabilities[2],
    float theta[1]);
bregman_status bregman_bernoulli_probabilities_to_theta_f64(const double probabilities[2],
    double theta[1]);
bregman_status bregman_bernoulli_probabilities_to_eta_f32(const float probabilities[2],
    float eta[1]);
bregman_status bregman_bernoulli_probabilities_to_eta_f64(const double probabilities[2],
    double eta[1]);
bregman_status bregman_bernoulli_theta_to_probabilities_f32(const float theta[1],
    float probabilities[2]);
bregman_status bregman_bernoulli_theta_to_probabilities_f64(const double theta[1],
    double probabilities[2]);
bregman_status bregman_bernoulli_theta_to_log_probabilities_f32(const float theta[1],
    float log_probabilities[2]);
bregman_status bregman_bernoulli_theta_to_log_probabilities_f64(const double theta[1],
    double log_probabilities[2]);
bregman_status bregman_bernoulli_eta_to_probabilities_f32(const float eta[1],
    float probabilities[2]);
bregman_status bregman_bernoulli_eta_to_probabilities_f64(const double eta[1],
    double probabilities[2]);

/* ==== 4. Itakura-Saito on two bins, likewise ================================================== */
bregman_status bregman_itakura_saito2_potential_f32(const float theta[2], float *out);
bregman_status bregman_itakura_saito2_potential_f64(const double theta[2], double *out);
bregman_status bregman_itakura_saito2_dual_potential_f32(const float eta[2], float *out);
bregman_status bregman_itakura_saito2_dual_potential_f64(const double eta[2], double *out);
bregman_status bregman_itakura_saito2_divergence_f32(const float theta_1[2], const float theta_2[2],
    float *out);
bregman_status bregman_itakura_saito2_divergence_f64(const double theta_1[2],
    const double theta_2[2], double *out);
bregman_status bregman_itakura_saito2_dual_divergence_f32(const float eta_1[2],
    const float eta_2[2], float *out);
bregman_status bregman_itakura_saito2_dual_divergence_f64(const double eta_1[2],
    const double eta_2[2], double *out);
bregman_status bregman_itakura_saito2_theta_to_eta_f32(const float theta[2], float eta[2]);
bregman_status bregman_itakura_saito2_theta_to_eta_f64(const double theta[2], double eta[2]);
bregman_status bregman_itakura_saito2_eta_to_theta_f32(const float eta[2], float theta[2]);
bregman_status bregman_itakura_saito2_eta_to_theta_f64(const double eta[2], double theta[2]);
bregman_status bregman_itakura_saito2_hessian_f32(const float theta[2], float *matrix);
bregman_status bregman_itakura_saito2_hessian_f64(const double theta[2], double *matrix);
bregman_status bregman_itakura_saito2_dual_hessian_f32(const float eta[2], float *matrix);
bregman_status bregman_itakura_saito2_dual_hessian_f64(const double eta[2], double *matrix);
bregman_status bregman_itakura_saito2_right_angle_flat_f32(const float theta_p[2],
    const float theta_q[2], float normal[2], float *offset);
bregman_status bregman_itakura_saito2_right_angle_flat_f64(const double theta_p[2],
    const double theta_q[2], double normal[2], double *offset);
bregman_status bregman_itakura_saito2_right_angle_flat_along_f32(bregman_connection connection,
    const float theta_p[2], const float theta_q[2], float normal[2], float *offset);
bregman_status bregman_itakura_saito2_right_angle_flat_along_f64(bregman_connection connection,
    const double theta_p[2], const double theta_q[2], double normal[2], double *offset);
bregman_status bregman_itakura_saito2_bisector_f32(bregman_connection connection,
    const float theta_a[2], const float theta_b[2], float normal[2], float *offset);
bregman_status bregman_itakura_saito2_bisector_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double normal[2], double *offset);
bregman_status bregman_itakura_saito2_geodesic_point_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float t, float theta_out[2]);
bregman_status bregman_itakura_saito2_geodesic_point_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double t, double theta_out[2]);
bregman_status bregman_itakura_saito2_geodesic_tangent_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float t, float tangent[2]);
bregman_status bregman_itakura_saito2_geodesic_tangent_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double t, double tangent[2]);
bregman_status bregman_itakura_saito2_geodesic_range_f32(bregman_connection connection,
    const float theta_from[2], const float theta_to[2], float range[2]);
bregman_status bregman_itakura_saito2_geodesic_range_f64(bregman_connection connection,
    const double theta_from[2], const double theta_to[2], double range[2]);
bregman_status bregman_itakura_saito2_project_f32(bregman_connection connection,
    const float theta_y[2], const float *normals, const float *offsets, size_t count,
    float theta_x[2]);
bregman_status bregman_itakura_saito2_project_f64(bregman_connection connection,
    const double theta_y[2], const double *normals, const double *offsets, size_t count,
    double theta_x[2]);
bregman_status bregman_itakura_saito2_chernoff_point_f32(bregman_connection connection,
    const float theta_a[2], const float theta_b[2], float theta_x[2], float *alpha);
bregman_status bregman_itakura_saito2_chernoff_point_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double theta_x[2], double *alpha);
bregman_status bregman_itakura_saito2_chernoff_information_f32(bregman_connection connection,
    const float theta_a[2], const float theta_b[2], float *out);
bregman_status bregman_itakura_saito2_chernoff_information_f64(bregman_connection connection,
    const double theta_a[2], const double theta_b[2], double *out);
bregman_status bregman_itakura_saito2_triangle_angles_f32(const float theta_p[2],
    const float theta_q[2], const float theta_r[2], uint32_t dual_edges, float angles[3]);
bregman_status bregman_itakura_saito2_triangle_angles_f64(const double theta_p[2],
    const double theta_q[2], const double theta_r[2], uint32_t dual_edges, double angles[3]);
bregman_status bregman_itakura_saito2_triangle_angle_excess_f32(const float theta_p[2],
    const float theta_q[2], const float theta_r[2], uint32_t dual_edges, float *out);
bregman_status bregman_itakura_saito2_triangle_angle_excess_f64(const double theta_p[2],
    const double theta_q[2], const double theta_r[2], uint32_t dual_edges, double *out);
bregman_status bregman_itakura_saito2_two_right_angles_f32(const float theta_p[2],
    const float theta_q[2], float theta_r[2]);
bregman_status bregman_itakura_saito2_two_right_angles_f64(const double theta_p[2],
    const double theta_q[2], double theta_r[2]);
bregman_status bregman_itakura_saito2_two_right_angles_along_f32(bregman_connection connection,
    const float theta_p[2], const float theta_q[2], float theta_r[2]);
bregman_status bregman_itakura_saito2_two_right_angles_along_f64(bregman_connection connection,
    const double theta_p[2], const double theta_q[2], double theta_r[2]);
bregman_status bregman_itakura_saito2_both_pythagoras_f32(const float theta_p[2],
    const float theta_q[2], float theta_r[2]);
bregman_status bregman_itakura_saito2_both_pythagoras_f64(const double theta_p[2],
    const double theta_q[2], double theta_r[2]);

/* ==== 5. Scores of weights, logits and spectra ================================================ */

/**
 * KL(p : q) in nats, between the observation `p` and the reference `q`, each of `n` weights
 * (probabilities or counts) and each divided by its total. Infinite where only q is 0.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_kl_f64(const double *p, const double *q, size_t n, double *out);

/**
 * KL(softmax(x) : softmax(y)) in nats, from `n` logits a side. -INFINITY masks a class, and one
 * +INFINITY makes it certain.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_logits_f32(const float *x, const float *y, size_t n, float *out);
bregman_status bregman_kl_logits_f64(const double *x, const double *y, size_t n, double *out);

/**
 * The sum of p ln(p/q) - p + q over `n` weights a side, which are not normalised.
 * Any buffers may overlap.
 */
bregman_status bregman_extended_kl_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_extended_kl_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The sum of p/q - ln(p/q) - 1 between the observed power spectrum `p` and the reference `q`, of
 * `n` bins each. A bin that is 0 on both sides adds 0; on one side, infinity.
 * Any buffers may overlap.
 */
bregman_status bregman_itakura_saito_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_itakura_saito_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The Jensen-Shannon divergence (not its square root) of `n` weights a side, each divided by its
 * total: symmetric, and from 0 to ln 2.
 * Any buffers may overlap.
 */
bregman_status bregman_jensen_shannon_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_jensen_shannon_f64(const double *p, const double *q, size_t n, double *out);

/**
 * KL both ways, added, of `n` weights a side.
 * Any buffers may overlap.
 */
bregman_status bregman_jeffreys_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_jeffreys_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The COSH distance: Itakura-Saito both ways, averaged, of `n` powers a side.
 * Any buffers may overlap.
 */
bregman_status bregman_cosh_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_cosh_f64(const double *p, const double *q, size_t n, double *out);

/**
 * Itakura-Saito of `n` powers a side, at the gain on `q` that makes it least.
 * Any buffers may overlap.
 */
bregman_status bregman_gain_invariant_itakura_saito_f32(const float *p, const float *q, size_t n,
    float *out);
bregman_status bregman_gain_invariant_itakura_saito_f64(const double *p, const double *q, size_t n,
    double *out);

/**
 * The entropy in nats of the `n` weights `p`, divided by their total.
 * Any buffers may overlap.
 */
bregman_status bregman_entropy_f32(const float *p, size_t n, float *out);
bregman_status bregman_entropy_f64(const double *p, size_t n, double *out);

/**
 * The logarithm of the sum of exp(x) over `n` logits. All -INFINITY gives -INFINITY, and any
 * +INFINITY gives +INFINITY.
 * Any buffers may overlap.
 */
bregman_status bregman_logsumexp_f32(const float *x, size_t n, float *out);
bregman_status bregman_logsumexp_f64(const double *x, size_t n, double *out);

/** KL(p : q) in nats between two coins, from probabilities of 0 to 1. */
bregman_status bregman_bernoulli_kl_f32(float p, float q, float *out);
bregman_status bregman_bernoulli_kl_f64(double p, double q, double *out);

/** KL in nats between two coins, from their log-odds `x` and `y`, which may be infinite. */
bregman_status bregman_bernoulli_kl_logits_f32(float x, float y, float *out);
bregman_status bregman_bernoulli_kl_logits_f64(double x, double y, double *out);

/**
 * Writes the probabilities of `n` logits to the `n` elements of `out`. -INFINITY masks a class,
 * and one +INFINITY makes it certain. The buffers may overlap.
 */
bregman_status bregman_softmax_f32(const float *logits, size_t n, float *out);
bregman_status bregman_softmax_f64(const double *logits, size_t n, double *out);

/**
 * Writes the log-probabilities of `n` logits to the `n` elements of `out`, also where the
 * probabilities underflow. The buffers may overlap.
 */
bregman_status bregman_log_softmax_f32(const float *logits, size_t n, float *out);
bregman_status bregman_log_softmax_f64(const double *logits, size_t n, double *out);

/** Adds `count` to each of the `n` weights, in place, so that no bin is empty. */
bregman_status bregman_add_pseudo_count_f32(float *weights, size_t n, float count);
bregman_status bregman_add_pseudo_count_f64(double *weights, size_t n, double count);

/** Raises each of the `n` powers that is below `noise_floor` to it, in place. */
bregman_status bregman_apply_noise_floor_f32(float *powers, size_t n, float noise_floor);
bregman_status bregman_apply_noise_floor_f64(double *powers, size_t n, double noise_floor);

/**
 * The bits of an IEEE 754 binary16: cast a pointer to `_Float16`, `__fp16` or `float16_t`. Each is
 * widened exactly as it is loaded, and the score is computed in float. Any buffers may overlap.
 */
typedef uint16_t bregman_f16;

/** `bregman_kl_f32` of half-precision weights. */
bregman_status bregman_kl_f16(const bregman_f16 *p, const bregman_f16 *q, size_t n, float *out);

/** `bregman_jensen_shannon_f32` of half-precision weights. */
bregman_status bregman_jensen_shannon_f16(const bregman_f16 *p, const bregman_f16 *q, size_t n,
    float *out);

/** `bregman_entropy_f32` of half-precision weights. */
bregman_status bregman_entropy_f16(const bregman_f16 *p, size_t n, float *out);

/** `bregman_logsumexp_f32` of half-precision logits. */
bregman_status bregman_logsumexp_f16(const bregman_f16 *x, size_t n, float *out);

/** `bregman_kl_logits_f32` of half-precision logits. */
bregman_status bregman_kl_logits_f16(const bregman_f16 *x, const bregman_f16 *y, size_t n,
    float *out);

/* ==== 6. Scores of integers, with no floating point =========================================== */

/** 1 in fixed point. `BREGMAN_FIXED_ONE / 2` is a half. */
#define BREGMAN_FIXED_ONE ((uint64_t)1 << BREGMAN_FIXED_FRACTION_BITS)

/** The fixed-point score that is infinite, or too large for the format. */
#define BREGMAN_FIXED_INFINITY (~(uint64_t)0)

/**
 * KL(p : q) in fixed point, for two histograms of `n` counts. Each is divided by its total, which
 * must not be 0. `out` may overlap the inputs.
 */
bregman_status bregman_kl_u8(const uint8_t *p, const uint8_t *q, size_t n, uint64_t *out);
bregman_status bregman_kl_u16(const uint16_t *p, const uint16_t *q, size_t n, uint64_t *out);

/**
 * KL(p : q) in fixed point, after adding `pseudo_count` to each of the `n` counts of both. It is
 * in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
 */
bregman_status bregman_smoothed_kl_u8(const uint8_t *p, const uint8_t *q, size_t n,
    uint64_t pseudo_count, uint64_t *out);
bregman_status bregman_smoothed_kl_u16(const uint16_t *p, const uint16_t *q, size_t n,
    uint64_t pseudo_count, uint64_t *out);

/** The entropy in fixed point of a histogram of `n` counts, not all 0. `out` may overlap `p`. */
bregman_status bregman_entropy_u8(const uint8_t *p, size_t n, uint64_t *out);
bregman_status bregman_entropy_u16(const uint16_t *p, size_t n, uint64_t *out);

/**
 * The entropy in fixed point, after adding `pseudo_count` to each of the `n` counts. It is in
 * fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap `p`.
 */
bregman_status bregman_smoothed_entropy_u8(const uint8_t *p, size_t n, uint64_t pseudo_count,
    uint64_t *out);
bregman_status bregman_smoothed_entropy_u16(const uint16_t *p, size_t n, uint64_t pseudo_count,
    uint64_t *out);

/**
 * KL in fixed point between the softmaxes of `x_scale * x` and `y_scale * y`, for `n` logits each.
 * The scales are in fixed point, from 2^-16 to 64. A zero point does not enter. `out` may overlap
 * the inputs.
 */
bregman_status bregman_kl_logits_i8(const int8_t *x, uint64_t x_scale, const int8_t *y,
    uint64_t y_scale, size_t n, uint64_t *out);

/**
 * The Jeffreys divergence in fixed point, also known as the population stability index (PSI), for
 * two histograms of `n` counts. Each is divided by its total, which must not be 0. A bin that is
 * empty on one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
 */
bregman_status bregman_jeffreys_u16(const uint16_t *p, const uint16_t *q, size_t n, uint64_t *out);
bregman_status bregman_jeffreys_u32(const uint32_t *p, const uint32_t *q, size_t n, uint64_t *out);

/**
 * The Jeffreys divergence (PSI) in fixed point, after adding `pseudo_count` to each of the `n`
 * counts of both. It is in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
 */
bregman_status bregman_smoothed_jeffreys_u16(const uint16_t *p, const uint16_t *q, size_t n,
    uint64_t pseudo_count, uint64_t *out);
bregman_status bregman_smoothed_jeffreys_u32(const uint32_t *p, const uint32_t *q, size_t n,
    uint64_t pseudo_count, uint64_t *out);

/**
 * The two-sample G-test: were these two sets of `n` counts drawn from one distribution? Gives G
 * and its p-value, both in fixed point. Classes that are empty on both sides do not count, and
 * neither side may be all 0. The outputs may overlap the inputs.
 */
bregman_status bregman_g_test_u16(const uint16_t *a, const uint16_t *b, size_t n,
    uint64_t *statistic, uint64_t *p_value);
bregman_status bregman_g_test_u32(const uint32_t *a, const uint32_t *b, size_t n,
    uint64_t *statistic, uint64_t *p_value);

/**
 * The G-test's degrees of freedom: one less than the classes that are not empty on both sides.
 * `out` may overlap the inputs.
 */
bregman_status bregman_g_test_degrees_u16(const uint16_t *a, const uint16_t *b, size_t n,
    size_t *out);
bregman_status bregman_g_test_degrees_u32(const uint32_t *a, const uint32_t *b, size_t n,
    size_t *out);

/**
 * The G that counts from one source exceed with the chance `false_alarm_rate`, for either width of
 * count. Both are in fixed point, so 1% is `BREGMAN_FIXED_ONE / 100`. The rate is above 0 and at
 * most 1, and the degrees are below `BREGMAN_MAX_LENGTH`.
 */
bregman_status bregman_g_test_threshold_u32(size_t degrees_of_freedom, uint64_t false_alarm_rate,
    uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, for two spectra of `n` powers. A bin that is 0 on
 * one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
 */
bregman_status bregman_itakura_saito_u16(const uint16_t *p, const uint16_t *q, size_t n,
    uint64_t *out);
bregman_status bregman_itakura_saito_u32(const uint32_t *p, const uint32_t *q, size_t n,
    uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, of `p * 2^p_exponent` and `q * 2^q_exponent`, with
 * each of their `n` powers raised to at least `floor_level * 2^floor_exponent`. The exponents are
 * from -128 to 127. `out` may overlap the inputs.
 */
bregman_status bregman_block_itakura_saito_u16(const uint16_t *p, int32_t p_exponent,
    const uint16_t *q, int32_t q_exponent, size_t n, uint32_t floor_level, int32_t floor_exponent,
    uint64_t *out);
bregman_status bregman_block_itakura_saito_u32(const uint32_t *p, int32_t p_exponent,
    const uint32_t *q, int32_t q_exponent, size_t n, uint32_t floor_level, int32_t floor_exponent,
    uint64_t *out);

/**
 * Finds which of `count` rows of `n` powers has the least Itakura-Saito divergence from `query`,
 * and that divergence in fixed point. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_nearest_u16(const uint16_t *references, size_t count, size_t n,
    const uint16_t *query, size_t *index, uint64_t *divergence);
bregman_status bregman_nearest_u32(const uint32_t *references, size_t count, size_t n,
    const uint32_t *query, size_t *index, uint64_t *divergence);

/**
 * The nearest reference under the block Itakura-Saito divergence: row `i` of `references` stands
 * for itself times `2^exponents[i]`. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_block_nearest_u16(const uint16_t *references, const int8_t *exponents,
    size_t count, size_t n, const uint16_t *query, int32_t query_exponent, uint32_t floor_level,
    int32_t floor_exponent, size_t *index, uint64_t *divergence);
bregman_status bregman_block_nearest_u32(const uint32_t *references, const int8_t *exponents,
    size_t count, size_t n, const uint32_t *query, int32_t query_exponent, uint32_t floor_level,
    int32_t floor_exponent, size_t *index, uint64_t *divergence);

/**
 * The functions on integer inputs execute no floating-point operation. Their results, scales and
 * pseudo-counts are `uint64_t` with this many fractional bits.
 */
#define BREGMAN_FIXED_FRACTION_BITS 24

/* ==== 7. Histograms: distances, drift tests and fitting ======================================= */

/**
 * The elements of `workspace` that the closest weights need, for `count` constraints on `n` bins.
 * A workspace needs no setting up, keeps nothing between calls, and overlaps no other buffer.
 */
#define BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(count, n) \
    (5 * (size_t)(n) + 17 * ((size_t)(count) + 1))

/** The same for raking a table of `n` cells, whose margins have `count` sums in all. */
#define BREGMAN_RAKE_WORKSPACE_LENGTH(count, n) (4 * (size_t)(n) + 19 * (size_t)(count))

/**
 * The Bhattacharyya distance -ln sum sqrt(p q), of `n` weights a side, each divided by its total.
 * Infinite only if no bin has weight on both sides.
 * Any buffers may overlap.
 */
bregman_status bregman_histogram_bhattacharyya_f32(const float *p, const float *q, size_t n,
    float *out);
bregman_status bregman_histogram_bhattacharyya_f64(const double *p, const double *q, size_t n,
    double *out);

/**
 * The Hellinger distance sqrt(1 - sum sqrt(p q)), of `n` weights a side, each divided by its
 * total: a metric, from 0 to 1.
 * Any buffers may overlap.
 */
bregman_status bregman_histogram_hellinger_f32(const float *p, const float *q, size_t n,
    float *out);
bregman_status bregman_histogram_hellinger_f64(const double *p, const double *q, size_t n,
    double *out);

/**
 * The Chernoff information -min ln sum p^a q^(1 - a), over a from 0 to 1, of `n` weights a side,
 * each divided by its total. Infinite only if no bin has weight on both sides.
 * Any buffers may overlap.
 */
bregman_status bregman_histogram_chernoff_f32(const float *p, const float *q, size_t n, float *out);
bregman_status bregman_histogram_chernoff_f64(const double *p, const double *q, size_t n,
    double *out);

/**
 * The Fisher-Rao distance 2 arccos sum sqrt(p q), of `n` weights a side, each divided by its
 * total: a metric, from 0 to pi.
 * Any buffers may overlap.
 */
bregman_status bregman_histogram_fisher_rao_f32(const float *p, const float *q, size_t n,
    float *out);
bregman_status bregman_histogram_fisher_rao_f64(const double *p, const double *q, size_t n,
    double *out);

/**
 * Were `a` and `b`, the counts of `n` classes in two samples, drawn from one distribution? A small
 * `p_value` says no. `statistic` is G = 2 sum observed ln(observed / expected), and `p_value` the
 * chance that chi-square exceeds it. Classes that are empty on both sides do not count.
 * Give counts, not probabilities. Any buffers may overlap.
 */
bregman_status bregman_g_test_f32(const float *a, const float *b, size_t n, float *statistic,
    float *p_value);
bregman_status bregman_g_test_f64(const double *a, const double *b, size_t n, double *statistic,
    double *p_value);

/**
 * The G-test's degrees of freedom: one less than the number of classes that either sample has.
 * Any buffers may overlap.
 */
bregman_status bregman_g_test_degrees_f32(const float *a, const float *b, size_t n, size_t *out);
bregman_status bregman_g_test_degrees_f64(const double *a, const double *b, size_t n, size_t *out);

/**
 * The G that two samples of one distribution exceed with probability `false_alarm_rate`, which is
 * from 0 to 1: the upper quantile of chi-square. It is 0 with no degree of freedom.
 */
bregman_status bregman_g_test_threshold_f32(size_t degrees_of_freedom, float false_alarm_rate,
    float *out);
bregman_status bregman_g_test_threshold_f64(size_t degrees_of_freedom, double false_alarm_rate,
    double *out);

/**
 * The `n` weights x with the least extended KL(x : prior), among those with features * x = moments.
 * `features` is `count` rows of `n`. The total is free unless a row fixes it: for probabilities,
 * add a row of ones with a moment of 1. Constraints may be redundant, and zeros are ordinary in the
 * prior, the moments and the answer.
 *
 * BREGMAN_ERROR_INFEASIBLE is a proof that no weights on the prior's bins meet the constraints.
 * Size the workspace with BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH. `out` may overlap the inputs.
 */
bregman_status bregman_closest_weights_f32(const float *prior, const float *features,
    const float *moments, size_t count, size_t n, float *out, float *workspace,
    size_t workspace_length);
bregman_status bregman_closest_weights_f64(const double *prior, const double *features,
    const double *moments, size_t count, size_t n, double *out, double *workspace,
    size_t workspace_length);

/**
 * `bregman_closest_weights_f32` among the weights with lower <= features * x <= upper. Equal
 * bounds make an equation, and -INFINITY or INFINITY leaves a side open.
 *
 * With the `count` `multipliers`, x = prior * exp(sum of multiplier * feature) wherever x is not 0.
 * One is positive if its lower bound binds, negative if its upper does, and otherwise 0. The
 * outputs may overlap the inputs.
 */
bregman_status bregman_closest_weights_within_f32(const float *prior, const float *features,
    const float *lower, const float *upper, size_t count, size_t n, float *out, float *multipliers,
    float *workspace, size_t workspace_length);
bregman_status bregman_closest_weights_within_f64(const double *prior, const double *features,
    const double *lower, const double *upper, size_t count, size_t n, double *out,
    double *multipliers, double *workspace, size_t workspace_length);

/**
 * The `dimension` + 1 probabilities of greatest entropy, among those that give each of `count`
 * features its mean in `moments`: the closest weights to a uniform prior, with a total of 1.
 * `features` is `count` rows of `dimension` + 1. The output may overlap the inputs.
 *
 * Size the workspace with BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(count, dimension + 1). For up to
 * 16 moments, BREGMAN_WORKSPACE_LENGTH(dimension, count) is enough too.
 */
bregman_status bregman_maximum_entropy_f32(const float *features, const float *moments,
    size_t count, size_t dimension, float *probabilities, float *workspace,
    size_t workspace_length);
bregman_status bregman_maximum_entropy_f64(const double *features, const double *moments,
    size_t count, size_t dimension, double *probabilities, double *workspace,
    size_t workspace_length);

/**
 * The point of BREGMAN_MANIFOLD_GAUSSIAN with these `n` means and `n` positive variances. `theta`
 * has 2 * `n` elements, and overlaps neither input.
 */
bregman_status bregman_normal_to_theta_f32(const float *means, const float *variances, size_t n,
    float *theta);
bregman_status bregman_normal_to_theta_f64(const double *means, const double *variances, size_t n,
    double *theta);

/**
 * The `n` means and `n` variances of a point of BREGMAN_MANIFOLD_GAUSSIAN. `theta` has 2 * `n`
 * elements. No buffers may overlap.
 */
bregman_status bregman_theta_to_normal_f32(const float *theta, size_t n, float *means,
    float *variances);
bregman_status bregman_theta_to_normal_f64(const double *theta, size_t n, double *means,
    double *variances);

/**
 * The closest weights to the table `seed`, of `rows` rows of `columns`, among those with these
 * `rows` row sums and `columns` column sums. This is iterative proportional fitting.
 *
 * The workspace has BREGMAN_RAKE_WORKSPACE_LENGTH(rows + columns, rows * columns) elements. `out`
 * may overlap the inputs.
 */
bregman_status bregman_rake_f32(const float *seed, const float *row_sums, const float *column_sums,
    size_t rows, size_t columns, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_rake_f64(const double *seed, const double *row_sums,
    const double *column_sums, size_t rows, size_t columns, double *out, double *workspace,
    size_t workspace_length);

/**
 * `bregman_rake_f32` for a table with up to 32 `axes`, whose lengths are in `shape` and whose last
 * index runs fastest. Each of the `count` `margins` has bit i set if it keeps axis i, and is summed
 * over the other axes. `sums` holds them end to end, each laid out as the table is.
 *
 * Size the workspace with BREGMAN_RAKE_WORKSPACE_LENGTH. `out` may overlap the inputs.
 */
bregman_status bregman_rake_margins_f32(const float *seed, const size_t *shape, size_t axes,
    const uint32_t *margins, size_t count, const float *sums, float *out, float *workspace,
    size_t workspace_length);
bregman_status bregman_rake_margins_f64(const double *seed, const size_t *shape, size_t axes,
    const uint32_t *margins, size_t count, const double *sums, double *out, double *workspace,
    size_t workspace_length);

/* ==== 8. The monitor ========================================================================== */

/** The elements in the storage of a monitor of `n` bins with room for `regimes` regimes. */
#define BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, regimes) \
    ((size_t)(regimes) * (2 * (size_t)(n) + 8) + 4 * (size_t)(n))

/** The elements in the storage of a monitor of `n` bins. */
#define BREGMAN_MONITOR_STORAGE_LENGTH(n) \
    BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, BREGMAN_DEFAULT_REGIMES)

/** The bytes in a saved model of `n` bins and `regimes` regimes. */
#define BREGMAN_MONITOR_MODEL_LENGTH_FOR(n, regimes) \
    ((size_t)(regimes) * (6 * (size_t)(n) + 32) + 56)

/** The most bytes that a monitor of `n` bins saves. */
#define BREGMAN_MONITOR_MODEL_LENGTH(n) BREGMAN_MONITOR_MODEL_LENGTH_FOR(n, BREGMAN_DEFAULT_REGIMES)

/**
 * The fewest frames that make a monitor ready. A few hundred of each regime make it more sensitive.
 */
#define BREGMAN_MIN_LEARNING_FRAMES 64

/** The regimes that a monitor has room for, unless it is told otherwise. */
#define BREGMAN_DEFAULT_REGIMES 8

/** The most regimes that a monitor can have room for. */
#define BREGMAN_MAX_REGIMES 64

/** A new monitor's sensitivity, in percent. */
#define BREGMAN_DEFAULT_SENSITIVITY 100

/**
 * What a monitor makes of a change in the level of the whole spectrum: a `BREGMAN_GAIN_*` constant.
 */
typedef uint32_t bregman_gain;

/** Up to 3 dB either way is no fault. More is. This is the default. */
#define BREGMAN_GAIN_WATCHED 0

/** Only the spectrum's shape counts, as after a sensor is remounted or a microphone moved. */
#define BREGMAN_GAIN_IGNORED 1

/** Whether a monitor can judge frames and, if not, why: a `BREGMAN_READINESS_*` constant. */
typedef uint32_t bregman_readiness;

/** It has learned fewer than `BREGMAN_MIN_LEARNING_FRAMES`. */
#define BREGMAN_READINESS_TOO_FEW_FRAMES 0

/** The latest frame was all zeros, which teach nothing: check the sensor. */
#define BREGMAN_READINESS_SILENT 1

/** Most frames so far resemble too few others to make a regime: go on learning. */
#define BREGMAN_READINESS_UNSETTLED 2

/** It can judge frames, and be saved. Once ready, it stays so. */
#define BREGMAN_READINESS_READY 3

/**
 * A monitor for a machine's power spectra. It learns the machine's regimes, such as its speeds,
 * from healthy frames. Then it scores each new frame against the nearest, and adds up the evidence
 * of a fault. The `_u32` functions run no floating-point operation, and give the same bits on every
 * target. Only the library writes the fields.
 */
typedef struct bregman_monitor_f32 {
    /** The caller's storage. */
    float *storage;
    /** The bins in a frame. */
    size_t n;
    /** The regimes that there is room for. */
    size_t regimes;
    /** Private. */
    uint32_t state[24];
} bregman_monitor_f32;
typedef struct bregman_monitor_f64 {
    double *storage;
    size_t n;
    size_t regimes;
    uint32_t state[24];
} bregman_monitor_f64;
typedef struct bregman_monitor_u32 {
    uint32_t *storage;
    size_t n;
    size_t regimes;
    uint32_t state[24];
} bregman_monitor_u32;

/** How far a monitor's learning has come. */
typedef struct bregman_progress {
    /** Whether it is ready, or why not. */
    bregman_readiness readiness;
    /** The frames that it has learned. Silent ones do not count. */
    uint32_t frames;
    /** The regimes that it has found. */
    uint32_t regimes;
} bregman_progress;

/** What a monitor makes of a frame. With `_u32`, the score and the evidence are in fixed point. */
typedef struct bregman_reading_f32 {
    /**
     * The mean, over the bins, of the Itakura-Saito divergence from the regime over its healthy
     * value: about 1 for a healthy frame. For a restored baseline, the plain divergence.
     */
    float score;
    /** The evidence of a fault so far: from 0 to 2. */
    float evidence;
    /** 1 while the evidence is at least 1, otherwise 0. */
    uint32_t alarm;
    /** The nearest regime, from 0. The latest one is kept for as long as the frames fit it. */
    uint32_t regime;
} bregman_reading_f32;
typedef struct bregman_reading_f64 {
    double score;
    double evidence;
    uint32_t alarm;
    uint32_t regime;
} bregman_reading_f64;
typedef struct bregman_reading_u32 {
    uint64_t score;
    uint64_t evidence;
    uint32_t alarm;
    uint32_t regime;
} bregman_reading_u32;

/** A bin, and its part of a score in fixed point. */
typedef struct bregman_match_u32 {
    /** The position, from 0. */
    size_t index;
    /** In fixed point. */
    uint64_t divergence;
} bregman_match_u32;

/**
 * Starts a monitor of `n` bins that has learned nothing. Powers below `noise_floor` count as equal
 * to it; with 0, every power counts, and empty bins are still ordinary. It keeps a pointer to
 * `storage`, of at least `BREGMAN_MONITOR_STORAGE_LENGTH(n)` elements. No argument of this or a later
 * call may overlap the monitor or its storage.
 */
bregman_status bregman_monitor_init_f32(struct bregman_monitor_f32 *monitor, float noise_floor,
    size_t n, float *storage, size_t storage_length);
bregman_status bregman_monitor_init_f64(struct bregman_monitor_f64 *monitor, double noise_floor,
    size_t n, double *storage, size_t storage_length);

/**
 * Starts a monitor of integer powers, as `bregman_monitor_init_f32` does. The noise floor is
 * `floor_level` * 2^`floor_exponent`, and every exponent is from -128 to 127.
 */
bregman_status bregman_monitor_init_u32(struct bregman_monitor_u32 *monitor, uint32_t floor_level,
    int32_t floor_exponent, size_t n, uint32_t *storage, size_t storage_length);

/**
 * Starts a monitor with room for 1 to `BREGMAN_MAX_REGIMES` regimes, in storage of at least
 * `BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, regimes)` elements. If it finds more, it merges the closest.
 */
bregman_status bregman_monitor_init_regimes_f32(struct bregman_monitor_f32 *monitor,
    float noise_floor, size_t n, size_t regimes, float *storage, size_t storage_length);
bregman_status bregman_monitor_init_regimes_f64(struct bregman_monitor_f64 *monitor,
    double noise_floor, size_t n, size_t regimes, double *storage, size_t storage_length);

/** `bregman_monitor_init_u32` with room for `regimes` regimes. */
bregman_status bregman_monitor_init_regimes_u32(struct bregman_monitor_u32 *monitor,
    uint32_t floor_level, int32_t floor_exponent, size_t n, size_t regimes, uint32_t *storage,
    size_t storage_length);

/**
 * Sets the sensitivity, from 10 to 1000 percent of the default: at 200, a change of half the
 * divergence is evidence, and at 50 it takes twice. It has no effect on what is learned.
 */
bregman_status bregman_monitor_set_sensitivity_f32(struct bregman_monitor_f32 *monitor,
    uint32_t percent);
bregman_status bregman_monitor_set_sensitivity_f64(struct bregman_monitor_f64 *monitor,
    uint32_t percent);
bregman_status bregman_monitor_set_sensitivity_u32(struct bregman_monitor_u32 *monitor,
    uint32_t percent);

/** Sets whether the overall gain counts, in the frames that are learned or judged from here on. */
bregman_status bregman_monitor_set_gain_f32(struct bregman_monitor_f32 *monitor, bregman_gain gain);
bregman_status bregman_monitor_set_gain_f64(struct bregman_monitor_f64 *monitor, bregman_gain gain);
bregman_status bregman_monitor_set_gain_u32(struct bregman_monitor_u32 *monitor, bregman_gain gain);

/**
 * Learns from a healthy frame of `n` powers, and clears the evidence. Give the frames in order, with
 * the overlap that they will have later. It adds to what was learned, loaded or restored before.
 */
bregman_status bregman_monitor_learn_f32(struct bregman_monitor_f32 *monitor, const float *frame);
bregman_status bregman_monitor_learn_f64(struct bregman_monitor_f64 *monitor, const double *frame);

/** Learns from the `n` powers `frame` * 2^`exponent`, as `bregman_monitor_learn_f32` does. */
bregman_status bregman_monitor_learn_u32(struct bregman_monitor_u32 *monitor, const uint32_t *frame,
    int32_t exponent);

/** Says whether the monitor is ready, or why not, and what it has learned. */
bregman_status bregman_monitor_progress_f32(const struct bregman_monitor_f32 *monitor,
    struct bregman_progress *progress);
bregman_status bregman_monitor_progress_f64(const struct bregman_monitor_f64 *monitor,
    struct bregman_progress *progress);
bregman_status bregman_monitor_progress_u32(const struct bregman_monitor_u32 *monitor,
    struct bregman_progress *progress);

/**
 * Scores a frame of `n` powers and adds its evidence. A monitor that is not ready returns
 * `BREGMAN_ERROR_TOO_FEW_FRAMES`. `reading` may overlap the frame.
 */
bregman_status bregman_monitor_update_f32(struct bregman_monitor_f32 *monitor, const float *frame,
    struct bregman_reading_f32 *reading);
bregman_status bregman_monitor_update_f64(struct bregman_monitor_f64 *monitor, const double *frame,
    struct bregman_reading_f64 *reading);

/** Scores the `n` powers `frame` * 2^`exponent`, as `bregman_monitor_update_f32` does. */
bregman_status bregman_monitor_update_u32(struct bregman_monitor_u32 *monitor,
    const uint32_t *frame, int32_t exponent, struct bregman_reading_u32 *reading);

/** Clears the evidence and the alarm, and keeps what was learned. */
bregman_status bregman_monitor_reset_f32(struct bregman_monitor_f32 *monitor);
bregman_status bregman_monitor_reset_f64(struct bregman_monitor_f64 *monitor);
bregman_status bregman_monitor_reset_u32(struct bregman_monitor_u32 *monitor);

/**
 * Writes the `k` bins that are furthest from the nearest regime to `bins`, greatest first, each with
 * its part of the score. `k` is from 1 to `n`. The spectrum judged is the geometric mean of the frames
 * behind the evidence.
 */
bregman_status bregman_monitor_top_bins_f32(const struct bregman_monitor_f32 *monitor, size_t k,
    struct bregman_match_f32 *bins);
bregman_status bregman_monitor_top_bins_f64(const struct bregman_monitor_f64 *monitor, size_t k,
    struct bregman_match_f64 *bins);
bregman_status bregman_monitor_top_bins_u32(const struct bregman_monitor_u32 *monitor, size_t k,
    struct bregman_match_u32 *bins);

/**
 * Writes the regimes and the settings to `model`, which has room for `capacity` bytes, and their
 * number to `length`. `BREGMAN_MONITOR_MODEL_LENGTH(n)` bytes are enough for the default regimes. The
 * bytes are the same on every target, and a monitor of any type can load them.
 */
bregman_status bregman_monitor_save_f32(const struct bregman_monitor_f32 *monitor, uint8_t *model,
    size_t capacity, size_t *length);
bregman_status bregman_monitor_save_f64(const struct bregman_monitor_f64 *monitor, uint8_t *model,
    size_t capacity, size_t *length);
bregman_status bregman_monitor_save_u32(const struct bregman_monitor_u32 *monitor, uint8_t *model,
    size_t capacity, size_t *length);

/**
 * Takes up the model and the settings at the start of the `length` bytes of `model`, with no evidence.
 * It refuses a model that is damaged or truncated, or has a later format, other bins, or more regimes
 * than the monitor has room for.
 */
bregman_status bregman_monitor_load_f32(struct bregman_monitor_f32 *monitor, const uint8_t *model,
    size_t length);
bregman_status bregman_monitor_load_f64(struct bregman_monitor_f64 *monitor, const uint8_t *model,
    size_t length);
bregman_status bregman_monitor_load_u32(struct bregman_monitor_u32 *monitor, const uint8_t *model,
    size_t length);

/**
 * Takes up one regime as plain numbers, such as version 0.1 saved, with no evidence: the `n` powers of
 * `baseline`, and in `calibration` a noise floor, an allowance and a threshold. A score is then the
 * Itakura-Saito divergence from the baseline, with both raised to the floor, and a frame adds
 * (score - allowance) / threshold to the evidence, until more is learned. The noise floor and the
 * threshold must not be 0.
 */
bregman_status bregman_monitor_restore_f32(struct bregman_monitor_f32 *monitor,
    const float *baseline, const float *calibration);
bregman_status bregman_monitor_restore_f64(struct bregman_monitor_f64 *monitor,
    const double *baseline, const double *calibration);

/* ==== 9. Codebooks, centroids and k-means ===================================================== */

/** KL(query : reference), with each divided by its total. */
#define BREGMAN_MEASURE_KL (&bregman_measure_kl)
/** Itakura-Saito(query : reference). */
#define BREGMAN_MEASURE_ITAKURA_SAITO (&bregman_measure_itakura_saito)
/** Extended KL(query : reference). */
#define BREGMAN_MEASURE_EXTENDED_KL (&bregman_measure_extended_kl)
/** KL(reference : query), with each divided by its total. */
#define BREGMAN_MEASURE_REVERSE_KL (&bregman_measure_reverse_kl)
/** Itakura-Saito(reference : query). */
#define BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO (&bregman_measure_reverse_itakura_saito)
/** Extended KL(reference : query). */
#define BREGMAN_MEASURE_REVERSE_EXTENDED_KL (&bregman_measure_reverse_extended_kl)
/** Itakura-Saito(query : reference) at the best gain on the reference. */
#define BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO \
    (&bregman_measure_gain_invariant_itakura_saito)

/** The elements in the table of a codebook of `count` references of `n` bins. */
#define BREGMAN_CODEBOOK_TABLE_LENGTH(count, n) ((size_t)(count) * ((size_t)(n) + 3))

/** The elements in the storage of a running centroid of `n` bins. */
#define BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n) (2 * (size_t)(n))

/** The elements in the workspace of k-means, for `k` centroids of `n` bins. */
#define BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n) \
    (BREGMAN_CODEBOOK_TABLE_LENGTH(k, n) + BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n))

/** The functions of one measure. */
typedef struct bregman_measure_table bregman_measure_table;

/**
 * A divergence between a query and a reference: a `BREGMAN_MEASURE_*` constant, or one made from
 * a manifold. A program links only the measures that it names.
 */
typedef const struct bregman_measure_table *bregman_measure;

extern const struct bregman_measure_table bregman_measure_kl;

extern const struct bregman_measure_table bregman_measure_itakura_saito;

extern const struct bregman_measure_table bregman_measure_extended_kl;

extern const struct bregman_measure_table bregman_measure_reverse_kl;

extern const struct bregman_measure_table bregman_measure_reverse_itakura_saito;

extern const struct bregman_measure_table bregman_measure_reverse_extended_kl;

extern const struct bregman_measure_table bregman_measure_gain_invariant_itakura_saito;

/**
 * Finds which of `count` rows of `n` has the least divergence from `query`, by one pairwise call
 * each. It needs no table; a codebook gives the same answer many times faster. The outputs may
 * overlap the inputs.
 */
bregman_status bregman_nearest_f32(bregman_measure measure, const float *references, size_t count,
    size_t n, const float *query, size_t *index, float *divergence);
bregman_status bregman_nearest_f64(bregman_measure measure, const double *references, size_t count,
    size_t n, const double *query, size_t *index, double *divergence);

/**
 * References, prepared so that a search costs about one dot product each. Every answer is the one
 * that scoring them all would give. Among equal divergences, infinity included, the lowest index
 * comes first. Several threads may search at once. Only the library writes the fields.
 */
typedef struct bregman_codebook_f32 {
    /** The caller's references. */
    const float *references;
    /** The caller's table. */
    float *table;
    /** The number of references. */
    size_t count;
    /** The bins in each. */
    size_t n;
    /** The divergence. */
    bregman_measure measure;
} bregman_codebook_f32;
typedef struct bregman_codebook_f64 {
    const double *references;
    double *table;
    size_t count;
    size_t n;
    bregman_measure measure;
} bregman_codebook_f64;

/**
 * Prepares `count` rows of `n` as a codebook. It keeps pointers to `references`, which may be in
 * flash, and to `table`, of at least `BREGMAN_CODEBOOK_TABLE_LENGTH(count, n)` elements; leave
 * both alone while it is in use. Nothing may overlap.
 */
bregman_status bregman_codebook_init_f32(struct bregman_codebook_f32 *book, bregman_measure measure,
    const float *references, size_t count, size_t n, float *table, size_t table_length);
bregman_status bregman_codebook_init_f64(struct bregman_codebook_f64 *book, bregman_measure measure,
    const double *references, size_t count, size_t n, double *table, size_t table_length);

/**
 * Finds the reference of least divergence from `query`, of `n` bins. The outputs may overlap the
 * query.
 */
bregman_status bregman_codebook_nearest_f32(const struct bregman_codebook_f32 *book,
    const float *query, size_t *index, float *divergence);
bregman_status bregman_codebook_nearest_f64(const struct bregman_codebook_f64 *book,
    const double *query, size_t *index, double *divergence);

/**
 * Finds the reference of least divergence from each of `count` queries, which are rows of `n`, and
 * writes it to that one of the `count` `matches`. On an application processor this takes about
 * 60% of the time of one call each. `matches` must not overlap the inputs.
 */
bregman_status bregman_codebook_nearest_batch_f32(const struct bregman_codebook_f32 *book,
    const float *queries, size_t count, struct bregman_match_f32 *matches);
bregman_status bregman_codebook_nearest_batch_f64(const struct bregman_codebook_f64 *book,
    const double *queries, size_t count, struct bregman_match_f64 *matches);

/**
 * Writes the `k` references of least divergence from `query` to `matches`, nearest first. `k` is
 * from 1 to `count`. `matches` must not overlap the inputs.
 */
bregman_status bregman_codebook_top_k_f32(const struct bregman_codebook_f32 *book,
    const float *query, size_t k, struct bregman_match_f32 *matches);
bregman_status bregman_codebook_top_k_f64(const struct bregman_codebook_f64 *book,
    const double *query, size_t k, struct bregman_match_f64 *matches);

/**
 * Writes the divergence of each of the `count` references to `scores`, at the cost of a pairwise
 * call each. `scores` must not overlap the inputs.
 */
bregman_status bregman_codebook_scores_f32(const struct bregman_codebook_f32 *book,
    const float *query, float *scores);
bregman_status bregman_codebook_scores_f64(const struct bregman_codebook_f64 *book,
    const double *query, double *scores);

/**
 * Copies `reference`, of `n` bins, to row `index` of `references`, and prepares that row alone.
 * `references` is the array that the codebook was given, passed again because it is now written.
 * `reference` must not overlap it or the table.
 */
bregman_status bregman_codebook_replace_f32(struct bregman_codebook_f32 *book, float *references,
    size_t index, const float *reference);
bregman_status bregman_codebook_replace_f64(struct bregman_codebook_f64 *book, double *references,
    size_t index, const double *reference);

/**
 * The reference of least mean divergence from the frames added so far: their arithmetic mean, or
 * under a reverse measure their geometric mean (harmonic, for Itakura-Saito), which stays 0 in any
 * bin that was ever empty. Gain-invariant Itakura-Saito takes the mean of the frames, each at a
 * geometric mean of 1. Only the library writes the fields.
 */
typedef struct bregman_running_centroid_f32 {
    /** The caller's storage. */
    float *storage;
    /** The bins in a frame. */
    size_t n;
    /** The least weight of a new frame. */
    float forgetting;
    /** The divergence. */
    bregman_measure measure;
    /** The frames added, up to 2^32 - 1. */
    uint32_t frames;
} bregman_running_centroid_f32;
typedef struct bregman_running_centroid_f64 {
    double *storage;
    size_t n;
    double forgetting;
    bregman_measure measure;
    uint32_t frames;
} bregman_running_centroid_f64;

/**
 * Starts an empty centroid of `n` bins. Frame number t enters with the weight
 * max(1/t, `forgetting`), where `forgetting` is at least 0 and below 1. It keeps a pointer to
 * `storage`, of at least `BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n)` elements. Nothing may overlap.
 */
bregman_status bregman_running_centroid_init_f32(struct bregman_running_centroid_f32 *centroid,
    bregman_measure measure, float forgetting, size_t n, float *storage, size_t storage_length);
bregman_status bregman_running_centroid_init_f64(struct bregman_running_centroid_f64 *centroid,
    bregman_measure measure, double forgetting, size_t n, double *storage, size_t storage_length);

/** Adds a frame of `n` bins, which must not overlap the storage. */
bregman_status bregman_running_centroid_add_f32(struct bregman_running_centroid_f32 *centroid,
    const float *frame);
bregman_status bregman_running_centroid_add_f64(struct bregman_running_centroid_f64 *centroid,
    const double *frame);

/** Writes the centroid's `n` bins to `mean`, which must not overlap the storage. */
bregman_status bregman_running_centroid_mean_f32(const struct bregman_running_centroid_f32 *centroid,
    float *mean);
bregman_status bregman_running_centroid_mean_f64(const struct bregman_running_centroid_f64 *centroid,
    double *mean);

/** How a run of k-means ended. */
typedef struct bregman_fit_f32 {
    /** The mean divergence between a point and its centroid, weighted as the points are. */
    float distortion;
    /** The times that the centroids were moved; fewer than the limit if they came to rest. */
    uint32_t iterations;
} bregman_fit_f32;
typedef struct bregman_fit_f64 {
    double distortion;
    uint32_t iterations;
} bregman_fit_f64;

/**
 * Clusters `count` points of `n` bins, from seeds that depend only on `seed`. Writes `k` rows of
 * `n` to `centroids`, and each point's nearest centroid to the `count` `assignments`. With fewer
 * than `k` distinct points, some centroids repeat. `workspace` has at least
 * `BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n)` elements. No two arrays may overlap.
 */
bregman_status bregman_k_means_f32(bregman_measure measure, const float *points, size_t count,
    size_t n, size_t k, uint64_t seed, uint32_t max_iterations, float *centroids,
    struct bregman_match_f32 *assignments, float *workspace, size_t workspace_length,
    struct bregman_fit_f32 *fit);
bregman_status bregman_k_means_f64(bregman_measure measure, const double *points, size_t count,
    size_t n, size_t k, uint64_t seed, uint32_t max_iterations, double *centroids,
    struct bregman_match_f64 *assignments, double *workspace, size_t workspace_length,
    struct bregman_fit_f64 *fit);

/** k-means starts from points that it draws far apart. */
#define BREGMAN_START_SEED 0

/** k-means starts from what `centroids` holds, and each follows its own cluster. */
#define BREGMAN_START_CENTROIDS 1

/** The choices of k-means. */
typedef struct bregman_k_means_options_f32 {
    /** One for each point, or null for equal weights. A weight of 2 counts as two copies. */
    const float *weights;
    /** What the draw of seeds depends on. */
    uint64_t seed;
    /** A `BREGMAN_START_*` constant. */
    uint32_t start;
    /** The most times that the centroids are moved. */
    uint32_t max_iterations;
} bregman_k_means_options_f32;
typedef struct bregman_k_means_options_f64 {
    const double *weights;
    uint64_t seed;
    uint32_t start;
    uint32_t max_iterations;
} bregman_k_means_options_f64;

/**
 * k-means with weights on the points, or from given centroids. The weights are at least 0 and not
 * all 0, and may overlap only the points.
 */
bregman_status bregman_k_means_with_f32(bregman_measure measure, const float *points, size_t count,
    size_t n, size_t k, const struct bregman_k_means_options_f32 *options, float *centroids,
    struct bregman_match_f32 *assignments, float *workspace, size_t workspace_length,
    struct bregman_fit_f32 *fit);
bregman_status bregman_k_means_with_f64(bregman_measure measure, const double *points, size_t count,
    size_t n, size_t k, const struct bregman_k_means_options_f64 *options, double *centroids,
    struct bregman_match_f64 *assignments, double *workspace, size_t workspace_length,
    struct bregman_fit_f64 *fit);

/**
 * A convex generator F, with the coordinates theta and eta = grad F(theta). The library holds the
 * built-in ones, and an `_init` function fills one of yours. Only the library writes the fields.
 */
typedef struct bregman_generator {
    /** The methods in `float` and in `double`. Either may be null. */
    const void *methods[2];
    /** What the methods read. */
    const void *data;
    /** The one dimension that it has, or 0 for any. */
    size_t dimension;
} bregman_generator;

/**
 * A `BREGMAN_MANIFOLD_*` constant, or the address of a `bregman_generator` of yours. Points and
 * vectors on it have `dimension` elements. A program links only the manifolds that it names.
 */
typedef const struct bregman_generator *bregman_manifold;

/** What the measure of a manifold is kept in. Only the library writes the fields. */
typedef struct bregman_manifold_measure_f32 {
    /** The measure's functions. */
    const void *table[4];
    /** The generator. */
    bregman_manifold manifold;
    /** The elements of a point. */
    size_t dimension;
    /** The caller's storage. */
    float *storage;
    /** The coordinates. */
    bregman_connection connection;
} bregman_manifold_measure_f32;
typedef struct bregman_manifold_measure_f64 {
    const void *table[4];
    bregman_manifold manifold;
    size_t dimension;
    double *storage;
    bregman_connection connection;
} bregman_manifold_measure_f64;

/**
 * Makes `measure` the divergence of a manifold, which may be one of yours. With the primal
 * connection it is B_F(query : reference), on vectors of theta. With the dual it is
 * B_G(query : reference), on vectors of eta, which is the reverse. A centroid is their mean.
 *
 * `holder`, `manifold` and `storage`, which has at least `dimension` elements, must stay where they
 * are while the measure is in use. Searches only read them; a call that prepares references, k-means
 * included, writes `storage`, so only one may run at a time. Nothing may overlap.
 */
bregman_status bregman_manifold_measure_init_f32(struct bregman_manifold_measure_f32 *holder,
    bregman_manifold manifold, bregman_connection connection, size_t dimension, float *storage,
    size_t storage_length, bregman_measure *measure);
bregman_status bregman_manifold_measure_init_f64(struct bregman_manifold_measure_f64 *holder,
    bregman_manifold manifold, bregman_connection connection, size_t dimension, double *storage,
    size_t storage_length, bregman_measure *measure);

/* ==== 10. Generators at any dimension ========================================================= */

/**
 * The distributions on `dimension` + 1 classes: Bernoulli for dimension 1, trinoulli for 2.
 * F = ln(1 + sum exp(theta)). theta holds the log-odds of each class against the last, and eta
 * all the probabilities but the last. Probabilities are NOT theta: see
 * `bregman_probabilities_to_theta_f32`.
 */
#define BREGMAN_MANIFOLD_MULTINOULLI (&bregman_manifold_multinoulli)

/** Power spectra. F = -sum ln(theta) on theta > 0, and eta = -1/theta. */
#define BREGMAN_MANIFOLD_ITAKURA_SAITO (&bregman_manifold_itakura_saito)

/** Positive measures. F = sum theta ln(theta) - theta on theta > 0, and eta = ln(theta). */
#define BREGMAN_MANIFOLD_EXTENDED_KL (&bregman_manifold_extended_kl)

/**
 * Gaussians with a diagonal covariance, on `dimension` / 2 features. theta holds each
 * mean / variance and then each -1 / (2 variance), and eta each mean and then each mean square.
 */
#define BREGMAN_MANIFOLD_GAUSSIAN (&bregman_manifold_gaussian)

/**
 * The elements of `workspace` that any function needs for points of `dimension` coordinates and
 * `count` flats. Give a count of 0 to size it for functions that take no flats.
 *
 * A workspace needs no setting up, keeps nothing between calls, and overlaps no other buffer.
 */
#define BREGMAN_WORKSPACE_LENGTH(dimension, count) ((size_t)(dimension) * ((size_t)(count) + 12))

/**
 * A smooth, strictly convex function on an open convex domain. Each callback gets the `context`,
 * and vectors of `n` elements. `x` is in the domain, except for `contains`, and `out` overlaps
 * nothing.
 */
typedef struct bregman_convex_f32 {
    /** Nonzero if the finite point `x` is in the domain. */
    int32_t (*contains)(void *context, const float *x, size_t n);
    /** The function's value. */
    float (*value)(void *context, const float *x, size_t n);
    /** Writes its gradient. */
    void (*gradient)(void *context, const float *x, size_t n, float *out);
    /** Writes its Hessian at `x` times `v`. */
    void (*metric)(void *context, const float *x, const float *v, size_t n, float *out);
} bregman_convex_f32;
typedef struct bregman_convex_f64 {
    int32_t (*contains)(void *context, const double *x, size_t n);
    double (*value)(void *context, const double *x, size_t n);
    void (*gradient)(void *context, const double *x, size_t n, double *out);
    void (*metric)(void *context, const double *x, const double *v, size_t n, double *out);
} bregman_convex_f64;

/**
 * A generator F and its conjugate G, whose gradients are each other's inverses. Each gradient must
 * map the whole of its domain onto the whole of the other's.
 */
typedef struct bregman_callbacks_f32 {
    /** F. */
    struct bregman_convex_f32 on_theta;
    /** G. */
    struct bregman_convex_f32 on_eta;
    /** Yours. It may be null. */
    void *context;
} bregman_callbacks_f32;
typedef struct bregman_callbacks_f64 {
    struct bregman_convex_f64 on_theta;
    struct bregman_convex_f64 on_eta;
    void *context;
} bregman_callbacks_f64;

/**
 * Makes `generator` the manifold of your `callbacks`, for the functions of this precision and
 * dimension. The callbacks are not copied, so they must outlive it.
 *
 * A function that takes no workspace then works on the stack. Above dimension 16 its divergences,
 * conversions and flats give BREGMAN_ERROR_DIMENSION_TOO_LARGE.
 */
bregman_status bregman_generator_init_f32(struct bregman_generator *generator,
    const struct bregman_callbacks_f32 *callbacks, size_t dimension);
bregman_status bregman_generator_init_f64(struct bregman_generator *generator,
    const struct bregman_callbacks_f64 *callbacks, size_t dimension);

/**
 * eta = grad F(theta). The buffers must not overlap.
 *
 * On the multinoulli, 1 - sum(eta) loses a rare last class, and
 * `bregman_theta_to_probabilities_f32` keeps it.
 */
bregman_status bregman_theta_to_eta_f32(bregman_manifold manifold, const float *theta,
    size_t dimension, float *eta);
bregman_status bregman_theta_to_eta_f64(bregman_manifold manifold, const double *theta,
    size_t dimension, double *eta);

/** theta = grad G(eta). The buffers must not overlap. */
bregman_status bregman_eta_to_theta_f32(bregman_manifold manifold, const float *eta,
    size_t dimension, float *theta);
bregman_status bregman_eta_to_theta_f64(bregman_manifold manifold, const double *eta,
    size_t dimension, double *theta);

/**
 * Makes `generator` the manifold of F = theta' Q theta / 2, for the functions of this precision and
 * dimension. Its divergence is half the squared Mahalanobis distance, with Q the inverse covariance.
 *
 * `q` is symmetric and positive definite. It, `factor` and `workspace` each have `dimension` rows
 * of `dimension`, at most 2^24 elements, and no two buffers overlap. Only `factor` must outlive the
 * generator.
 */
bregman_status bregman_mahalanobis_init_f32(struct bregman_generator *generator, const float *q,
    size_t dimension, float *factor, float *workspace, size_t workspace_length);
bregman_status bregman_mahalanobis_init_f64(struct bregman_generator *generator, const double *q,
    size_t dimension, double *factor, double *workspace, size_t workspace_length);

extern const struct bregman_generator bregman_manifold_multinoulli;

extern const struct bregman_generator bregman_manifold_itakura_saito;

extern const struct bregman_generator bregman_manifold_extended_kl;

extern const struct bregman_generator bregman_manifold_gaussian;

/** The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the Bernoulli manifold. */
#define BREGMAN_BERNOULLI_DIMENSION 1

/** The dimension at which `BREGMAN_MANIFOLD_MULTINOULLI` is the trinoulli manifold. */
#define BREGMAN_TRINOULLI_DIMENSION 2

/** BREGMAN_OK if `theta` is in the domain, and otherwise the cause. */
bregman_status bregman_check_theta_f32(bregman_manifold manifold, const float *theta,
    size_t dimension);
bregman_status bregman_check_theta_f64(bregman_manifold manifold, const double *theta,
    size_t dimension);

/** BREGMAN_OK if `eta` is in the domain, and otherwise the cause. */
bregman_status bregman_check_eta_f32(bregman_manifold manifold, const float *eta, size_t dimension);
bregman_status bregman_check_eta_f64(bregman_manifold manifold, const double *eta,
    size_t dimension);

/** F(theta). The output may overlap the inputs. */
bregman_status bregman_potential_f32(bregman_manifold manifold, const float *theta,
    size_t dimension, float *out);
bregman_status bregman_potential_f64(bregman_manifold manifold, const double *theta,
    size_t dimension, double *out);

/** The conjugate G(eta). The output may overlap the inputs. */
bregman_status bregman_dual_potential_f32(bregman_manifold manifold, const float *eta,
    size_t dimension, float *out);
bregman_status bregman_dual_potential_f64(bregman_manifold manifold, const double *eta,
    size_t dimension, double *out);

/**
 * The Bregman divergence B_F(theta_1 : theta_2). On the multinoulli it is the REVERSE
 * KL(p_2 : p_1). The output may overlap the inputs.
 */
bregman_status bregman_divergence_f32(bregman_manifold manifold, const float *theta_1,
    const float *theta_2, size_t dimension, float *out);
bregman_status bregman_divergence_f64(bregman_manifold manifold, const double *theta_1,
    const double *theta_2, size_t dimension, double *out);

/**
 * B_G(eta_1 : eta_2), which is B_F(theta_2 : theta_1). On the multinoulli it is KL(p_1 : p_2). The
 * output may overlap the inputs.
 */
bregman_status bregman_dual_divergence_f32(bregman_manifold manifold, const float *eta_1,
    const float *eta_2, size_t dimension, float *out);
bregman_status bregman_dual_divergence_f64(bregman_manifold manifold, const double *eta_1,
    const double *eta_2, size_t dimension, double *out);

/**
 * The Hessian of F at `theta` times `v`: the eta components of the vector with the theta
 * components `v`. The output may overlap the inputs.
 */
bregman_status bregman_metric_f32(bregman_manifold manifold, const float *theta, const float *v,
    size_t dimension, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_metric_f64(bregman_manifold manifold, const double *theta, const double *v,
    size_t dimension, double *out, double *workspace, size_t workspace_length);

/**
 * The Hessian of G at `eta` times `v`: the theta components of the vector with the eta components
 * `v`. The output may overlap the inputs.
 */
bregman_status bregman_dual_metric_f32(bregman_manifold manifold, const float *eta, const float *v,
    size_t dimension, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_dual_metric_f64(bregman_manifold manifold, const double *eta,
    const double *v, size_t dimension, double *out, double *workspace, size_t workspace_length);

/**
 * The Hessian of F at `theta`: `dimension` rows of `dimension`, at most 2^24 elements in all. No
 * buffers may overlap.
 */
bregman_status bregman_hessian_f32(bregman_manifold manifold, const float *theta, size_t dimension,
    float *matrix, float *workspace, size_t workspace_length);
bregman_status bregman_hessian_f64(bregman_manifold manifold, const double *theta, size_t dimension,
    double *matrix, double *workspace, size_t workspace_length);

/**
 * The Hessian of G at `eta`, which is the inverse of that of F. As `bregman_hessian_f32`
 * otherwise.
 */
bregman_status bregman_dual_hessian_f32(bregman_manifold manifold, const float *eta,
    size_t dimension, float *matrix, float *workspace, size_t workspace_length);
bregman_status bregman_dual_hessian_f64(bregman_manifold manifold, const double *eta,
    size_t dimension, double *matrix, double *workspace, size_t workspace_length);

/**
 * The multinoulli theta of `dimension` + 1 positive probabilities or counts. The buffers must not
 * overlap.
 */
bregman_status bregman_probabilities_to_theta_f32(const float *probabilities, size_t dimension,
    float *theta);
bregman_status bregman_probabilities_to_theta_f64(const double *probabilities, size_t dimension,
    double *theta);

/**
 * The multinoulli eta of `dimension` + 1 positive probabilities or counts. The buffers must not
 * overlap.
 */
bregman_status bregman_probabilities_to_eta_f32(const float *probabilities, size_t dimension,
    float *eta);
bregman_status bregman_probabilities_to_eta_f64(const double *probabilities, size_t dimension,
    double *eta);

/** The `dimension` + 1 probabilities of a multinoulli theta. The buffers must not overlap. */
bregman_status bregman_theta_to_probabilities_f32(const float *theta, size_t dimension,
    float *probabilities);
bregman_status bregman_theta_to_probabilities_f64(const double *theta, size_t dimension,
    double *probabilities);

/**
 * The logarithms of the `dimension` + 1 probabilities of a multinoulli theta, also where those
 * underflow. The buffers must not overlap.
 */
bregman_status bregman_theta_to_log_probabilities_f32(const float *theta, size_t dimension,
    float *log_probabilities);
bregman_status bregman_theta_to_log_probabilities_f64(const double *theta, size_t dimension,
    double *log_probabilities);

/**
 * The `dimension` + 1 probabilities of a multinoulli eta, which may lie on the boundary. The
 * buffers must not overlap.
 */
bregman_status bregman_eta_to_probabilities_f32(const float *eta, size_t dimension,
    float *probabilities);
bregman_status bregman_eta_to_probabilities_f64(const double *eta, size_t dimension,
    double *probabilities);

/* ==== 11. Geometry at any dimension =========================================================== */

/**
 * Sets `out` to 1 if x is in the ball, and otherwise to 0. Primal: B_F(x : centre) <= radius.
 * Dual: B_F(centre : x) <= radius. The output may overlap the inputs.
 */
bregman_status bregman_ball_contains_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_centre, float radius, const float *theta_x, size_t dimension, int32_t *out);
bregman_status bregman_ball_contains_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_centre, double radius, const double *theta_x, size_t dimension,
    int32_t *out);

/**
 * Where the geodesic from the centre through `theta_towards` leaves the ball of
 * `bregman_ball_contains_f32`. BREGMAN_ERROR_NO_SOLUTION is the finding that it never leaves. The
 * output may overlap the inputs.
 */
bregman_status bregman_ball_boundary_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_centre, float radius, const float *theta_towards, size_t dimension,
    float *theta_out, float *workspace, size_t workspace_length);
bregman_status bregman_ball_boundary_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_centre, double radius, const double *theta_towards, size_t dimension,
    double *theta_out, double *workspace, size_t workspace_length);

/**
 * The greatest q with `bregman_bernoulli_kl_f32`(p, q) <= radius: the index of KL-UCB.
 * p is in [0, 1].
 */
bregman_status bregman_bernoulli_upper_bound_f32(float p, float radius, float *out);
bregman_status bregman_bernoulli_upper_bound_f64(double p, double radius, double *out);

/** The least q with `bregman_bernoulli_kl_f32`(p, q) <= radius. p is in [0, 1]. */
bregman_status bregman_bernoulli_lower_bound_f32(float p, float radius, float *out);
bregman_status bregman_bernoulli_lower_bound_f64(double p, double radius, double *out);

/**
 * The weighted centroid c of `count` points. Primal: the least sum of w B_F(theta : c), which is
 * the mean in theta. Dual: the least sum of w B_F(c : theta), which is the mean in eta.
 * `theta_points` is `count` rows of `dimension`, and `weights` has `count` elements. The output
 * may overlap the inputs.
 */
bregman_status bregman_centroid_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_points, const float *weights, size_t count, size_t dimension,
    float *theta_out, float *workspace, size_t workspace_length);
bregman_status bregman_centroid_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_points, const double *weights, size_t count, size_t dimension,
    double *theta_out, double *workspace, size_t workspace_length);

/**
 * The skew Jensen (Burbea-Rao) divergence, for alpha in [0, 1]:
 * (1 - alpha) F(a) + alpha F(b) - F((1 - alpha) a + alpha b). The dual one is that of G, in eta.
 * The output may overlap the inputs.
 */
bregman_status bregman_skew_jensen_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_a, const float *theta_b, size_t dimension, float alpha, float *out,
    float *workspace, size_t workspace_length);
bregman_status bregman_skew_jensen_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_a, const double *theta_b, size_t dimension, double alpha, double *out,
    double *workspace, size_t workspace_length);

/**
 * The primal `bregman_skew_jensen_f32` at alpha = 1/2. On the multinoulli it is the Bhattacharyya
 * distance -ln sum sqrt(p_a p_b). The output may overlap the inputs.
 */
bregman_status bregman_bhattacharyya_f32(bregman_manifold manifold, const float *theta_a,
    const float *theta_b, size_t dimension, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_bhattacharyya_f64(bregman_manifold manifold, const double *theta_a,
    const double *theta_b, size_t dimension, double *out, double *workspace,
    size_t workspace_length);

/**
 * The greatest `bregman_skew_jensen_f32` over alpha. On the multinoulli, the primal one is the
 * best error exponent in telling the two distributions apart. The output may overlap the inputs.
 */
bregman_status bregman_chernoff_information_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_a, const float *theta_b, size_t dimension,
    float *out, float *workspace, size_t workspace_length);
bregman_status bregman_chernoff_information_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_a, const double *theta_b, size_t dimension,
    double *out, double *workspace, size_t workspace_length);

/**
 * The point x of the geodesic from a to b that is as far from both, and its parameter `alpha`.
 * Primal: B_F(a : x) = B_F(b : x). Dual: B_F(x : a) = B_F(x : b). The outputs may overlap the
 * inputs.
 */
bregman_status bregman_chernoff_point_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_a, const float *theta_b, size_t dimension, float *theta_x, float *alpha,
    float *workspace, size_t workspace_length);
bregman_status bregman_chernoff_point_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_a, const double *theta_b, size_t dimension, double *theta_x, double *alpha,
    double *workspace, size_t workspace_length);

/**
 * The Fisher-Rao distance, on the multinoulli, Itakura-Saito, the Gaussians or a Mahalanobis
 * manifold. Another gives BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE. The output may overlap the inputs.
 */
bregman_status bregman_fisher_rao_f32(bregman_manifold manifold, const float *theta_a,
    const float *theta_b, size_t dimension, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_fisher_rao_f64(bregman_manifold manifold, const double *theta_a,
    const double *theta_b, size_t dimension, double *out, double *workspace,
    size_t workspace_length);

/**
 * The theta-flat normal . theta_r = offset of the points r that give the triangle pqr a right
 * angle at q, with primal edges. Only its points in the domain make triangles.
 *
 * `normal` is the Hessian of F at q times (theta_p - theta_q), not rescaled, and `offset` is
 * normal . theta_q. A normal that vanishes or overflows is an error. The dimension has no limit of
 * its own. `normal` must not overlap the inputs.
 */
bregman_status bregman_right_angle_flat_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *normal, float *offset);
bregman_status bregman_right_angle_flat_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *normal, double *offset);

/**
 * The flat of a right angle at q, with edges of either kind. Primal: that of
 * `bregman_right_angle_flat_f32`. Dual: the eta-flat normal . eta_r = offset. The outputs may
 * overlap the inputs.
 */
bregman_status bregman_right_angle_flat_along_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_p, const float *theta_q, size_t dimension,
    float *normal, float *offset, float *workspace, size_t workspace_length);
bregman_status bregman_right_angle_flat_along_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_p, const double *theta_q, size_t dimension,
    double *normal, double *offset, double *workspace, size_t workspace_length);

/**
 * `bregman_right_angle_flat_along_f32` with BREGMAN_CONNECTION_DUAL, which new code should call.
 */
bregman_status bregman_dual_right_angle_flat_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *normal, float *offset, float *workspace,
    size_t workspace_length);
bregman_status bregman_dual_right_angle_flat_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *normal, double *offset, double *workspace,
    size_t workspace_length);

/**
 * The flat of the points x as far from a as from b. Primal: the theta-flat with
 * B_F(x : a) = B_F(x : b). Dual: the eta-flat with B_F(a : x) = B_F(b : x). b is the nearer where
 * normal . x exceeds `offset`. The outputs may overlap the inputs.
 */
bregman_status bregman_bisector_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_a, const float *theta_b, size_t dimension, float *normal, float *offset,
    float *workspace, size_t workspace_length);
bregman_status bregman_bisector_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_a, const double *theta_b, size_t dimension, double *normal, double *offset,
    double *workspace, size_t workspace_length);

/**
 * Sets `out` to 1 if normal . point = offset to the solvers' tolerance, relative to the size of
 * its terms, and otherwise to 0. `point` is theta for a theta-flat, and eta for an eta-flat. The
 * output may overlap the inputs.
 */
bregman_status bregman_flat_contains_f32(const float *normal, float offset, const float *point,
    size_t dimension, int32_t *out);
bregman_status bregman_flat_contains_f64(const double *normal, double offset, const double *point,
    size_t dimension, int32_t *out);

/**
 * The point at `t` of the geodesic that is at `theta_from` for t = 0 and at `theta_to` for t = 1.
 * The output may overlap the inputs.
 */
bregman_status bregman_geodesic_point_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_from, const float *theta_to, size_t dimension, float t, float *theta_out,
    float *workspace, size_t workspace_length);
bregman_status bregman_geodesic_point_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_from, const double *theta_to, size_t dimension, double t, double *theta_out,
    double *workspace, size_t workspace_length);

/**
 * The theta components of the velocity at `t` of the geodesic from `theta_from` to `theta_to`. The
 * output may overlap the inputs.
 */
bregman_status bregman_geodesic_tangent_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_from, const float *theta_to, size_t dimension,
    float t, float *tangent, float *workspace, size_t workspace_length);
bregman_status bregman_geodesic_tangent_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_from, const double *theta_to,
    size_t dimension, double t, double *tangent, double *workspace, size_t workspace_length);

/**
 * The 2 ends of the open interval of t in which the geodesic from `theta_from` to `theta_to` is in
 * the domain. Either may be infinite. The output may overlap the inputs.
 */
bregman_status bregman_geodesic_range_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_from, const float *theta_to, size_t dimension, float *range,
    float *workspace, size_t workspace_length);
bregman_status bregman_geodesic_range_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_from, const double *theta_to, size_t dimension, double *range,
    double *workspace, size_t workspace_length);

/**
 * The inner product, in the metric at `theta`, of the vectors with the theta components `u` and
 * `v`. The output may overlap the inputs.
 */
bregman_status bregman_tangent_inner_product_f32(bregman_manifold manifold, const float *theta,
    const float *u, const float *v, size_t dimension, float *out, float *workspace,
    size_t workspace_length);
bregman_status bregman_tangent_inner_product_f64(bregman_manifold manifold, const double *theta,
    const double *u, const double *v, size_t dimension, double *out, double *workspace,
    size_t workspace_length);

/**
 * The angle in radians, in the metric at `theta`, between the vectors with the theta components
 * `u` and `v`. It is accurate near 0 and pi too. The output may overlap the inputs.
 */
bregman_status bregman_tangent_angle_f32(bregman_manifold manifold, const float *theta,
    const float *u, const float *v, size_t dimension, float *out, float *workspace,
    size_t workspace_length);
bregman_status bregman_tangent_angle_f64(bregman_manifold manifold, const double *theta,
    const double *u, const double *v, size_t dimension, double *out, double *workspace,
    size_t workspace_length);

/**
 * The parallel transport of a vector from `theta_from` to `theta_to`, in theta components. The
 * primal one keeps those, and the dual one keeps the eta components. The output may overlap the
 * inputs.
 */
bregman_status bregman_tangent_transport_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_from, const float *theta_to, const float *v,
    size_t dimension, float *out, float *workspace, size_t workspace_length);
bregman_status bregman_tangent_transport_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_from, const double *theta_to,
    const double *v, size_t dimension, double *out, double *workspace, size_t workspace_length);

/** The most flats in one call. */
#define BREGMAN_MAX_CONSTRAINTS 16

/**
 * The projection of y on the intersection of `count` flats. Primal: the x on the theta-flats with
 * the least B_F(x : y). Dual: the x on the eta-flats with the least B_F(y : x).
 *
 * `normals` is `count` rows of `dimension`, and `offsets` has `count` elements. Flats may be
 * redundant. Those that contradict each other give BREGMAN_ERROR_PARALLEL_FLATS, and those that
 * meet only outside the domain BREGMAN_ERROR_INFEASIBLE. The output may overlap the inputs.
 */
bregman_status bregman_project_f32(bregman_manifold manifold, bregman_connection connection,
    const float *theta_y, const float *normals, const float *offsets, size_t count,
    size_t dimension, float *theta_x, float *workspace, size_t workspace_length);
bregman_status bregman_project_f64(bregman_manifold manifold, bregman_connection connection,
    const double *theta_y, const double *normals, const double *offsets, size_t count,
    size_t dimension, double *theta_x, double *workspace, size_t workspace_length);

/**
 * A point of the domain on each of `count` flats, and the dimension of their intersection. The
 * search starts from `theta_near`, any point of the domain. BREGMAN_ERROR_INFEASIBLE is the
 * finding that there is none.
 *
 * The flats are as for `bregman_project_f32`. The outputs may overlap the inputs.
 */
bregman_status bregman_intersection_point_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_near, const float *normals,
    const float *offsets, size_t count, size_t dimension, float *theta_out,
    size_t *intersection_dimension, float *workspace, size_t workspace_length);
bregman_status bregman_intersection_point_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_near, const double *normals,
    const double *offsets, size_t count, size_t dimension, double *theta_out,
    size_t *intersection_dimension, double *workspace, size_t workspace_length);

/**
 * An intersection of dimension 1, restricted to the domain; BREGMAN_ERROR_NO_SOLUTION for any
 * other. Its points are origin + t * direction in the flats' coordinates, for t between the 2
 * elements of `range`. `theta_origin` is the point of `bregman_intersection_point_f32`, and
 * `direction` has unit length there. The outputs may overlap the inputs.
 */
bregman_status bregman_intersection_line_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_near, const float *normals,
    const float *offsets, size_t count, size_t dimension, float *theta_origin, float *direction,
    float *range, float *workspace, size_t workspace_length);
bregman_status bregman_intersection_line_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_near, const double *normals,
    const double *offsets, size_t count, size_t dimension, double *theta_origin, double *direction,
    double *range, double *workspace, size_t workspace_length);

/** The greatest dimension of the triangle functions, which take no workspace. */
#define BREGMAN_MAX_TRIANGLE_DIMENSION 16

/**
 * The 3 angles at p, q and r in radians, each in the metric at its vertex. Bits 0, 1 and 2 of
 * `dual_edges` make pq, qr and rp dual geodesics. The output may overlap the inputs.
 */
bregman_status bregman_triangle_angles_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, const float *theta_r, size_t dimension, uint32_t dual_edges,
    float angles[3]);
bregman_status bregman_triangle_angles_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, const double *theta_r, size_t dimension, uint32_t dual_edges,
    double angles[3]);

/**
 * The sum of the angles of `bregman_triangle_angles_f32`, less pi. The output may overlap the
 * inputs.
 */
bregman_status bregman_triangle_angle_excess_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, const float *theta_r, size_t dimension, uint32_t dual_edges, float *out);
bregman_status bregman_triangle_angle_excess_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, const double *theta_r, size_t dimension, uint32_t dual_edges,
    double *out);

/**
 * The r that gives the triangle pqr right angles at p and at q, with edges of either kind. Above
 * dimension 2 it is the solution nearest q in the metric at q or, where that lies outside the
 * domain, another inside it.
 *
 * BREGMAN_ERROR_PARALLEL_FLATS or BREGMAN_ERROR_NO_SOLUTION if there is none, and
 * BREGMAN_ERROR_UNREPRESENTABLE if this precision cannot hold it. The output may overlap the
 * inputs.
 */
bregman_status bregman_two_right_angles_along_f32(bregman_manifold manifold,
    bregman_connection connection, const float *theta_p, const float *theta_q, size_t dimension,
    float *theta_r);
bregman_status bregman_two_right_angles_along_f64(bregman_manifold manifold,
    bregman_connection connection, const double *theta_p, const double *theta_q, size_t dimension,
    double *theta_r);

/** `bregman_two_right_angles_along_f32` with primal edges. */
bregman_status bregman_two_right_angles_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *theta_r);
bregman_status bregman_two_right_angles_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *theta_r);

/**
 * `bregman_two_right_angles_along_f32` with BREGMAN_CONNECTION_DUAL, which new code should call.
 */
bregman_status bregman_dual_two_right_angles_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *theta_r);
bregman_status bregman_dual_two_right_angles_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *theta_r);

/**
 * The q' and r that give the triangle p q' r three right angles, with primal edges. The search
 * starts at q. Above dimension 2 it first keeps q' = q. Then it moves q' along the geodesic from p
 * through q, and failing that along others from p.
 *
 * Only the multinoulli has such triangles, from the trinoulli up: the rest give
 * BREGMAN_ERROR_NO_SUCH_TRIANGLE at once. The outputs may overlap the inputs.
 */
bregman_status bregman_three_right_angles_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *theta_q_moved, float *theta_r);
bregman_status bregman_three_right_angles_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *theta_q_moved, double *theta_r);

/**
 * A point r other than q with both B_F(p : r) = B_F(p : q) + B_F(q : r) and
 * B_F(r : p) = B_F(r : q) + B_F(q : p). In dimension 2 there is at most one, and
 * BREGMAN_ERROR_NO_SOLUTION if there is none, or if rounding could move it to q, to infinity or to
 * the boundary. The output may overlap the inputs.
 */
bregman_status bregman_both_pythagoras_f32(bregman_manifold manifold, const float *theta_p,
    const float *theta_q, size_t dimension, float *theta_r);
bregman_status bregman_both_pythagoras_f64(bregman_manifold manifold, const double *theta_p,
    const double *theta_q, size_t dimension, double *theta_r);

#ifdef __cplusplus
}
#endif

#endif /* BREGMAN_H */
