/*
 * bregman: divergences between distributions and between spectra, and their geometry.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * These rules hold for every function.
 *
 * - Values are in nats. f(p, q) is D(p : q), with p the observation and q the reference.
 * - A call that can fail returns a bregman_status. On failure it leaves its outputs and its state
 *   alone, and bregman_status_text names the cause.
 * - A null pointer is an error. Any other pointer must be aligned, and valid for the number of
 *   elements that the function's comment gives.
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

/** 1 in fixed point. `BREGMAN_FIXED_ONE / 2` is a half. */
#define BREGMAN_FIXED_ONE ((uint64_t)1 << BREGMAN_FIXED_FRACTION_BITS)

/** The fixed-point score that is infinite, or too large for the format. */
#define BREGMAN_FIXED_INFINITY (~(uint64_t)0)

/**
 * The most bins that any function takes: 2^24.
 */
#define BREGMAN_MAX_LENGTH 16777216

/**
 * The functions on integer inputs execute no floating-point operation. Their results, scales and
 * pseudo-counts are `uint64_t` with this many fractional bits.
 */
#define BREGMAN_FIXED_FRACTION_BITS 24

/**
 * What every fallible function returns: `BREGMAN_OK` or a `BREGMAN_ERROR_*` constant.
 */
typedef int32_t bregman_status;

/**
 * Success.
 */
#define BREGMAN_OK 0

/**
 * A pointer is null.
 */
#define BREGMAN_ERROR_NULL_POINTER 1

/**
 * The input is empty.
 */
#define BREGMAN_ERROR_EMPTY 2

/**
 * The lengths do not match.
 */
#define BREGMAN_ERROR_LENGTH_MISMATCH 3

/**
 * The input has more than 2^24 bins.
 */
#define BREGMAN_ERROR_TOO_LONG 4

/**
 * An input is NaN.
 */
#define BREGMAN_ERROR_NOT_A_NUMBER 5

/**
 * An input is negative.
 */
#define BREGMAN_ERROR_NEGATIVE 6

/**
 * An input is infinite.
 */
#define BREGMAN_ERROR_INFINITE 7

/**
 * All the weights are zero.
 */
#define BREGMAN_ERROR_ALL_ZERO 8

/**
 * All the logits are minus infinity.
 */
#define BREGMAN_ERROR_ALL_MASKED 9

/**
 * Several logits are plus infinity.
 */
#define BREGMAN_ERROR_SEVERAL_CERTAIN 10

/**
 * A probability or a fraction is above 1.
 */
#define BREGMAN_ERROR_ABOVE_ONE 11

/**
 * A constant is not one that the header names.
 */
#define BREGMAN_ERROR_UNKNOWN_CONSTANT 12

/**
 * A buffer is too small.
 */
#define BREGMAN_ERROR_BUFFER_TOO_SMALL 13

/**
 * Buffers overlap that must not.
 */
#define BREGMAN_ERROR_OVERLAP 14

/**
 * A parameter is outside its documented range.
 */
#define BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE 15

/**
 * The result is beyond the range or precision of the type.
 */
#define BREGMAN_ERROR_UNREPRESENTABLE 16

/**
 * A point is outside the generator's domain.
 */
#define BREGMAN_ERROR_OUTSIDE_DOMAIN 17

/**
 * The matrix is not symmetric and positive definite.
 */
#define BREGMAN_ERROR_NOT_POSITIVE_DEFINITE 18

/**
 * Two points coincide.
 */
#define BREGMAN_ERROR_COINCIDENT_POINTS 19

/**
 * A direction or a normal is zero.
 */
#define BREGMAN_ERROR_ZERO_VECTOR 20

/**
 * The flats are parallel.
 */
#define BREGMAN_ERROR_PARALLEL_FLATS 21

/**
 * There is no solution on the manifold.
 */
#define BREGMAN_ERROR_NO_SOLUTION 22

/**
 * This manifold has no triangle with three right angles.
 */
#define BREGMAN_ERROR_NO_SUCH_TRIANGLE 23

/**
 * No point of the domain meets the constraints.
 */
#define BREGMAN_ERROR_INFEASIBLE 24

/**
 * The solver did not converge.
 */
#define BREGMAN_ERROR_NO_CONVERGENCE 25

/**
 * The dimension is above the solver's limit.
 */
#define BREGMAN_ERROR_DIMENSION_TOO_LARGE 26

/**
 * There are more constraints than the solver takes.
 */
#define BREGMAN_ERROR_TOO_MANY_CONSTRAINTS 27

/**
 * The struct was not initialised.
 */
#define BREGMAN_ERROR_NOT_INITIALISED 28

