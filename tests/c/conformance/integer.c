/* The functions on integer inputs. The expected values are from mpmath. */
#include "check.h"

#define CHECK_FIXED(got, want) \
    CHECK_WITHIN((double)(got) / (double)BREGMAN_FIXED_ONE, want, 1e-4 * (want) + 2e-5)

static const uint8_t p8[] = {30, 0, 200, 7}, q8[] = {20, 5, 100, 90};
static const uint16_t p16[] = {30, 0, 200, 7}, q16[] = {20, 5, 100, 90};

static void counts(void)
{
    const uint16_t zeros[4] = {0};
    uint64_t out = 0;

    CHECK_OK(bregman_kl_u8(p8, q8, 4, &out));
    CHECK_FIXED(out, 0.4634052824);
    CHECK_OK(bregman_kl_u16(p16, q16, 4, &out));
    CHECK_FIXED(out, 0.4634052824);
    CHECK_OK(bregman_entropy_u8(p8, 4, &out));
    CHECK_FIXED(out, 0.5089007918);
    CHECK_OK(bregman_smoothed_kl_u16(q16, p16, 4, BREGMAN_FIXED_ONE / 2, &out));
    CHECK_FIXED(out, 0.8385855306);
    CHECK_OK(bregman_smoothed_entropy_u16(p16, 4, BREGMAN_FIXED_ONE / 2, &out));
    CHECK_FIXED(out, 0.5316136800);
    CHECK_OK(bregman_kl_u16(q16, p16, 4, &out));
    CHECK(out == BREGMAN_FIXED_INFINITY);

    out = 7;
    CHECK_STATUS(bregman_kl_u16(p16, zeros, 4, &out), BREGMAN_ERROR_ALL_ZERO);
    CHECK_STATUS(bregman_smoothed_kl_u8(p8, q8, 4, 1, &out), BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE);
    CHECK(out == 7);
}

static void drift(void)
{
    const uint16_t a[] = {700, 200, 100, 0}, b[] = {620, 260, 120, 0};
    const uint32_t many[] = {4000000000u, 3000000000u, 0, 5}, more[] = {4000090000u, 2999950000u, 0, 2};
    const uint32_t p[] = {30, 0, 200, 7}, q[] = {20, 5, 100, 90};
    uint64_t out = 0, p_value = 0;
    size_t degrees = 0;

    CHECK_OK(bregman_jeffreys_u16(a, b, 4, &out));
    CHECK_FIXED(out, 0.0290971556);
    CHECK_OK(bregman_jeffreys_u32(p, q, 4, &out));
    CHECK(out == BREGMAN_FIXED_INFINITY);
    CHECK_OK(bregman_smoothed_jeffreys_u16(p16, q16, 4, BREGMAN_FIXED_ONE / 2, &out));
    CHECK_FIXED(out, 1.2889525459);
    CHECK_OK(bregman_smoothed_jeffreys_u32(p, q, 4, BREGMAN_FIXED_ONE / 2, &out));
    CHECK_FIXED(out, 1.2889525459);

    CHECK_OK(bregman_g_test_u16(a, b, 4, &out, &p_value));
    CHECK_FIXED(out, 14.520582430);
    CHECK_WITHIN((double)p_value / (double)BREGMAN_FIXED_ONE, 0.0007029033, 1.7e-7);
    CHECK_OK(bregman_g_test_u32(many, more, 4, &out, &p_value));
    CHECK_FIXED(out, 2.6431767906);
    CHECK_FIXED(p_value, 0.2667113223);
    CHECK_OK(bregman_g_test_degrees_u16(a, b, 4, &degrees));
    CHECK(degrees == 2);
    CHECK_OK(bregman_g_test_degrees_u32(p, q, 4, &degrees));
    CHECK(degrees == 3);
    CHECK_OK(bregman_g_test_threshold_u32(9, BREGMAN_FIXED_ONE / 100, &out));
    CHECK_FIXED(out, 21.665997020);
}

static void logits(void)
{
    const int8_t x[] = {127, -128, 100, 90}, y[] = {10, 0, 20, -5};
    uint64_t out = 0;

    CHECK_OK(bregman_kl_logits_i8(x, BREGMAN_FIXED_ONE / 16, y, BREGMAN_FIXED_ONE / 8, 4, &out));
    CHECK_FIXED(out, 0.8884682559);
}

static void spectra(void)
{
    const uint32_t p[] = {4000000000u, 0, 12, 700}, q[] = {1000000, 0, 48, 650};
    const uint16_t references[] = {20, 5, 100, 90, 15, 0, 100, 4, 30, 0, 200, 7};
    const int8_t exponents[] = {0, 4, 0};
    uint64_t out = 0;
    size_t index = 0;

    CHECK_OK(bregman_itakura_saito_u32(p, q, 4, &out));
    CHECK_FIXED(out, 3991.3450598);
    CHECK_OK(bregman_block_itakura_saito_u16(p16, 3, q16, 0, 4, 1, 4, &out));
    CHECK_FIXED(out, 20.839184830);
    CHECK_STATUS(bregman_block_itakura_saito_u16(p16, 128, q16, 0, 4, 0, 0, &out),
                 BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE);

    CHECK_OK(bregman_nearest_u16(references, 3, 4, p16, &index, &out));
    CHECK(index == 2 && out == 0);
    CHECK_OK(bregman_block_nearest_u16(references, exponents, 3, 4, p16, 3, 1, 0, &index, &out));
    CHECK(index == 1);
}

static uint32_t mix(uint32_t digest, uint64_t value)
{
    return (digest * 31 + (uint32_t)value) * 31 + (uint32_t)(value >> 32);
}

/* The digests were recorded on x86-64. Every target must give the same bits. */
static void same_bits(void)
{
    enum { N = 33 };
    uint32_t powers[2 * N], state = 1, digest = 0, drift_digest = 0;
    uint16_t bins[2 * N];
    int8_t x[2 * N];
    uint64_t out = 0, p_value = 0;
    int round, i;

    for (round = 1; round <= 20; round++) {
        for (i = 0; i < 2 * N; i++) {
            state = state * 1664525 + 1013904223;
            powers[i] = state >> (state >> 28) | 1;
            bins[i] = (uint16_t)(powers[i] >> 16 | 1);
            x[i] = (int8_t)((int)(state >> 24) - 128);
        }
        CHECK_OK(bregman_itakura_saito_u32(powers, powers + N, N, &out));
        digest = mix(digest, out);
        CHECK_OK(bregman_kl_u16(bins, bins + N, N, &out));
        digest = mix(digest, out);
        CHECK_OK(bregman_smoothed_entropy_u16(bins, N, BREGMAN_FIXED_ONE / round, &out));
        digest = mix(digest, out);
        CHECK_OK(bregman_kl_logits_i8(x, 99999 * round, x + N, 77777 * round, N, &out));
        digest = mix(digest, out);

        CHECK_OK(bregman_jeffreys_u32(powers, powers + N, N, &out));
        drift_digest = mix(drift_digest, out);
        CHECK_OK(bregman_g_test_threshold_u32((size_t)round, bins[0], &out));
        drift_digest = mix(drift_digest, out);
        for (i = 0; i < 2 * N; i++) bins[i] = (uint16_t)(1000 + powers[i] % 127);
        CHECK_OK(bregman_g_test_u16(bins, bins + N, N, &out, &p_value));
        drift_digest = mix(mix(drift_digest, out), p_value);
    }
    CHECK(digest == 4061616334u);
    CHECK(drift_digest == 1596660622u);
}

void check_integer(void)
{
    counts();
    drift();
    logits();
    spectra();
    same_bits();
}
