/* Codebooks and learning. */
#include "check.h"

#define LN_2 0.69314718055994531

enum { BINS = 11, REFERENCES = 10 };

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
    const double ln_3 = 1.0986122886681098;
    double want[6], got = 0;
    size_t index = 1;
    bregman_measure measure;

    want[BREGMAN_MEASURE_KL] = ln_3 - 1.5 * LN_2;
    want[BREGMAN_MEASURE_ITAKURA_SAITO] = LN_2 - 0.5;
    want[BREGMAN_MEASURE_EXTENDED_KL] = 1 - LN_2;
    want[BREGMAN_MEASURE_REVERSE_KL] = 5 * LN_2 / 3 - ln_3;
    want[BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO] = 1 - LN_2;
    want[BREGMAN_MEASURE_REVERSE_EXTENDED_KL] = 2 * LN_2 - 1;
    for (measure = 0; measure < COUNT(want); measure++) {
        CHECK_OK(bregman_nearest_f64(measure, reference, 1, 2, query, &index, &got));
        CHECK_NEAR(got, want[measure], TOLERANCE_F64);
    }
    CHECK_STATUS(bregman_nearest_f64(measure, reference, 1, 2, query, &index, &got),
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
}

static void codebook_refusals(void)
{
    static bregman_codebook_f32 book;
    float rows[] = {1, 2, 3, 4}, bad[] = {1, -1}, table[BREGMAN_CODEBOOK_TABLE_LENGTH(2, 2)];
    bregman_match_f32 top[3];

    CHECK_STATUS(bregman_codebook_init_f32(&book, 0, rows, 2, 2, table, COUNT(table) - 1),
                 BREGMAN_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(bregman_codebook_init_f32(&book, 0, table, 2, 2, table, COUNT(table)),
                 BREGMAN_ERROR_OVERLAP);
    CHECK_STATUS(bregman_codebook_top_k_f32(&book, rows, 1, top), BREGMAN_ERROR_NOT_INITIALISED);
    CHECK_OK(bregman_codebook_init_f32(&book, 0, rows, 2, 2, table, COUNT(table)));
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

    CHECK_STATUS(bregman_k_means_f32(0, points, 4, 2, 2, 1, 10, means, assignments, workspace,
                                     COUNT(workspace) - 1, &fit),
                 BREGMAN_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(bregman_k_means_f32(BREGMAN_MEASURE_ITAKURA_SAITO, points, 4, 2, 2, 1, 10, means,
                                 assignments, workspace, COUNT(workspace), &fit));
    CHECK_NEAR(means[2 * assignments[0].index + 1], 200, TOLERANCE_F32);
    CHECK_NEAR(means[2 * assignments[3].index], 60, TOLERANCE_F32);
}

void check_scoring(void)
{
    bregman_measure measure;

    measures();
    for (measure = 0; measure <= BREGMAN_MEASURE_REVERSE_EXTENDED_KL; measure++) {
        codebook(measure, 5, 1);
        codebook(measure, 1e-2f, 1e-12f);
        codebook(measure, 1e-4f, 1);
        codebook(measure, 1, 1e36f);
    }
    codebook_refusals();
    learning();
}
