/*
 * Loads the model that the monitor example wrote, and must raise the same alarms on the same frames.
 * Then it learns the machine itself, and must save the same bytes. A core with no FPU uses integers.
 *
 *     cargo xtask run --board m4f,m0 examples/monitor/firmware.c -- -I OUT/MACHINE
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bregman.h"

#if defined(__SOFTFP__) || defined(__riscv_float_abi_soft)
#define INTEGERS 1
#define NAME(name) bregman_##name##_u32
#define NO_FLOOR 0, 0
#define FRAME(number) frames[number], exponents[number]
typedef uint32_t Power;
#else
#define INTEGERS 0
#define NAME(name) bregman_##name##_f32
#define NO_FLOOR 0
#define FRAME(number) frames[number]
typedef float Power;
#endif

#include "model.h"
#include "trials.h"

static Power storage[BREGMAN_MONITOR_STORAGE_LENGTH(MODEL_BINS)];
static NAME(monitor) monitor;

static void require(bregman_status status)
{
    if (status == BREGMAN_OK) return;
    printf("error: %s\n", bregman_status_text(status));
    exit(EXIT_FAILURE);
}

static void start(void)
{
    require(NAME(monitor_init)(&monitor, NO_FLOOR, MODEL_BINS, storage,
                               sizeof storage / sizeof *storage));
}

/* Returns the frames whose alarm differs from the example's. */
static long watch(void)
{
    long frame = 0, different = 0, healthy = 0, false_alarms = 0, windows = 0, found = 0;

    start();
    require(NAME(monitor_load)(&monitor, model, sizeof model));
    for (const struct run *run = runs; run->frames; run++) {
        long alarmed = 0;
        require(NAME(monitor_reset)(&monitor));
        for (long end = frame + run->frames; frame < end; frame++) {
            NAME(reading) reading;
            require(NAME(monitor_update)(&monitor, FRAME(LEARNED + frame), &reading));
            alarmed += reading.alarm;
            different += reading.alarm != alarms[frame];
        }
        if (run->is_faulty) windows++, found += alarmed > 0;
        else healthy += run->frames, false_alarms += alarmed;
    }
    printf("%s: false in %ld of %ld frames, found in %ld of %ld windows; %ld alarms differ\n",
           INTEGERS ? "u32" : "f32", false_alarms, healthy, found, windows, different);
    return different;
}

/* Returns whether the model differs from the one that the example learned from this type. */
static int learn(void)
{
    static uint8_t saved[BREGMAN_MONITOR_MODEL_LENGTH(MODEL_BINS)];
    size_t length;
    int differs;

    start();
    require(NAME(monitor_set_sensitivity)(&monitor, SENSITIVITY));
    require(NAME(monitor_set_gain)(&monitor, GAIN));
    for (long frame = 0; frame < LEARNED; frame++) require(NAME(monitor_learn)(&monitor, FRAME(frame)));
    require(NAME(monitor_save)(&monitor, saved, sizeof saved, &length));
    differs = length != sizeof learned_model || memcmp(saved, learned_model, length) != 0;
    printf("learned here, the model is %s\n", differs ? "different" : "the same");
    return differs;
}

int main(void)
{
    long different = watch();
    return learn() || different ? EXIT_FAILURE : EXIT_SUCCESS;
}
