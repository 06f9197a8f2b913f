/*
 * Learns a machine's three speeds from the spectrum of its vibration, and finds a fault at each.
 * Run it with `cargo xtask demo`, or with `--board m4f`.
 */
#include <stdio.h>
#include <stdlib.h>

#include "bregman.h"

#define SAMPLE_RATE 6400
#define SAMPLES 64
#define BINS (SAMPLES / 2)
#define AVERAGES 8
#define SPEEDS 3

static float cosine[SAMPLES]; /* one period */

static void require(bregman_status status)
{
    if (status == BREGMAN_OK) return;
    printf("error: %s\n", bregman_status_text(status));
    exit(EXIT_FAILURE);
}

/* The next sample: a shaft's hum, noise and, from a pitted bearing, faint knocks that ring. */
static float vibration(int speed, int faulty)
{
    static uint32_t time, seed = 1;
    static float ring, last_ring;
    uint32_t turns = (uint32_t)(3 + 2 * speed) * time; /* 300, 500 or 700 Hz */
    float knock = faulty && time % 37 == 0 ? 0.6f : 0.0f;
    float next = knock + 1.8f * cosine[21] * ring - 0.81f * last_ring;
    float hum = cosine[turns % SAMPLES] + 0.3f * cosine[2 * turns % SAMPLES];

    time++;
    seed = seed * 1664525 + 1013904223;
    last_ring = ring;
    ring = next;
    return (float)(1 + speed) * (hum + ring + ((float)(seed >> 8) / 16777216 - 0.5f));
}

/* The mean power spectrum of the next few blocks. A product would use an FFT. */
static void measure(int speed, int faulty, float spectrum[BINS])
{
    for (int bin = 0; bin < BINS; bin++) spectrum[bin] = 0;
    for (int block = 0; block < AVERAGES; block++) {
        float x[SAMPLES];
        for (int t = 0; t < SAMPLES; t++) x[t] = vibration(speed, faulty);
        for (int bin = 1; bin < BINS; bin++) { /* the DC bin stays empty */
            float re = 0, im = 0;
            for (int t = 0; t < SAMPLES; t++) {
                re += x[t] * cosine[bin * t % SAMPLES];
                im += x[t] * cosine[(bin * t + SAMPLES / 4) % SAMPLES];
            }
            spectrum[bin] += (re * re + im * im) / AVERAGES;
        }
    }
}

/* Watches the machine until the alarm, for at most `frames`. Returns whether it rang. */
static int watch(bregman_monitor_f32 *monitor, int speed, int faulty, int frames)
{
    bregman_reading_f32 reading = {0};
    float spectrum[BINS];
    int frame;

    require(bregman_monitor_reset_f32(monitor));
    for (frame = 0; frame < frames && !reading.alarm; frame++) {
        measure(speed, faulty, spectrum);
        require(bregman_monitor_update_f32(monitor, spectrum, &reading));
    }
    printf("%-7s at speed %d: regime %d, score %5.2f, %s after %d frames\n",
           faulty ? "faulty" : "healthy", speed, (int)reading.regime, reading.score,
           reading.alarm ? "ALARM" : "no alarm", frame);
    return reading.alarm != 0;
}

int main(void)
{
    static float storage[BREGMAN_MONITOR_STORAGE_LENGTH(BINS)];
    bregman_monitor_f32 monitor;
    bregman_progress progress;
    bregman_match_f32 bins[3];
    float spectrum[BINS];

    cosine[0] = 1;
    cosine[1] = 0.99518473f; /* cos(2 pi / SAMPLES) */
    for (int t = 2; t < SAMPLES; t++) cosine[t] = 2 * cosine[1] * cosine[t - 1] - cosine[t - 2];

    /* The monitor is told nothing of the speeds, nor of the hammer blow in frame 150. */
    require(bregman_monitor_init_f32(&monitor, 0, BINS, storage, sizeof storage / sizeof *storage));
    for (int frame = 0; frame < 100 * SPEEDS; frame++) {
        measure(frame == 150 ? 100 : frame / 100, 0, spectrum);
        require(bregman_monitor_learn_f32(&monitor, spectrum));
    }
    require(bregman_monitor_progress_f32(&monitor, &progress));
    printf("learned %d regimes from %d healthy spectra\n", (int)progress.regimes,
           (int)progress.frames);
    for (int speed = 0; speed < SPEEDS; speed++) {
        if (watch(&monitor, speed, 0, 100) || !watch(&monitor, speed, 1, 20)) {
            printf("error: the two machines were not told apart\n");
            return EXIT_FAILURE;
        }
    }

    require(bregman_monitor_top_bins_f32(&monitor, 3, bins));
    for (int i = 0; i < 3; i++)
        printf("  %4d Hz adds %.2f\n", (int)bins[i].index * SAMPLE_RATE / SAMPLES, bins[i].divergence);
    return EXIT_SUCCESS;
}
