/* Codebooks, learning and the monitor. */
#include <float.h>
#include <math.h>

#include "../arguments.h"

#define SIZE(name) (wide() ? sizeof(bregman_##name##_f64) : sizeof(bregman_##name##_f32))

static const Domain FORGETTING = {
    .least = 0,
    .most = 1 - FLT_EPSILON,
    .typical_least = 0,
    .typical_most = 0.9,
    .faults = {{NAN, ANY_ERROR}, {-0.5, ANY_ERROR}, {1, ANY_ERROR}, {INFINITY, ANY_ERROR}},
};

static bregman_measure measure(void) { return constant((uint32_t)choose(0, 5), 6); }
static void *frame(size_t n) { return reals(&WEIGHT, n); }
static void *out_index(void) { return out_bytes(sizeof(size_t)); }

/* A number of results, from 1 to `most`. */
static size_t at_most(size_t k, size_t most) { return spoil(ANY_ERROR) ? most + 1 : length(k); }

CASE(nearest)
{
    size_t count = choose(1, 5), n = bins();
    return CALL(nearest, measure(), frame(count * n), length(count), length(n), frame(n),
                out_index(), out_score());
}

/* A call on a new codebook of `count` rows of `n`, where k is at most `count`. */
#define ON_CODEBOOK(name, ...)                                                             \
    CASE(name)                                                                             \
    {                                                                                      \
        size_t n = bins(), count = choose(1, n > 8 ? 4 : 40), k = choose(1, count);        \
        size_t needed = BREGMAN_CODEBOOK_TABLE_LENGTH(count, n);                           \
        void *book = state(SIZE(codebook)), *references = updated(&WEIGHT, count * n);     \
        PREPARE(CALL(codebook_init, book, measure(), references, length(count), length(n), \
                     storage(needed), capacity(needed)));                                  \
        (void)k;                                                                           \
        return CALL(name, initialised(book, SIZE(codebook)), __VA_ARGS__);                 \
    }
ON_CODEBOOK(codebook_nearest, frame(n), out_index(), out_score())
ON_CODEBOOK(codebook_top_k, frame(n), at_most(k, count), state(k *SIZE(match)))
ON_CODEBOOK(codebook_scores, frame(n), out(&DIVERGENCE, count))
ON_CODEBOOK(codebook_replace, again(references),
            spoil(BREGMAN_ERROR_INDEX_OUT_OF_RANGE) ? count : k - 1, frame(n))

/* A call on a centroid of two frames. */
#define ON_CENTROID(name, argument)                                                            \
    CASE(name)                                                                                 \
    {                                                                                          \
        size_t n = bins(), size = SIZE(running_centroid);                                      \
        size_t needed = BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n);                            \
        void *centroid = state(size);                                                          \
        PREPARE(CALL(running_centroid_init, centroid, measure(), real(&FORGETTING), length(n), \
                     storage(needed), capacity(needed)));                                      \
        PREPARE(CALL(running_centroid_add, centroid, frame(n)));                               \
        PREPARE(CALL(running_centroid_add, centroid, frame(n)));                               \
        return CALL(name, initialised(centroid, size), argument);                              \
    }
ON_CENTROID(running_centroid_add, frame(n))
ON_CENTROID(running_centroid_mean, out(&WEIGHT, n))

CASE(k_means)
{
    size_t count = choose(1, 12), n = choose(1, 9), k = choose(1, count);
    size_t needed = BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n);
    return CALL(k_means, measure(), frame(count * n), length(count), length(n), length(k),
                choose(0, 255), (uint32_t)choose(1, 9), out(&WEIGHT, k * n),
                state(count * SIZE(match)), workspace(needed), capacity(needed), state(SIZE(fit)));
}

/* A monitor that has learned, and then seen one more frame. */
static bregman_status watch(void *monitor, size_t n)
{
    size_t needed = BREGMAN_MONITOR_STORAGE_LENGTH(n);
    PREPARE(CALL(monitor_init, monitor, choose(0, 1) ? real(&WEIGHT) : 0, length(n),
                 storage(needed), capacity(needed)));
    void *healthy[] = {frame(n), frame(n), frame(n)};
    for (size_t i = 0; i < BREGMAN_MIN_LEARNING_FRAMES; i++) {
        PREPARE(CALL(monitor_learn, monitor, healthy[i % 3]));
    }
    PREPARE(CALL(monitor_update, monitor, frame(n), state(SIZE(reading))));
    return BREGMAN_OK;
}

#define ON_MONITOR(name, ...)                                                  \
    CASE(name)                                                                 \
    {                                                                          \
        size_t n = choose(1, 20), k = choose(1, n);                            \
        void *monitor = state(SIZE(monitor));                                  \
        PREPARE(watch(monitor, n));                                            \
        (void)k;                                                               \
        return CALL(name, initialised(monitor, SIZE(monitor)), ##__VA_ARGS__); \
    }
ON_MONITOR(monitor_learn, frame(n))
ON_MONITOR(monitor_update, frame(n), state(SIZE(reading)))
ON_MONITOR(monitor_reset)
ON_MONITOR(monitor_top_bins, at_most(k, n), state(k *SIZE(match)))
ON_MONITOR(monitor_save, out(&WEIGHT, n), out(&WEIGHT, 3))
ON_MONITOR(monitor_restore, frame(n), frame(3))
