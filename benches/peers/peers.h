/* What we are compared with. The libraries are downloaded when the benchmark runs. */
#ifndef PEERS_H
#define PEERS_H

#include <stddef.h>
#include <stdint.h>

/* `out` has room for 2n elements, and gets the score in its first. 0 is success. */
typedef int32_t score_f32(const float *p, const float *q, size_t n, float *out);
typedef int32_t score_f64(const double *p, const double *q, size_t n, double *out);

/* One way to compute a function. A table of them ends with a null function. */
struct side {
    const char *function, *name;
    score_f32 *f32;
    score_f64 *f64;
    int squared; /* Its result is the square root of ours. */
};

extern const struct side library_sides[], textbook_sides[];

/* CMSIS-DSP, on every board. */
float arm_kullback_leibler_f32(const float *p, const float *q, uint32_t n);
float arm_jensenshannon_distance_f32(const float *p, const float *q, uint32_t n);
float arm_entropy_f32(const float *p, uint32_t n);
float arm_logsumexp_f32(const float *x, uint32_t n);

/* The bare loop on logf, built as CMSIS-DSP is. On the host that vectorises it with libmvec. */
int32_t loop_itakura_saito_f32(const float *p, const float *q, size_t n, float *out);

/* SimSIMD, on the host. */
void simsimd_kl_f32(const float *p, const float *q, unsigned long long n, double *out);
void simsimd_kl_f64(const double *p, const double *q, unsigned long long n, double *out);
void simsimd_js_f32(const float *p, const float *q, unsigned long long n, double *out);
void simsimd_js_f64(const double *p, const double *q, unsigned long long n, double *out);

#endif
