/* Learns a machine's spectrum, and then watches it. Put your own spectra in place of `measure`. */
#include <bregman.h>

#define BINS 16

/* The band powers of a simulated machine, whose sixth band is `wear` times as strong as when new. */
static void measure(float powers[BINS], float wear)
{
    static uint32_t noise = 1;
    int bin;
    for (bin = 0; bin < BINS; bin++) {
        noise = noise * 1664525u + 1013904223u;
        powers[bin] = (1000.0f + (float)(noise >> 24)) / (float)(bin + 1);
    }
    powers[5] *= wear;
}

static const char *watch_machine(void)
{
    static float storage[BREGMAN_MONITOR_STORAGE_LENGTH(BINS)];
    static bregman_monitor_f32 monitor;
    bregman_reading_f32 reading;
    float powers[BINS];
    int frame;

    bregman_status status =
        bregman_monitor_init_f32(&monitor, 0, BINS, storage, sizeof storage / sizeof *storage);
    for (frame = 0; frame < 500 && status == BREGMAN_OK; frame++) {
        measure(powers, 1);
        status = bregman_monitor_learn_f32(&monitor, powers);
    }
    for (frame = 0; frame < 200 && status == BREGMAN_OK; frame++) {
        int worn = frame >= 100;
        measure(powers, worn ? 10.0f : 1.0f);
        status = bregman_monitor_update_f32(&monitor, powers, &reading);
        if (status == BREGMAN_OK && reading.alarm) return worn ? "The fault was found." : "False alarm.";
    }
    return status == BREGMAN_OK ? "The fault was missed." : bregman_status_text(status);
}
