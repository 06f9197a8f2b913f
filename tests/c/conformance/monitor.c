/* The monitor. Each type of power learns two speeds, and must save the same bytes. */
#include <string.h>

#include "check.h"

#define BINS 4
#define REGIMES 2
#define LENGTH BREGMAN_MONITOR_MODEL_LENGTH_FOR(BINS, REGIMES)

static const uint32_t levels[3][BINS] = {{0, 400, 90, 50}, {0, 900, 4000, 200}, {0, 400, 90, 5000}};
static uint8_t first_model[LENGTH];

/* A power at a speed, with up to 25% of noise. Speed 2 is speed 0 with a fault in its last bin. */
static uint32_t power(int speed, int frame, int bin)
{
    return levels[speed][bin] * (uint32_t)(16 + (frame * 3 + bin) % 5);
}

#define NO_EXPONENT(x) x
#define EXPONENT_0(x) x, 0

#define CHECK_MONITOR(type, Power, AND_EXPONENT, one)                                              \
    static void check_##type(void)                                                                 \
    {                                                                                              \
        static Power storage[BREGMAN_MONITOR_STORAGE_LENGTH(BINS)];                                \
        static bregman_monitor_##type monitor;                                                     \
        static uint8_t model[LENGTH];                                                              \
        Power frame[BINS];                                                                         \
        bregman_reading_##type reading;                                                            \
        bregman_match_##type top;                                                                  \
        bregman_progress progress;                                                                 \
        size_t length;                                                                             \
        int i, bin;                                                                                \
                                                                                                   \
        CHECK_OK(bregman_monitor_init_##type(&monitor, AND_EXPONENT(0), BINS, storage,             \
                                             COUNT(storage)));                                     \
        CHECK_OK(bregman_monitor_set_sensitivity_##type(&monitor, 120));                           \
        for (i = 0; i < (int)BREGMAN_MIN_LEARNING_FRAMES; i++) {                                   \
            for (bin = 0; bin < BINS; bin++) frame[bin] = (Power)power(i % 2, i, bin);             \
            CHECK_STATUS(bregman_monitor_update_##type(&monitor, AND_EXPONENT(frame), &reading),   \
                         BREGMAN_ERROR_TOO_FEW_FRAMES);                                            \
            CHECK_OK(bregman_monitor_learn_##type(&monitor, AND_EXPONENT(frame)));                 \
        }                                                                                          \
        CHECK_OK(bregman_monitor_progress_##type(&monitor, &progress));                            \
        CHECK(progress.readiness == BREGMAN_READINESS_READY && progress.regimes == REGIMES);       \
        CHECK_OK(bregman_monitor_save_##type(&monitor, model, sizeof model, &length));             \
        if (first_model[0] == 0) memcpy(first_model, model, sizeof model);                         \
        CHECK(length == LENGTH && memcmp(model, first_model, sizeof model) == 0);                  \
                                                                                                   \
        length = BREGMAN_MONITOR_STORAGE_LENGTH_FOR(BINS, REGIMES);                                \
        CHECK_OK(bregman_monitor_init_regimes_##type(&monitor, AND_EXPONENT(0), BINS, REGIMES,     \
                                                     storage, length));                            \
        CHECK_STATUS(bregman_monitor_load_##type(&monitor, model, sizeof model - 1),               \
                     BREGMAN_ERROR_DAMAGED_MODEL);                                                 \
        CHECK_OK(bregman_monitor_load_##type(&monitor, model, sizeof model));                      \
        for (i = 0; i < 3; i++) {                                                                  \
            for (bin = 0; bin < BINS; bin++) frame[bin] = (Power)power(i, 0, bin);                 \
            CHECK_OK(bregman_monitor_update_##type(&monitor, AND_EXPONENT(frame), &reading));      \
            CHECK(i == 2 ? reading.evidence > 0 : reading.evidence == 0 && reading.score < one);   \
            CHECK(i == 2 || reading.regime == (uint32_t)i);                                        \
        }                                                                                          \
        CHECK_OK(bregman_monitor_top_bins_##type(&monitor, 1, &top));                              \
        CHECK(top.index == 3);                                                                     \
                                                                                                   \
        CHECK_OK(bregman_monitor_reset_##type(&monitor));                                          \
        CHECK_OK(bregman_monitor_set_gain_##type(&monitor, BREGMAN_GAIN_IGNORED));                 \
        for (bin = 0; bin < BINS; bin++) frame[bin] = (Power)(100 * power(1, 0, bin));             \
        CHECK_OK(bregman_monitor_update_##type(&monitor, AND_EXPONENT(frame), &reading));          \
        CHECK(reading.evidence == 0 && reading.regime == 1);                                       \
    }

/* 2 against 1 in one bin scores 1 - ln 2, which is 0.2069 above the allowance. */
#define CHECK_BASELINE(type, Real)                                                                 \
    static void check_baseline_##type(void)                                                        \
    {                                                                                              \
        static Real storage[BREGMAN_MONITOR_STORAGE_LENGTH_FOR(2, 1)];                             \
        static bregman_monitor_##type monitor;                                                     \
        static const Real baseline[] = {0, 3}, frame[] = {2, 3};                                   \
        static const Real calibration[] = {1, (Real)0.1, (Real)0.2};                               \
        bregman_reading_##type reading;                                                            \
                                                                                                   \
        CHECK_OK(bregman_monitor_init_regimes_##type(&monitor, 0, 2, 1, storage, COUNT(storage))); \
        CHECK_OK(bregman_monitor_restore_##type(&monitor, baseline, calibration));                 \
        CHECK_OK(bregman_monitor_update_##type(&monitor, frame, &reading));                        \
        CHECK_NEAR(reading.score, 0.30685282, 1e-3);                                               \
        CHECK_NEAR(reading.evidence, 0.20685282 / 0.2, 1e-3);                                      \
        CHECK(reading.alarm);                                                                      \
    }

CHECK_MONITOR(u32, uint32_t, EXPONENT_0, BREGMAN_FIXED_ONE)
CHECK_MONITOR(f32, float, NO_EXPONENT, 1)
CHECK_MONITOR(f64, double, NO_EXPONENT, 1)
CHECK_BASELINE(f32, float)
CHECK_BASELINE(f64, double)

void check_monitor(void)
{
    check_u32();
    check_f32();
    check_f64();
    check_baseline_f32();
    check_baseline_f64();
}
