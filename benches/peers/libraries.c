/* The fast peers, which check nothing. Built with -O3 -ffast-math. */
#include <math.h>

#include "peers.h"

#define SCORE(name, T) int32_t name(const T *p, const T *q, size_t n, T *out)
#define CALL(name, T, value)                                                                       \
    static SCORE(name, T)                                                                          \
    {                                                                                              \
        (void)q;                                                                                   \
        *out = value;                                                                              \
        return 0;                                                                                  \
    }

static const float *normalised(const float *p, size_t n, float *out)
{
    float total = 0;
    for (size_t i = 0; i < n; i++) total += p[i];
    for (size_t i = 0; i < n; i++) out[i] = p[i] / total;
    return out;
}

static const float *softmax(const float *x, size_t n, float *out)
{
    float top = x[0];
    for (size_t i = 1; i < n; i++) top = x[i] > top ? x[i] : top;
    for (size_t i = 0; i < n; i++) out[i] = expf(x[i] - top);
    return normalised(out, n, out);
}

CALL(kl, float, arm_kullback_leibler_f32(p, q, n))
CALL(kl_counts, float, arm_kullback_leibler_f32(normalised(p, n, out), normalised(q, n, out + n), n))
CALL(kl_logits, float, arm_kullback_leibler_f32(softmax(p, n, out), softmax(q, n, out + n), n))
CALL(jensen_shannon, float, arm_jensenshannon_distance_f32(p, q, n))
CALL(entropy, float, arm_entropy_f32(p, n))
CALL(logsumexp, float, arm_logsumexp_f32(p, n))

#define LOOP(name, T, log)                                                                         \
    SCORE(name, T)                                                                                 \
    {                                                                                              \
        T sum = 0;                                                                                 \
        for (size_t i = 0; i < n; i++) sum += p[i] / q[i] - log(p[i] / q[i]) - 1;                  \
        *out = sum;                                                                                \
        return 0;                                                                                  \
    }
LOOP(loop_itakura_saito_f32, float, logf)
static LOOP(loop_itakura_saito_f64, double, log)

#if HOSTED
#define SIMSIMD(name, T)                                                                           \
    static SCORE(name, T)                                                                          \
    {                                                                                              \
        double value;                                                                              \
        simsimd_##name(p, q, n, &value);                                                           \
        *out = (T)value;                                                                           \
        return 0;                                                                                  \
    }
SIMSIMD(kl_f32, float)
SIMSIMD(kl_f64, double)
SIMSIMD(js_f32, float)
SIMSIMD(js_f64, double)
#endif

#if !HOSTED
/* From benches/approximate, or null where that is not linked. */
__attribute__((weak)) score_f32 approximate_kl, approximate_itakura_saito, approximate_entropy;
#endif

const struct side library_sides[] = {
    {"kl", "CMSIS-DSP", kl, NULL, 0},
    {"kl", "normalise + CMSIS-DSP", kl_counts, NULL, 0},
    {"kl_logits", "softmax + CMSIS-DSP", kl_logits, NULL, 0},
    {"jensen_shannon", "CMSIS-DSP", jensen_shannon, NULL, 1},
    {"entropy", "CMSIS-DSP", entropy, NULL, 0},
    {"logsumexp", "CMSIS-DSP", logsumexp, NULL, 0},
    {"itakura_saito", HOSTED ? "libmvec loop" : "logf loop", loop_itakura_saito_f32,
     loop_itakura_saito_f64, 0},
#if HOSTED
    {"kl", "SimSIMD", kl_f32, kl_f64, 0},
    {"jensen_shannon", "SimSIMD", js_f32, js_f64, 1},
#else
    {"kl", "approximate", approximate_kl, NULL, 0},
    {"itakura_saito", "approximate", approximate_itakura_saito, NULL, 0},
    {"entropy", "approximate", approximate_entropy, NULL, 0},
#endif
    {0},
};
