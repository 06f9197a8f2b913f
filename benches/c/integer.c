/* The integer scores, beside the float peers on the same numbers. */
#include "../peers/peers.h"
#include "bench.h"

enum { MOST = HOSTED ? 4099 : 65, REFERENCES = HOSTED ? 64 : 8 };

#define INPUT "independent"
/* Times bregman_`function`. */
#define TIME(function, input, ...)                                                                 \
    MEASURE(#function, input, n, OURS, status |= bregman_##function(__VA_ARGS__, &score))

static uint32_t powers[(REFERENCES + 1) * MOST];
static uint16_t counts[2 * MOST];
static int8_t logits[2 * MOST];

#if PEERS
static void peers(size_t n)
{
    static float x[2 * MOST];
    static volatile float sink;
    float score;

    for (size_t i = 0; i < 2 * n; i++) x[i] = (float)counts[i] / (float)(32768 * n);
    MEASURE("kl_u16", INPUT, n, "CMSIS-DSP, f32", sink = arm_kullback_leibler_f32(x, x + n, n));
    MEASURE("entropy_u16", INPUT, n, "CMSIS-DSP, f32", sink = arm_entropy_f32(x, n));
    for (size_t i = 0; i < 2 * n; i++) x[i] = (float)powers[i];
    MEASURE("itakura_saito_u32", INPUT, n, "loop, f32", loop_itakura_saito_f32(x, x + n, n, &score));
    (void)sink;
}
#else
#define peers(n)
#endif

void bench_integer(void)
{
    const size_t sizes[] = {65, 12, 4099};
    const uint64_t scale = BREGMAN_FIXED_ONE / 16;
    bregman_status status = BREGMAN_OK;
    uint32_t state = 1;
    uint64_t score;
    size_t index;

    for (size_t i = 0; i < COUNT(powers); i++) powers[i] = (state = state * 1664525 + 1013904223) >> 8 | 1;
    for (size_t i = 0; i < COUNT(counts); i++) {
        counts[i] = (uint16_t)(powers[i] >> 8 | 1);
        logits[i] = (int8_t)((counts[i] >> 8) - 128);
    }
    for (size_t i = 0; i < (HOSTED ? 3 : 2); i++) {
        size_t n = sizes[i];
        TIME(kl_u16, INPUT, counts, counts + n, n);
        TIME(smoothed_kl_u16, INPUT, counts, counts + n, n, BREGMAN_FIXED_ONE / 2);
        TIME(entropy_u16, INPUT, counts, n);
        TIME(kl_logits_i8, INPUT, logits, scale, logits + n, scale, n);
        TIME(itakura_saito_u32, INPUT, powers, powers + n, n);
        TIME(block_itakura_saito_u16, INPUT, counts, 1, counts + n, 0, n, 100, 0);
        TIME(nearest_u32, HOSTED ? "64" : "8", powers + n, REFERENCES, n, powers, &index);
        peers(n);
    }
    bench_require(status);
}
