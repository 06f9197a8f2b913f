/* The scores in both precisions, against values from mpmath. */
#include "check.h"

#define MOST 130
#define TWO_TO_29 536870912.0
#define TWO_TO_116 (TWO_TO_29 * TWO_TO_29 * TWO_TO_29 * TWO_TO_29)

enum kind { INDEPENDENT, CLOSE, PROPORTIONAL, ZEROS, SUBNORMAL, VAST };

static float p32[MOST], q32[MOST];
static double p64[MOST], q64[MOST];

/* The scores of one side, called as those of two. */
#define UNARY(name, T)                                                                             \
    static bregman_status name(const T *p, const T *q, size_t n, T *out)                           \
    {                                                                                              \
        (void)q;                                                                                   \
        return bregman_##name(p, n, out);                                                          \
    }
UNARY(entropy_f32, float)
UNARY(entropy_f64, double)
UNARY(logsumexp_f32, float)
UNARY(logsumexp_f64, double)

static const struct {
    bregman_status (*f32)(const float *, const float *, size_t, float *);
    bregman_status (*f64)(const double *, const double *, size_t, double *);
    int invariant; /* It has the contract's higher floor. */
} scores[] = {
    {bregman_kl_f32, bregman_kl_f64, 1},
    {bregman_kl_logits_f32, bregman_kl_logits_f64, 1},
    {bregman_extended_kl_f32, bregman_extended_kl_f64, 0},
    {bregman_itakura_saito_f32, bregman_itakura_saito_f64, 0},
    {bregman_jensen_shannon_f32, bregman_jensen_shannon_f64, 1},
    {bregman_jeffreys_f32, bregman_jeffreys_f64, 1},
    {bregman_cosh_f32, bregman_cosh_f64, 0},
    {bregman_gain_invariant_itakura_saito_f32, bregman_gain_invariant_itakura_saito_f64, 1},
    {entropy_f32, entropy_f64, 0},
    {logsumexp_f32, logsumexp_f64, 0},
};

static const struct {
    enum kind kind;
    size_t n;
    double values[COUNT(scores)];
} cases[] = {
#include "scores.inc"
};

static void fill(enum kind kind, size_t n)
{
    long i;
    for (i = 0; i < (long)n; i++) {
        long a = (i * 7919 + 13) % 1021 + 1, b = (i * 104729 + 500) % 1019 + 1;
        double p = a / 65536.0, q = b / 65536.0;
        if (kind == CLOSE) p = a / 1024.0, q = (a * 8192 + b % 5 - 2) / 8388608.0;
        if (kind == PROPORTIONAL) p = (a * 2048 + b % 3) * 3 / 2048.0, q = a;
        if (kind == ZEROS) p = (i % 3 ? a : 0) / 1024.0, q = (i % 6 ? b : 0) / 1024.0;
        if (kind == SUBNORMAL) p = a / TWO_TO_116 / 16777216.0, q = b / TWO_TO_116 / TWO_TO_29;
        if (kind == VAST) p = 2 * a * TWO_TO_116, q = b * TWO_TO_116;
        p32[i] = (float)(p64[i] = p);
        q32[i] = (float)(q64[i] = q);
    }
}

static void check_value(double got, double want, double relative, double absolute, double most)
{
    check_near(got, want < 0 || want > most ? check_infinity() : want, relative, absolute, __FILE__, __LINE__);
}

static void check_vectors(void)
{
    volatile float subnormal = 1e-40f;
    size_t c, s;
    for (c = 0; c < COUNT(cases); c++) {
        if (cases[c].kind == SUBNORMAL && subnormal == 0) continue; /* They count as 0 here. */
        fill(cases[c].kind, cases[c].n);
        for (s = 0; s < COUNT(scores); s++) {
            float single = -1;
            double twice = -1, want = cases[c].values[s];
            CHECK_OK(scores[s].f32(p32, q32, cases[c].n, &single));
            CHECK_OK(scores[s].f64(p64, q64, cases[c].n, &twice));
            check_value(single, want, TOLERANCE_F32, scores[s].invariant ? 1e-14 : 1e-28, 3.4028234e38);
            check_value(twice, want, TOLERANCE_F64, scores[s].invariant ? 1e-31 : 1e-290, 1e308);
        }
    }
}

static void check_errors(void)
{
    size_t s;
    fill(INDEPENDENT, 37);
    p32[20] = (float)check_nan();
    for (s = 0; s < COUNT(scores); s++) {
        float out = 7;
        CHECK_STATUS(scores[s].f32(p32, q32, 37, &out), BREGMAN_ERROR_NOT_A_NUMBER);
        CHECK_STATUS(scores[s].f32(p32, q32, 0, &out), BREGMAN_ERROR_EMPTY);
        CHECK_STATUS(scores[s].f32(0, q32, 37, &out), BREGMAN_ERROR_NULL_POINTER);
        CHECK(out == 7);
    }
}

