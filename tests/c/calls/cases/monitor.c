/* The monitor. */
#include "../arguments.h"

#define SIZE(name) (wide() ? sizeof(bregman_##name##_f64) : sizeof(bregman_##name##_f32))
static void *frame(size_t n) { return reals(&WEIGHT, n); }
static size_t at_most(size_t k, size_t most) { return spoil(ANY_ERROR) ? most + 1 : length(k); }

/* A monitor that has learned, and then seen one more frame. */
static bregman_status watch(void *monitor, size_t n)
{
    size_t needed = BREGMAN_MONITOR_STORAGE_LENGTH(n);
    PREPARE(CALL(monitor_init, monitor, choose(0, 1) ? real(&WEIGHT) : 0, length(n),
                 storage(needed), capacity(needed)));
    void *healthy[] = {frame(n), frame(n), frame(n)};
    for (size_t i = 0; i < BREGMAN_MIN_LEARNING_FRAMES; i++) {
        PREPARE(CALL(monitor_learn, monitor, healthy[i % 3]));
    }
    PREPARE(CALL(monitor_update, monitor, frame(n), state(SIZE(reading))));
    return BREGMAN_OK;
}

#define ON_MONITOR(name, ...)                                                  \
    CASE(name)                                                                 \
    {                                                                          \
        size_t n = choose(1, 20), k = choose(1, n);                            \
        void *monitor = state(SIZE(monitor));                                  \
        PREPARE(watch(monitor, n));                                            \
        (void)k;                                                               \
        return CALL(name, initialised(monitor, SIZE(monitor)), ##__VA_ARGS__); \
    }
ON_MONITOR(monitor_learn, frame(n))
ON_MONITOR(monitor_update, frame(n), state(SIZE(reading)))
ON_MONITOR(monitor_reset)
ON_MONITOR(monitor_top_bins, at_most(k, n), state(k *SIZE(match)))
ON_MONITOR(monitor_save, out(&WEIGHT, n), out(&WEIGHT, 3))
ON_MONITOR(monitor_restore, frame(n), frame(3))
