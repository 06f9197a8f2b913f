/* The scores on half precision, beside widening into a buffer and then calling the float score. */
#include <string.h>

#include "bench.h"

enum { MOST = HOSTED ? 4099 : 65 };

static bregman_f16 p[MOST], q[MOST];
static float wide_p[MOST], wide_q[MOST];

/* For positive normal numbers, which is less than the library must allow for. */
static const float *widened(const bregman_f16 *from, size_t n, float *to)
{
    for (size_t i = 0; i < n; i++) {
        uint32_t bits = ((uint32_t)from[i] << 13) + ((uint32_t)112 << 23);
        memcpy(to + i, &bits, sizeof bits);
    }
    return to;
}

#define ROW(name, halves, floats)                                                                  \
    MEASURE(#name "_f16", "independent", MOST, OURS, status |= bregman_##name##_f16 halves);       \
    MEASURE(#name "_f16", "independent", MOST, "widen, then f32", status |= bregman_##name##_f32 floats)
#define OF_ONE(name) ROW(name, (p, MOST, &out), (widened(p, MOST, wide_p), MOST, &out))
#define OF_TWO(name)                                                                               \
    ROW(name, (p, q, MOST, &out), (widened(p, MOST, wide_p), widened(q, MOST, wide_q), MOST, &out))

void bench_scores_f16(void)
{
    bregman_status status = BREGMAN_OK;
    uint32_t state = 1;
    float out;

    /* From 2^-9 to 2^-5. */
    for (size_t i = 0; i < MOST; i++) {
        p[i] = (bregman_f16)(0x1800 + ((state = state * 1664525 + 1013904223) >> 20));
        q[i] = (bregman_f16)(0x1800 + ((state = state * 1664525 + 1013904223) >> 20));
    }
    OF_TWO(kl);
    OF_TWO(jensen_shannon);
    OF_ONE(entropy);
    OF_ONE(logsumexp);
    OF_TWO(kl_logits);
    bench_require(status);
}
