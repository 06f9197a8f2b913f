/* The monitor. */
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
static void noise(float frame[BINS])
{
    int i;
    for (i = 0; i < BINS; i++) frame[i] = (float)i * (1 + uniform());
}

void check_monitor(void)
{
    float storage[BREGMAN_MONITOR_STORAGE_LENGTH(BINS)], frame[BINS], baseline[BINS];
    float calibration[3];
    bregman_monitor_f32 watch;
    bregman_reading_f32 reading;
    bregman_match_f32 bin;
    int i;

    CHECK_OK(bregman_monitor_init_f32(&watch, 0, BINS, storage, COUNT(storage)));
    for (i = 0; i < BREGMAN_MIN_LEARNING_FRAMES; i++) {
        noise(frame);
        CHECK_STATUS(bregman_monitor_update_f32(&watch, frame, &reading),
                     BREGMAN_ERROR_TOO_FEW_FRAMES);
        CHECK_OK(bregman_monitor_learn_f32(&watch, frame));
    }
    CHECK_OK(bregman_monitor_save_f32(&watch, baseline, calibration));
    CHECK_NEAR(baseline[10], 15, 0.1);
    CHECK_OK(bregman_monitor_init_f32(&watch, 0, BINS, storage, COUNT(storage)));
    CHECK_OK(bregman_monitor_restore_f32(&watch, baseline, calibration));

    baseline[5] *= 8;
    CHECK_OK(bregman_monitor_update_f32(&watch, baseline, &reading));
    CHECK_NEAR(reading.score, 7 - 3 * LN_2, TOLERANCE_F32);
    CHECK(reading.alarm == 1);
    CHECK_OK(bregman_monitor_top_bins_f32(&watch, 1, &bin));
    CHECK(bin.index == 5);
    CHECK_OK(bregman_monitor_reset_f32(&watch));
    CHECK_OK(bregman_monitor_update_f32(&watch, frame, &reading));
    CHECK(reading.alarm == 0);
}