/**
 * Too few frames were learned.
 */
#define BREGMAN_ERROR_TOO_FEW_FRAMES 29

/**
 * An index is out of range.
 */
#define BREGMAN_ERROR_INDEX_OUT_OF_RANGE 30

/**
 * The text of a status, as a static string. Never null, even for an unknown status.
 */
const char *bregman_status_text(bregman_status status);

/**
 * The version of the linked library, as a static string such as "1.2.3".
 */
const char *bregman_version(void);

/**
 * KL(p : q) in nats, between the observation `p` and the reference `q`, each of `n` weights
 * (probabilities or counts) and each divided by its total. Infinite where only q is 0.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_f32(const float *p, const float *q, size_t n, float *out);

/**
 * KL(p : q) in nats, between the observation `p` and the reference `q`, each of `n` weights
 * (probabilities or counts) and each divided by its total. Infinite where only q is 0.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_f64(const double *p, const double *q, size_t n, double *out);

/**
 * KL(softmax(p) : softmax(q)) in nats, from `n` logits a side. -INFINITY masks a class, and one
 * +INFINITY makes it certain.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_logits_f32(const float *p, const float *q, size_t n, float *out);

/**
 * KL(softmax(p) : softmax(q)) in nats, from `n` logits a side. -INFINITY masks a class, and one
 * +INFINITY makes it certain.
 * Any buffers may overlap.
 */
bregman_status bregman_kl_logits_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The sum of p ln(p/q) - p + q over `n` weights a side, which are not normalised.
 * Any buffers may overlap.
 */
bregman_status bregman_extended_kl_f32(const float *p, const float *q, size_t n, float *out);

/**
 * The sum of p ln(p/q) - p + q over `n` weights a side, which are not normalised.
 * Any buffers may overlap.
 */
bregman_status bregman_extended_kl_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The sum of p/q - ln(p/q) - 1 between the observed power spectrum `p` and the reference `q`, of
 * `n` bins each. A bin that is 0 on both sides adds 0; on one side, infinity.
 * Any buffers may overlap.
 */
bregman_status bregman_itakura_saito_f32(const float *p, const float *q, size_t n, float *out);

/**
 * The sum of p/q - ln(p/q) - 1 between the observed power spectrum `p` and the reference `q`, of
 * `n` bins each. A bin that is 0 on both sides adds 0; on one side, infinity.
 * Any buffers may overlap.
 */
bregman_status bregman_itakura_saito_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The Jensen-Shannon divergence (not its square root) of `n` weights a side, each divided by its
 * total: symmetric, and from 0 to ln 2.
 * Any buffers may overlap.
 */
bregman_status bregman_jensen_shannon_f32(const float *p, const float *q, size_t n, float *out);

/**
 * The Jensen-Shannon divergence (not its square root) of `n` weights a side, each divided by its
 * total: symmetric, and from 0 to ln 2.
 * Any buffers may overlap.
 */
bregman_status bregman_jensen_shannon_f64(const double *p, const double *q, size_t n, double *out);

/**
 * KL both ways, added, of `n` weights a side.
 * Any buffers may overlap.
 */
bregman_status bregman_jeffreys_f32(const float *p, const float *q, size_t n, float *out);

/**
 * KL both ways, added, of `n` weights a side.
 * Any buffers may overlap.
 */
bregman_status bregman_jeffreys_f64(const double *p, const double *q, size_t n, double *out);

/**
 * The COSH distance: Itakura-Saito both ways, averaged, of `n` powers a side.
 * Any buffers may overlap.
 */
bregman_status bregman_cosh_f32(const float *p, const float *q, size_t n, float *out);

/**
 * The COSH distance: Itakura-Saito both ways, averaged, of `n` powers a side.
 * Any buffers may overlap.
 */
bregman_status bregman_cosh_f64(const double *p, const double *q, size_t n, double *out);

/**
 * Itakura-Saito of `n` powers a side, at the gain on `q` that makes it least.
 * Any buffers may overlap.
 */
bregman_status bregman_gain_invariant_itakura_saito_f32(const float *p,
                                                        const float *q,
                                                        size_t n,
                                                        float *out);

/**
 * Itakura-Saito of `n` powers a side, at the gain on `q` that makes it least.
 * Any buffers may overlap.
 */
bregman_status bregman_gain_invariant_itakura_saito_f64(const double *p,
                                                        const double *q,
                                                        size_t n,
                                                        double *out);

/**
 * The entropy in nats of the `n` weights `p`, divided by their total.
 * Any buffers may overlap.
 */
bregman_status bregman_entropy_f32(const float *p, size_t n, float *out);

