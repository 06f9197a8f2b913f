/* The integer scores, beside the float peers on the same numbers. */
#include <math.h>

#include "../peers/peers.h"
#include "bench.h"

enum { MOST = HOSTED ? 4099 : 65, REFERENCES = HOSTED ? 64 : 8 };

#define INPUT "independent"
/* Times bregman_`function`. */
#define TIME(function, input, ...)                                                                 \
    MEASURE(#function, input, n, OURS, status |= bregman_##function(__VA_ARGS__, &score))

static uint32_t powers[(REFERENCES + 1) * MOST];
static uint16_t counts[2 * MOST], near[MOST];
static int8_t logits[2 * MOST];

#if PEERS
/* The limit of any pass over two arrays: it does one multiplication a bin. */
void arm_dot_prod_q15(const int16_t *a, const int16_t *b, uint32_t n, int64_t *out);
void arm_dot_prod_q31(const int32_t *a, const int32_t *b, uint32_t n, int64_t *out);

static float textbook_jeffreys(const uint16_t *p, const uint16_t *q, size_t n)
{
    float p_total = 0, q_total = 0, sum = 0;
    for (size_t i = 0; i < n; i++) p_total += p[i], q_total += q[i];
    for (size_t i = 0; i < n; i++) {
        float a = p[i] / p_total, b = q[i] / q_total;
        if (a != b) sum += (a - b) * logf(a / b);
    }
    return sum;
}

/* The statistic alone. */
static float textbook_g(const uint16_t *a, const uint16_t *b, size_t n)
{
    float a_total = 0, b_total = 0, sum = 0, share;
    for (size_t i = 0; i < n; i++) a_total += a[i], b_total += b[i];
    share = a_total / (a_total + b_total);
    for (size_t i = 0; i < n; i++) {
        float both = (float)(a[i] + b[i]);
        if (a[i]) sum += a[i] * logf(a[i] / (both * share));
        if (b[i]) sum += b[i] * logf(b[i] / (both * (1 - share)));
    }
    return 2 * sum;
}

static void peers(size_t n)
{
    static float x[2 * MOST];
    static volatile float sink;
    const int16_t *q15 = (const int16_t *)counts;
    const int32_t *q31 = (const int32_t *)powers;
    float score;
    int64_t dot;

    MEASURE("kl_u16", INPUT, n, "dot product", arm_dot_prod_q15(q15, q15 + n, n, &dot));
    MEASURE("itakura_saito_u32", INPUT, n, "dot product", arm_dot_prod_q31(q31, q31 + n, n, &dot));
    MEASURE("jeffreys_u16", INPUT, n, "textbook, f32", sink = textbook_jeffreys(counts, counts + n, n));
    MEASURE("g_test_u16", INPUT, n, "textbook, f32", sink = textbook_g(counts, counts + n, n));
    MEASURE("g_test_u16", "one source", n, "textbook, f32", sink = textbook_g(counts, near, n));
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
    uint64_t score, statistic;
    size_t index;

    for (size_t i = 0; i < COUNT(powers); i++) powers[i] = (state = state * 1664525 + 1013904223) >> 8 | 1;
    for (size_t i = 0; i < COUNT(counts); i++) {
        counts[i] = (uint16_t)(powers[i] >> 8 | 1);
        logits[i] = (int8_t)((counts[i] >> 8) - 128);
    }
    for (size_t i = 0; i < MOST; i++) near[i] = (uint16_t)(counts[i] / 2 + counts[MOST + i] % 128);
    for (size_t i = 0; i < (HOSTED ? 3 : 2); i++) {
        size_t n = sizes[i];
        TIME(kl_u16, INPUT, counts, counts + n, n);
        TIME(smoothed_kl_u16, INPUT, counts, counts + n, n, BREGMAN_FIXED_ONE / 2);
        TIME(entropy_u16, INPUT, counts, n);
        TIME(jeffreys_u16, INPUT, counts, counts + n, n);
        TIME(smoothed_jeffreys_u32, INPUT, powers, powers + n, n, BREGMAN_FIXED_ONE / 2);
        TIME(g_test_u16, INPUT, counts, counts + n, n, &statistic);
        TIME(g_test_u16, "one source", counts, near, n, &statistic);
        MEASURE("g_test_degrees_u16", INPUT, n, OURS, status |= bregman_g_test_degrees_u16(counts, counts + n, n, &index));
        if (n == 12) TIME(g_test_threshold_u32, "1%", n - 1, BREGMAN_FIXED_ONE / 100);
        TIME(kl_logits_i8, INPUT, logits, scale, logits + n, scale, n);
        TIME(itakura_saito_u32, INPUT, powers, powers + n, n);
        TIME(block_itakura_saito_u16, INPUT, counts, 1, counts + n, 0, n, 100, 0);
        TIME(nearest_u32, HOSTED ? "64" : "8", powers + n, REFERENCES, n, powers, &index);
        peers(n);
    }
    bench_require(status);
}
