/* The monitor, on a machine with eight speeds, beside a mixture of eight diagonal Gaussians. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"

#if HOSTED || defined(__ARM_FP)
#define HAS_FPU 1
#else
#define HAS_FPU 0
#endif

enum { SPEEDS = BREGMAN_DEFAULT_REGIMES, TAKES = 16 };

static bregman_status status;

/* Times bregman_`function`. */
#define TIME(function, input, ...)                                                                 \
    MEASURE(#function, input, n, OURS, status |= bregman_##function(__VA_ARGS__))

/* Noise as in the mean of 8 spectra, under a comb of tones whose spacing is the speed's. */
static void measure(uint32_t *powers, size_t n, int speed)
{
    static uint32_t state = 1;
    int until_tone = speed + 3;

    for (size_t i = 0; i < n; i++) {
        state = state * 1664525 + 1013904223;
        powers[i] = (96 + (state >> 24)) * (96 + (state >> 16 & 255)) >> 4;
        if (--until_tone == 0) {
            powers[i] *= 1000;
            until_tone = speed + 3;
        }
    }
}

#if PEERS && HAS_FPU
static volatile float peer_score;

/* The least of the components' costs. Each has n means and then n precisions. */
__attribute__((noinline, optimize("O3", "fast-math"))) static float
mixture(const float *powers, const float *components, float *logs, size_t n)
{
    float least = 1e30f;

    for (size_t i = 0; i < n; i++) logs[i] = logf(powers[i]);
    for (int k = 0; k < SPEEDS; k++, components += 2 * n) {
        float cost = 0;
        for (size_t i = 0; i < n; i++) {
            float gap = logs[i] - components[i];
            cost += gap * gap * components[n + i];
        }
        if (cost < least) least = cost;
    }
    return least;
}

static void peer(const char *input, const float *powers, size_t n)
{
    float *components = calloc((2 * SPEEDS + 1) * n, sizeof *components);

    MEASURE("monitor_update_f32", input, n, "8 Gaussians on logf",
            peer_score = mixture(powers, components, components + 2 * SPEEDS * n, n))
    free(components);
}
#else
#define peer(...)
#endif

/*
 * Times one call from the state that `prepare` leaves. The host repeats a call, so there only rows
 * whose repeats cost the same are timed.
 */
#define TIME_ONCE(prepare, ...)                                                                    \
    if (!HOSTED) {                                                                                 \
        prepare;                                                                                   \
        TIME(__VA_ARGS__);                                                                         \
    }

static void floats(const uint8_t *model, size_t length, uint32_t *powers, size_t n)
{
    size_t words = BREGMAN_MONITOR_STORAGE_LENGTH(n);
    float *storage = malloc((words + 3 * n) * sizeof *storage);
    float *first = storage + words, *last = first + n, *faulty = last + n;
    bregman_monitor_f32 monitor;
    bregman_reading_f32 reading;
    bregman_match_f32 bins[3];

    for (int frame = 0; frame < 3; frame++) {
        measure(powers, n, frame * (SPEEDS - 1));
        for (size_t i = 0; i < n; i++) first[frame * n + i] = (float)powers[i];
    }
    status |= bregman_monitor_init_f32(&monitor, 0, n, storage, words);
    status |= bregman_monitor_load_f32(&monitor, model, length);
    status |= bregman_monitor_update_f32(&monitor, first, &reading);
    TIME(monitor_update_f32, "healthy", &monitor, first, &reading);
    peer("healthy", first, n);
    TIME_ONCE(, monitor_update_f32, "a change of speed", &monitor, last, &reading)
    TIME(monitor_update_f32, "faulty", &monitor, faulty, &reading);
    TIME(monitor_top_bins_f32, "faulty", &monitor, COUNT(bins), bins);
    status |= bregman_monitor_learn_f32(&monitor, first);
    TIME(monitor_learn_f32, "healthy", &monitor, last);
    free(storage);
}

static void machine(size_t n)
{
    size_t words = BREGMAN_MONITOR_STORAGE_LENGTH(n), length = BREGMAN_MONITOR_MODEL_LENGTH(n);
    uint32_t *storage = malloc((words + n) * sizeof *storage), *powers = storage + words;
    uint8_t *model = malloc(length);
    bregman_monitor_u32 monitor;
    bregman_reading_u32 reading;
    bregman_progress progress;

    status |= bregman_monitor_init_u32(&monitor, 0, 0, n, storage, words);
    for (int frame = 0; frame < SPEEDS * (2 * TAKES); frame++) {
        measure(powers, n, frame / (2 * TAKES));
        status |= bregman_monitor_learn_u32(&monitor, powers, 0);
    }
    status |= bregman_monitor_progress_u32(&monitor, &progress);
    if (progress.regimes != SPEEDS) status |= BREGMAN_ERROR_TOO_FEW_FRAMES;
    status |= bregman_monitor_save_u32(&monitor, model, length, &length);
    TIME(monitor_save_u32, "8 regimes", &monitor, model, length, &length);
    TIME(monitor_load_u32, "8 regimes", &monitor, model, length);

    measure(powers, n, 0);
    status |= bregman_monitor_update_u32(&monitor, powers, 0, &reading);
    TIME(monitor_update_u32, "healthy", &monitor, powers, 0, &reading);
    measure(powers, n, SPEEDS - 1);
    TIME_ONCE(, monitor_update_u32, "a change of speed", &monitor, powers, 0, &reading)
    /* Far from every regime in every bin, so that every term is slow and no search ends early. */
    for (size_t i = 0; i < n; i++) powers[i] = 1u << 31;
    TIME(monitor_update_u32, "the worst", &monitor, powers, 0, &reading);
    measure(powers, n, 0);
    status |= bregman_monitor_learn_u32(&monitor, powers, 0);
    TIME(monitor_learn_u32, "healthy", &monitor, powers, 0);
    /* A ninth regime is formed, and the closest two of the nine are merged. */
    measure(powers, n, SPEEDS);
    TIME_ONCE(for (int take = 1; take < TAKES; take++) bregman_monitor_learn_u32(&monitor, powers, 0),
              monitor_learn_u32, "the worst", &monitor, powers, 0)

    if (HAS_FPU) floats(model, length, powers, n);
    bench_require(status);
    free(model);
    free(storage);
}

void bench_monitor(void)
{
    const size_t sizes[] = {64, 257, 4099};

    for (size_t i = 0; i < (HOSTED ? COUNT(sizes) : 1); i++) machine(sizes[i]);
}
