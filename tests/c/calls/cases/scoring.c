/* Codebooks and learning. */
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

static bregman_measure measure(void)
{
    const bregman_measure measures[] = {
        BREGMAN_MEASURE_KL,
        BREGMAN_MEASURE_ITAKURA_SAITO,
        BREGMAN_MEASURE_EXTENDED_KL,
        BREGMAN_MEASURE_REVERSE_KL,
        BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO,
        BREGMAN_MEASURE_REVERSE_EXTENDED_KL,
        BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO,
    };
    bregman_measure valid = measures[choose(0, 6)];
    return spoil(BREGMAN_ERROR_UNKNOWN_CONSTANT) ? NULL : valid;
}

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
ON_CODEBOOK(codebook_nearest_batch, frame(k *n), length(k), state(k *SIZE(match)))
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

CASE(k_means_with)
{
    size_t count = choose(1, 12), n = choose(1, 9), k = choose(1, count);
    size_t needed = BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n);
    static const float weights_f32[12] = {1, 0, 2, 1, 1, 3, 1, 1, 0, 1, 1, 1};
    static const double weights_f64[12] = {1, 0, 2, 1, 1, 3, 1, 1, 0, 1, 1, 1};
    uint32_t start = constant(BREGMAN_START_CENTROIDS, 2), turns = (uint32_t)choose(0, 9);
    bregman_k_means_options_f32 single = {weights_f32, 0, start, turns};
    bregman_k_means_options_f64 twice = {weights_f64, 0, start, turns};
    void *options = wide() ? (void *)&twice : (void *)&single;
    return CALL(k_means_with, measure(), frame(count * n), length(count), length(n), length(k),
                spoil(BREGMAN_ERROR_NULL_POINTER) ? NULL : options, updated(&WEIGHT, k * n),
                state(count * SIZE(match)), workspace(needed), capacity(needed), state(SIZE(fit)));
}

CASE(manifold_measure_init)
{
    size_t n = bins();
    bregman_manifold manifold = spoil(ANY_ERROR) ? NULL : BREGMAN_MANIFOLD_ITAKURA_SAITO;
    return CALL(manifold_measure_init, state(SIZE(manifold_measure)), manifold,
                constant((uint32_t)choose(0, 1), 2), length(n), storage(n), capacity(n),
                state(sizeof(bregman_measure)));
}