static void check_coins(void)
{
    float single;
    double twice;
    CHECK_OK(bregman_bernoulli_kl_f32(1.0f, 0.375f, &single));
    CHECK_NEAR(single, 0.98082925301172623686, TOLERANCE_F32);
    CHECK_OK(bregman_bernoulli_kl_f64(1.0, 0.375, &twice));
    CHECK_NEAR(twice, 0.98082925301172623686, TOLERANCE_F64);
    CHECK_OK(bregman_bernoulli_kl_logits_f32((float)check_infinity(), 1.5f, &single));
    CHECK_NEAR(single, 0.20141327798275240950, TOLERANCE_F32);
    CHECK_OK(bregman_bernoulli_kl_logits_f64(check_infinity(), 1.5, &twice));
    CHECK_NEAR(twice, 0.20141327798275240950, TOLERANCE_F64);
}

/* In place, and shifted by one element. The logits are 0, -inf and 1. */
static void check_maps(void)
{
    p32[0] = 0, p32[1] = (float)-check_infinity(), p32[2] = 1;
    p64[0] = 0, p64[1] = -check_infinity(), p64[2] = 1;
    CHECK_OK(bregman_softmax_f32(p32, 3, p32));
    CHECK_NEAR(p32[0], 0.26894142136999512075, TOLERANCE_F32);
    CHECK_OK(bregman_log_softmax_f64(p64, 3, p64 + 1));
    CHECK_NEAR(p64[3], -0.31326168751822283405, TOLERANCE_F64);
    CHECK(p32[1] == 0 && p64[2] == -check_infinity());

    CHECK_OK(bregman_apply_noise_floor_f32(p32, 3, 0.5f));
    CHECK_OK(bregman_add_pseudo_count_f32(p32, 3, 1));
    CHECK(p32[0] == 1.5f && p32[1] == 1.5f);
    CHECK_NEAR(p32[2], 1.73105857863000487925, TOLERANCE_F32);
}

/* A vector unit that always flushes must not be given subnormals, at any length. */
static void check_smoothing_of_subnormals(void)
{
    volatile float least = 1.17549435e-38f;
    size_t n, i;
    if (least / 2 == 0) return; /* The contract lets them count as 0 here. */
    for (n = 1; n <= 37; n += 3) {
        fill(SUBNORMAL, n);
        CHECK_OK(bregman_add_pseudo_count_f32(p32, n, 0));
        CHECK_OK(bregman_apply_noise_floor_f32(p32, n, 0));
        for (i = 0; i < n; i++) CHECK(p32[i] == p64[i]);
        CHECK_OK(bregman_add_pseudo_count_f32(q32, n, p32[0]));
        for (i = 0; i < n; i++) CHECK(q32[i] == q64[i] + p64[0]);
        CHECK_OK(bregman_apply_noise_floor_f32(p32, n, p32[n / 2]));
        for (i = 0; i < n; i++) CHECK(p32[i] == (p64[i] > p64[n / 2] ? p64[i] : p64[n / 2]));
    }
}

/* 13 copies of (3, 0, 2^-20) against (1, 2, 2^-24), and of the logits (1, -inf, -2) against (0, 1, 3). */
static void check_halves(void)
{
    static const bregman_f16 bins[3][4] = {
        {0x4200, 0x3c00, 0x3c00, 0}, {0, 0x4000, 0xfc00, 0x3c00}, {0x0010, 0x0001, 0xc000, 0x4200}};
    bregman_f16 sides[4][39];
    float out;
    size_t i, side;
    for (i = 0; i < 39; i++) {
        for (side = 0; side < 4; side++) sides[side][i] = bins[i % 3][side];
    }
    CHECK_OK(bregman_kl_f16(sides[0], sides[1], 39, &out));
    CHECK_NEAR(out, 1.098612522787544, TOLERANCE_F32);
    CHECK_OK(bregman_jensen_shannon_f16(sides[0], sides[1], 39, &out));
    CHECK_NEAR(out, 0.31825709668229735, TOLERANCE_F32);
    CHECK_OK(bregman_entropy_f16(sides[1], 39, &out));
    CHECK_NEAR(out, 3.2014638853239541, TOLERANCE_F32);
    CHECK_OK(bregman_logsumexp_f16(sides[2], 39, &out));
    CHECK_NEAR(out, 3.6135367090352788, TOLERANCE_F32);
    CHECK_OK(bregman_kl_logits_f16(sides[2], sides[3], 39, &out));
    CHECK_NEAR(out, 2.8367034289171429, TOLERANCE_F32);
    CHECK_STATUS(bregman_kl_f16(sides[0], sides[2], 39, &out), BREGMAN_ERROR_NEGATIVE);
}

void check_scores(void)
{
    check_smoothing_of_subnormals();
    check_halves();
    check_vectors();
    check_errors();
    check_coins();
    check_maps();
}
