/* Codebooks and learning. A search's peer calls its own score on each reference. */
#include <stdlib.h>

#include "../peers/peers.h"
#include "bench.h"

/* With soft float, a row that scores every reference is too long to trace. */
#if HOSTED || defined(__ARM_FP)
#define HAS_FPU 1
#else
#define HAS_FPU 0
#endif

enum { REFERENCES = 64, CLUSTERS = 4 };

static bregman_status status;

/* Times bregman_`function`. */
#define TIME(function, input, ...)                                                                 \
    MEASURE(#function, input, n, OURS, status |= bregman_##function(__VA_ARGS__))

/* `count` independent distributions of `n` bins. */
static float *distributions(size_t count, size_t n)
{
    float *rows = malloc(count * n * sizeof *rows);
    uint32_t state = 1;

    for (float *row = rows; row < rows + count * n; row += n) {
        uint32_t total = 0;
        for (size_t i = 0; i < n; i++) {
            state = state * 1664525 + 1013904223;
            total += (state >> 24) + 8;
            row[i] = (float)((state >> 24) + 8);
        }
        for (size_t i = 0; i < n; i++) row[i] /= (float)total;
    }
    return rows;
}

#if PEERS && HAS_FPU
static volatile size_t peer_index;

void arm_dot_prod_f32(const float *a, const float *b, uint32_t n, float *out);

#define PEER_SEARCH(side, Score, call)                                                             \
    MEASURE("codebook_nearest_f32", input, n, side, {                                              \
        Score least = 1e30f;                                                                       \
        for (size_t i = 0; i < REFERENCES; i++) {                                                  \
            const float *row = rows + i * n;                                                       \
            Score score;                                                                           \
            call;                                                                                  \
            if (score < least) {                                                                   \
                least = score;                                                                     \
                peer_index = i;                                                                    \
            }                                                                                      \
        }                                                                                          \
    })

static void peer_search(bregman_measure measure, const char *input, const float *rows,
                        const float *query, size_t n)
{
    if (measure == BREGMAN_MEASURE_KL) {
#if HOSTED
        PEER_SEARCH("SimSIMD on each", double, simsimd_kl_f32(query, row, n, &score))
#else
        PEER_SEARCH("CMSIS-DSP on each", float, score = arm_kullback_leibler_f32(query, row, n))
        /* No divergence, but the least that any search which reads every reference must do. */
        PEER_SEARCH("dot product on each", float, arm_dot_prod_f32(query, row, n, &score))
#endif
    } else if (measure == BREGMAN_MEASURE_ITAKURA_SAITO && HOSTED) {
        PEER_SEARCH("loop on each", float, loop_itakura_saito_f32(query, row, n, &score))
    }
}
#else
#define peer_search(...)
#endif

static void codebook(bregman_measure measure, const char *input, float *rows, size_t n)
{
    size_t length = BREGMAN_CODEBOOK_TABLE_LENGTH(REFERENCES, n), index;
    float *table = malloc(length * sizeof *table), scores[REFERENCES];
    const float *query = rows + REFERENCES * n;
    bregman_codebook_f32 book;
    bregman_match_f32 top[5], matches[REFERENCES];

    status |= bregman_codebook_init_f32(&book, measure, rows, REFERENCES, n, table, length);
    TIME(codebook_nearest_f32, input, &book, query, &index, scores);
    peer_search(measure, input, rows, query, n);
    if (measure == BREGMAN_MEASURE_KL && HAS_FPU) {
        TIME(codebook_top_k_f32, input, &book, query, COUNT(top), top);
        TIME(nearest_f32, input, measure, rows, REFERENCES, n, query, &index, scores);
        if (HOSTED) {
            TIME(codebook_nearest_batch_f32, "64 by 64, KL", &book, query, REFERENCES, matches);
            TIME(codebook_scores_f32, input, &book, query, scores);
            TIME(codebook_init_f32, input, &book, measure, rows, REFERENCES, n, table, length);
        }
        /* Last, since it makes the query a reference. */
        TIME(codebook_replace_f32, input, &book, rows, 0, query);
    }
    free(table);
}

static void centroid(bregman_measure measure, const char *input, const float *rows, size_t n)
{
    size_t length = BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n);
    float *storage = malloc((length + n) * sizeof *storage), *mean = storage + length;
    bregman_running_centroid_f32 running;

    status |= bregman_running_centroid_init_f32(&running, measure, 0, n, storage, length);
    status |= bregman_running_centroid_add_f32(&running, rows);
    TIME(running_centroid_add_f32, input, &running, rows + n);
    TIME(running_centroid_mean_f32, input, &running, mean);
    free(storage);
}

static void k_means(const float *rows, size_t n)
{
    size_t length = BREGMAN_K_MEANS_WORKSPACE_LENGTH(CLUSTERS, n);
    float *workspace = malloc((length + CLUSTERS * n) * sizeof *workspace);
    bregman_match_f32 assignments[REFERENCES];
    bregman_k_means_options_f32 options = {NULL, 0, BREGMAN_START_CENTROIDS, 1};
    bregman_fit_f32 fit;

    TIME(k_means_f32, "64 in 4, one turn", BREGMAN_MEASURE_ITAKURA_SAITO, rows, REFERENCES, n,
         CLUSTERS, 1, 1, workspace + length, assignments, workspace, length, &fit);
    TIME(k_means_with_f32, "64 in 4, from centroids", BREGMAN_MEASURE_ITAKURA_SAITO, rows,
         REFERENCES, n, CLUSTERS, &options, workspace + length, assignments, workspace, length, &fit);
    free(workspace);
}

void bench_scoring(void)
{
    const size_t sizes[] = {32, 3, 257, 4099};

    for (size_t i = 0; i < (HOSTED ? COUNT(sizes) : 1); i++) {
        size_t n = sizes[i];
        float *rows = distributions(REFERENCES + (HOSTED ? REFERENCES : 1), n);
        codebook(BREGMAN_MEASURE_ITAKURA_SAITO, "64, Itakura-Saito", rows, n);
        if (HAS_FPU) codebook(BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO, "64, any gain", rows, n);
        if (HAS_FPU) codebook(BREGMAN_MEASURE_REVERSE_KL, "64, reverse KL", rows, n);
        centroid(BREGMAN_MEASURE_KL, "KL", rows, n);
        centroid(BREGMAN_MEASURE_REVERSE_EXTENDED_KL, "reverse extended KL", rows, n);
        if (HOSTED) k_means(rows, n);
        if (HAS_FPU) codebook(BREGMAN_MEASURE_KL, "64, KL", rows, n);
        bench_require(status);
        free(rows);
    }
}