/**
 * The entropy in nats of the `n` weights `p`, divided by their total.
 * Any buffers may overlap.
 */
bregman_status bregman_entropy_f64(const double *p, size_t n, double *out);

/**
 * The logarithm of the sum of exp(p) over `n` logits. All -INFINITY gives -INFINITY, and any
 * +INFINITY gives +INFINITY.
 * Any buffers may overlap.
 */
bregman_status bregman_logsumexp_f32(const float *p, size_t n, float *out);

/**
 * The logarithm of the sum of exp(p) over `n` logits. All -INFINITY gives -INFINITY, and any
 * +INFINITY gives +INFINITY.
 * Any buffers may overlap.
 */
bregman_status bregman_logsumexp_f64(const double *p, size_t n, double *out);

/**
 * KL(p : q) in nats between two coins, from probabilities of 0 to 1.
 */
bregman_status bregman_bernoulli_kl_f32(float p, float q, float *out);

/**
 * KL(p : q) in nats between two coins, from probabilities of 0 to 1.
 */
bregman_status bregman_bernoulli_kl_f64(double p, double q, double *out);

/**
 * KL(p : q) in nats between two coins, from their log-odds, which may be infinite.
 */
bregman_status bregman_bernoulli_kl_logits_f32(float p, float q, float *out);

/**
 * KL(p : q) in nats between two coins, from their log-odds, which may be infinite.
 */
bregman_status bregman_bernoulli_kl_logits_f64(double p, double q, double *out);

/**
 * Writes the probabilities of `n` logits to the `n` elements of `out`. -INFINITY masks a class,
 * and one +INFINITY makes it certain. The buffers may overlap.
 */
bregman_status bregman_softmax_f32(const float *logits, size_t n, float *out);

/**
 * Writes the probabilities of `n` logits to the `n` elements of `out`. -INFINITY masks a class,
 * and one +INFINITY makes it certain. The buffers may overlap.
 */
bregman_status bregman_softmax_f64(const double *logits, size_t n, double *out);

/**
 * Writes the log-probabilities of `n` logits to the `n` elements of `out`, also where the
 * probabilities underflow. The buffers may overlap.
 */
bregman_status bregman_log_softmax_f32(const float *logits, size_t n, float *out);

/**
 * Writes the log-probabilities of `n` logits to the `n` elements of `out`, also where the
 * probabilities underflow. The buffers may overlap.
 */
bregman_status bregman_log_softmax_f64(const double *logits, size_t n, double *out);

/**
 * Adds `count` to each of the `n` weights, in place, so that no bin is empty.
 */
bregman_status bregman_add_pseudo_count_f32(float *weights, size_t n, float count);

/**
 * Adds `count` to each of the `n` weights, in place, so that no bin is empty.
 */
bregman_status bregman_add_pseudo_count_f64(double *weights, size_t n, double count);

/**
 * Raises each of the `n` powers that is below `noise_floor` to it, in place.
 */
bregman_status bregman_apply_noise_floor_f32(float *powers, size_t n, float noise_floor);

/**
 * Raises each of the `n` powers that is below `noise_floor` to it, in place.
 */
bregman_status bregman_apply_noise_floor_f64(double *powers, size_t n, double noise_floor);

/**
 * KL(p : q) in fixed point, for two histograms of `n` counts. Each is divided by its total, which
 * must not be 0. `out` may overlap the inputs.
 */
bregman_status bregman_kl_u8(const uint8_t *p, const uint8_t *q, size_t n, uint64_t *out);

/**
 * KL(p : q) in fixed point, for two histograms of `n` counts. Each is divided by its total, which
 * must not be 0. `out` may overlap the inputs.
 */
bregman_status bregman_kl_u16(const uint16_t *p, const uint16_t *q, size_t n, uint64_t *out);

/**
 * KL(p : q) in fixed point, after adding `pseudo_count` to each of the `n` counts of both. It is
 * in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
 */
bregman_status bregman_smoothed_kl_u8(const uint8_t *p,
                                      const uint8_t *q,
                                      size_t n,
                                      uint64_t pseudo_count,
                                      uint64_t *out);

/**
 * KL(p : q) in fixed point, after adding `pseudo_count` to each of the `n` counts of both. It is
 * in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
 */
bregman_status bregman_smoothed_kl_u16(const uint16_t *p,
                                       const uint16_t *q,
                                       size_t n,
                                       uint64_t pseudo_count,
                                       uint64_t *out);

/**
 * The entropy in fixed point of a histogram of `n` counts, not all 0. `out` may overlap `p`.
 */
bregman_status bregman_entropy_u8(const uint8_t *p, size_t n, uint64_t *out);

