/* Codebooks and learning under the measure of a manifold. It needs the geometry part too. */
#include "check.h"

enum { N = 20, POINTS = 6 };

/* F = sum x^2 / 2, which is its own conjugate. */
static int32_t everywhere(void *context, const float *x, size_t n)
{
    (void)context, (void)x, (void)n;
    return 1;
}

static float half_square(void *context, const float *x, size_t n)
{
    float sum = 0;
    (void)context;
    while (n--) sum += x[n] * x[n] / 2;
    return sum;
}

static void identity(void *context, const float *x, size_t n, float *out)
{
    (void)context;
    while (n--) out[n] = x[n];
}

static void unit_metric(void *context, const float *x, const float *v, size_t n, float *out)
{
    (void)x;
    identity(context, v, n, out);
}

static void own_generator(void)
{
    const bregman_callbacks_f32 callbacks = {{everywhere, half_square, identity, unit_metric},
                                             {everywhere, half_square, identity, unit_metric},
                                             NULL};
    const float points[] = {-9, 1, 5, 5, -7, -1, 5, 7};
    float storage[2], means[4], workspace[BREGMAN_K_MEANS_WORKSPACE_LENGTH(2, 2)];
    bregman_generator generator;
    bregman_manifold_measure_f32 holder;
    bregman_measure measure = NULL;
    bregman_match_f32 assignments[4];
    bregman_fit_f32 fit;

    CHECK_OK(bregman_generator_init_f32(&generator, &callbacks, 2));
    CHECK_OK(bregman_manifold_measure_init_f32(&holder, &generator, BREGMAN_CONNECTION_PRIMAL, 2,
                                               storage, COUNT(storage), &measure));
    CHECK_OK(bregman_k_means_f32(measure, points, 4, 2, 2, 1, 10, means, assignments, workspace,
                                 COUNT(workspace), &fit));
    CHECK_NEAR(means[2 * assignments[0].index], -8, TOLERANCE_F32);
    CHECK_NEAR(fit.distortion, 0.75, TOLERANCE_F32);
    CHECK_STATUS(bregman_k_means_f32(measure, points, 4, 1, 2, 1, 10, means, assignments, workspace,
                                     COUNT(workspace), &fit),
                 BREGMAN_ERROR_LENGTH_MISMATCH);
}

/* Extended KL on theta, and the multinoulli on eta, rank as the measures on weights do. */
static void built_in(bregman_manifold manifold, bregman_connection connection, bregman_measure same)
{
    static float rows[POINTS * N], weights[POINTS * (N + 1)];
    static float storage[N], table[BREGMAN_CODEBOOK_TABLE_LENGTH(POINTS - 1, N)];
    const size_t n = N + (connection == BREGMAN_CONNECTION_DUAL);
    bregman_manifold_measure_f32 holder;
    bregman_measure measure = NULL;
    bregman_codebook_f32 book;
    size_t row, i, got_index = 0, want_index = 1;
    float got = 0, want = 1;

    for (row = 0; row < POINTS; row++) {
        weights[row * n + n - 1] = 1;
        for (i = 0; i < N; i++) {
            float share = (float)(1 + (row * row + 3 * i * (row + 1)) % 11) / 256;
            weights[row * n + n - 1] -= share;
            rows[row * N + i] = weights[row * n + i] = share;
        }
    }
    CHECK_OK(bregman_manifold_measure_init_f32(&holder, manifold, connection, N, storage,
                                               COUNT(storage), &measure));
    CHECK_OK(bregman_codebook_init_f32(&book, measure, rows + N, POINTS - 1, N, table, COUNT(table)));
    CHECK_OK(bregman_codebook_nearest_f32(&book, rows, &got_index, &got));
    CHECK_OK(bregman_nearest_f32(same, weights + n, POINTS - 1, n, weights, &want_index, &want));
    CHECK(got_index == want_index);
    CHECK_NEAR(got, want, 2 * TOLERANCE_F32);
    rows[0] = -1;
    CHECK_STATUS(bregman_codebook_nearest_f32(&book, rows, &got_index, &got),
                 BREGMAN_ERROR_OUTSIDE_DOMAIN);
}

void check_scoring_manifold(void)
{
    own_generator();
    built_in(BREGMAN_MANIFOLD_EXTENDED_KL, BREGMAN_CONNECTION_PRIMAL, BREGMAN_MEASURE_EXTENDED_KL);
    built_in(BREGMAN_MANIFOLD_MULTINOULLI, BREGMAN_CONNECTION_DUAL, BREGMAN_MEASURE_KL);
}
