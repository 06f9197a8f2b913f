/* Codebooks and learning. */
#include "check.h"

#define LN_2 0.69314718055994531
#define LN_3 1.0986122886681098

enum { BINS = 11, REFERENCES = 10 };

static const bregman_measure MEASURES[] = {
    BREGMAN_MEASURE_KL,
    BREGMAN_MEASURE_ITAKURA_SAITO,
    BREGMAN_MEASURE_EXTENDED_KL,
    BREGMAN_MEASURE_REVERSE_KL,
    BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO,
    BREGMAN_MEASURE_REVERSE_EXTENDED_KL,
    BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO};

static uint32_t state = 1;

static float uniform(void)
{
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / 16777216;
}

/* Each measure on one pair, in closed form. */
static void measures(void)
{
    const double query[] = {1, 1}, reference[] = {1, 2};
    double want[COUNT(MEASURES)], got = 0;
    size_t i, index = 1;

    want[0] = LN_3 - 1.5 * LN_2;
    want[1] = LN_2 - 0.5;
    want[2] = 1 - LN_2;
    want[3] = 5 * LN_2 / 3 - LN_3;
    want[4] = 1 - LN_2;
    want[5] = 2 * LN_2 - 1;
    want[6] = 2 * LN_3 - 3 * LN_2;
    for (i = 0; i < COUNT(MEASURES); i++) {
        CHECK_OK(bregman_nearest_f64(MEASURES[i], reference, 1, 2, query, &index, &got));
        CHECK_NEAR(got, want[i], TOLERANCE_F64);
    }
    CHECK_STATUS(bregman_nearest_f64(NULL, reference, 1, 2, query, &index, &got),
                 BREGMAN_ERROR_UNKNOWN_CONSTANT);
}

/* References within `gap` of each other, with an empty bin, ranked as their pairwise scores are. */
static void codebook(bregman_measure measure, float gap, float unit)
{
    float rows[REFERENCES * BINS], query[BINS], scores[REFERENCES], got = 0;
    float table[BREGMAN_CODEBOOK_TABLE_LENGTH(REFERENCES, BINS)];
    bregman_codebook_f32 book;
    bregman_match_f32 top[3];
    size_t i, rank, index = 0;

    for (i = 0; i < COUNT(rows); i++) rows[i] = unit * (float)(i % BINS) * (1 + gap * uniform());
    for (i = 0; i < BINS; i++) query[i] = unit * (float)i * (1 + gap * uniform());
    rows[BINS + 1] = 0;
    CHECK_OK(bregman_codebook_init_f32(&book, measure, rows, REFERENCES, BINS, table, COUNT(table)));
    CHECK_OK(bregman_codebook_scores_f32(&book, query, scores));
    CHECK_OK(bregman_codebook_top_k_f32(&book, query, COUNT(top), top));
    for (rank = 0; rank < COUNT(top); rank++) {
        size_t least = 0;
        for (i = 1; i < REFERENCES; i++) least = scores[i] < scores[least] ? i : least;
        CHECK(top[rank].index == least && top[rank].divergence == scores[least]);
        scores[least] = (float)check_infinity();
    }

    CHECK_OK(bregman_codebook_replace_f32(&book, rows, 7, query));
    CHECK_OK(bregman_codebook_nearest_f32(&book, query, &index, &got));
    CHECK(index == 7 && got == 0);
    CHECK_OK(bregman_codebook_nearest_batch_f32(&book, rows + 5 * BINS, COUNT(top), top));
    for (i = 0; i < COUNT(top); i++) CHECK(top[i].index == 5 + i && top[i].divergence == 0);
}