/**
 * The entropy in fixed point of a histogram of `n` counts, not all 0. `out` may overlap `p`.
 */
bregman_status bregman_entropy_u16(const uint16_t *p, size_t n, uint64_t *out);

/**
 * The entropy in fixed point, after adding `pseudo_count` to each of the `n` counts. It is in
 * fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap `p`.
 */
bregman_status bregman_smoothed_entropy_u8(const uint8_t *p,
                                           size_t n,
                                           uint64_t pseudo_count,
                                           uint64_t *out);

/**
 * The entropy in fixed point, after adding `pseudo_count` to each of the `n` counts. It is in
 * fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap `p`.
 */
bregman_status bregman_smoothed_entropy_u16(const uint16_t *p,
                                            size_t n,
                                            uint64_t pseudo_count,
                                            uint64_t *out);

/**
 * KL in fixed point between the softmaxes of `x_scale * x` and `y_scale * y`, for `n` logits each.
 * The scales are in fixed point, from 2^-16 to 64. A zero point does not enter. `out` may overlap
 * the inputs.
 */
bregman_status bregman_kl_logits_i8(const int8_t *x,
                                    uint64_t x_scale,
                                    const int8_t *y,
                                    uint64_t y_scale,
                                    size_t n,
                                    uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, for two spectra of `n` powers. A bin that is 0 on
 * one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
 */
bregman_status bregman_itakura_saito_u16(const uint16_t *p,
                                         const uint16_t *q,
                                         size_t n,
                                         uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, for two spectra of `n` powers. A bin that is 0 on
 * one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
 */
bregman_status bregman_itakura_saito_u32(const uint32_t *p,
                                         const uint32_t *q,
                                         size_t n,
                                         uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, of `p * 2^p_exponent` and `q * 2^q_exponent`, with
 * each of their `n` powers raised to at least `floor_level * 2^floor_exponent`. The exponents are
 * from -128 to 127. `out` may overlap the inputs.
 */
bregman_status bregman_block_itakura_saito_u16(const uint16_t *p,
                                               int32_t p_exponent,
                                               const uint16_t *q,
                                               int32_t q_exponent,
                                               size_t n,
                                               uint32_t floor_level,
                                               int32_t floor_exponent,
                                               uint64_t *out);

/**
 * The Itakura-Saito divergence in fixed point, of `p * 2^p_exponent` and `q * 2^q_exponent`, with
 * each of their `n` powers raised to at least `floor_level * 2^floor_exponent`. The exponents are
 * from -128 to 127. `out` may overlap the inputs.
 */
bregman_status bregman_block_itakura_saito_u32(const uint32_t *p,
                                               int32_t p_exponent,
                                               const uint32_t *q,
                                               int32_t q_exponent,
                                               size_t n,
                                               uint32_t floor_level,
                                               int32_t floor_exponent,
                                               uint64_t *out);

/**
 * Finds which of `count` rows of `n` powers has the least Itakura-Saito divergence from `query`,
 * and that divergence in fixed point. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_nearest_u16(const uint16_t *references,
                                   size_t count,
                                   size_t n,
                                   const uint16_t *query,
                                   size_t *index,
                                   uint64_t *divergence);

/**
 * Finds which of `count` rows of `n` powers has the least Itakura-Saito divergence from `query`,
 * and that divergence in fixed point. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_nearest_u32(const uint32_t *references,
                                   size_t count,
                                   size_t n,
                                   const uint32_t *query,
                                   size_t *index,
                                   uint64_t *divergence);

/**
 * The nearest reference under the block Itakura-Saito divergence: row `i` of `references` stands
 * for itself times `2^exponents[i]`. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_block_nearest_u16(const uint16_t *references,
                                         const int8_t *exponents,
                                         size_t count,
                                         size_t n,
                                         const uint16_t *query,
                                         int32_t query_exponent,
                                         uint32_t floor_level,
                                         int32_t floor_exponent,
                                         size_t *index,
                                         uint64_t *divergence);

/**
 * The nearest reference under the block Itakura-Saito divergence: row `i` of `references` stands
 * for itself times `2^exponents[i]`. Among equals the lowest index wins. The outputs may overlap
 * the inputs.
 */
bregman_status bregman_block_nearest_u32(const uint32_t *references,
                                         const int8_t *exponents,
                                         size_t count,
                                         size_t n,
                                         const uint32_t *query,
                                         int32_t query_exponent,
                                         uint32_t floor_level,
                                         int32_t floor_exponent,
                                         size_t *index,
                                         uint64_t *divergence);

#ifdef __cplusplus
}
#endif

#endif /* BREGMAN_H */