static void codebook_refusals(void)
{
    static bregman_codebook_f32 book;
    float rows[] = {1, 2, 3, 4}, bad[] = {1, -1}, table[BREGMAN_CODEBOOK_TABLE_LENGTH(2, 2)];
    bregman_match_f32 top[3];

    CHECK_STATUS(bregman_codebook_init_f32(&book, MEASURES[0], rows, 2, 2, table, COUNT(table) - 1),
                 BREGMAN_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(bregman_codebook_init_f32(&book, MEASURES[0], table, 2, 2, table, COUNT(table)),
                 BREGMAN_ERROR_OVERLAP);
    CHECK_STATUS(bregman_codebook_top_k_f32(&book, rows, 1, top), BREGMAN_ERROR_NOT_INITIALISED);
    CHECK_OK(bregman_codebook_init_f32(&book, MEASURES[0], rows, 2, 2, table, COUNT(table)));
    CHECK_STATUS(bregman_codebook_top_k_f32(&book, rows, 3, top),
                 BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE);
    CHECK_STATUS(bregman_codebook_replace_f32(&book, rows, 0, bad), BREGMAN_ERROR_NEGATIVE);
    CHECK_STATUS(bregman_codebook_replace_f32(&book, rows, 2, bad),
                 BREGMAN_ERROR_INDEX_OUT_OF_RANGE);
    CHECK(rows[1] == 2);
}

static void learning(void)
{
    const float points[] = {1, 100, 3, 300, 50, 1, 70, 2};
    float storage[BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(2)], means[4];
    float workspace[BREGMAN_K_MEANS_WORKSPACE_LENGTH(2, 2)];
    bregman_running_centroid_f32 centroid;
    bregman_match_f32 assignments[4];
    bregman_fit_f32 fit;

    CHECK_OK(bregman_running_centroid_init_f32(&centroid, BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO, 0,
                                               2, storage, COUNT(storage)));
    CHECK_STATUS(bregman_running_centroid_mean_f32(&centroid, means), BREGMAN_ERROR_TOO_FEW_FRAMES);
    CHECK_OK(bregman_running_centroid_add_f32(&centroid, points));
    CHECK_OK(bregman_running_centroid_add_f32(&centroid, points + 2));
    CHECK_OK(bregman_running_centroid_mean_f32(&centroid, means));
    CHECK_NEAR(means[1], 150, TOLERANCE_F32);

    CHECK_STATUS(bregman_k_means_f32(MEASURES[0], points, 4, 2, 2, 1, 10, means, assignments, workspace,
                                     COUNT(workspace) - 1, &fit),
                 BREGMAN_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(bregman_k_means_f32(BREGMAN_MEASURE_ITAKURA_SAITO, points, 4, 2, 2, 1, 10, means,
                                 assignments, workspace, COUNT(workspace), &fit));
    CHECK_NEAR(means[2 * assignments[0].index + 1], 200, TOLERANCE_F32);
    CHECK_NEAR(means[2 * assignments[3].index], 60, TOLERANCE_F32);
}

/* Every seed is infinitely far from every other point. */
static void sparse_clusters(void)
{
    const float points[] = {9, 1, 0, 0, 0, 9, 0, 1, 0, 0, 9, 0, 0, 1, 0,
                            0, 1, 0, 0, 9, 0, 0, 1, 0, 9, 0, 0, 0, 1, 9};
    const float weights[] = {2, 1, 1, 0, 0, 5};
    float means[2 * 5], workspace[BREGMAN_K_MEANS_WORKSPACE_LENGTH(2, 5)];
    bregman_k_means_options_f32 options = {NULL, 1, BREGMAN_START_SEED, 20};
    bregman_match_f32 assignments[6];
    bregman_fit_f32 fit;

    CHECK_OK(bregman_k_means_with_f32(BREGMAN_MEASURE_KL, points, 6, 5, 2, &options, means,
                                      assignments, workspace, COUNT(workspace), &fit));
    CHECK_NEAR(fit.distortion, 0.1 * LN_3, TOLERANCE_F32);
    options.weights = weights;
    options.start = BREGMAN_START_CENTROIDS;
    CHECK_OK(bregman_k_means_with_f32(BREGMAN_MEASURE_KL, points, 6, 5, 2, &options, means,
                                      assignments, workspace, COUNT(workspace), &fit));
    CHECK_NEAR(means[5 * assignments[0].index + 1], 0.05, TOLERANCE_F32);
    CHECK_NEAR(fit.distortion, 0.6 * LN_2 / 9, TOLERANCE_F32);
}

/* Two copies of a point at the ends of the range are their own centroid. */
static void extreme_centroid(bregman_measure measure)
{
    const float points[] = {1e-25f, 1e25f, 1, 1e-25f, 1e25f, 1};
    float mean[3], workspace[BREGMAN_K_MEANS_WORKSPACE_LENGTH(1, 3)];
    bregman_match_f32 assignments[2];
    bregman_fit_f32 fit;

    CHECK_OK(bregman_k_means_f32(measure, points, 2, 3, 1, 0, 5, mean, assignments, workspace,
                                 COUNT(workspace), &fit));
    /* Extended KL is in the points' own unit. */
    CHECK_WITHIN(fit.distortion, 0, measure == BREGMAN_MEASURE_REVERSE_EXTENDED_KL ? 1e15 : 1e-10);
}

void check_scoring(void)
{
    size_t i;

    measures();
    for (i = 0; i < COUNT(MEASURES); i++) {
        codebook(MEASURES[i], 5, 1);
        codebook(MEASURES[i], 1e-2f, 1e-12f);
        codebook(MEASURES[i], 1e-4f, 1);
        codebook(MEASURES[i], 1, 1e36f);
        extreme_centroid(MEASURES[i]);
    }
    codebook_refusals();
    learning();
    sparse_clusters();
}
