/* The monitor. Each case is made for floats, and again for integers. */
#include "../arguments.h"

#define SIZE(name) (wide() ? sizeof(bregman_##name##_f64) : sizeof(bregman_##name##_f32))
static size_t at_most(size_t k, size_t most) { return spoil(ANY_ERROR) ? most + 1 : length(k); }
static int32_t exponent(void) { return (int32_t)integer(-128, 127); }

static size_t regimes(size_t count)
{
    if (spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE)) return 0;
    return spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE) ? BREGMAN_MAX_REGIMES + 1 : count;
}

/* A floor above 0, so that even frames of zeros are learned. */
static const Domain FLOOR = {.least = 1e-30, .most = 1e30, .typical_least = 0.01, .typical_most = 1};

#define REAL_CALL CALL
#define REAL_SIZE SIZE
#define REAL_FLOOR real(&FLOOR)
#define REAL_ANY_FLOOR choose(0, 1) ? real(&WEIGHT) : 0
#define REAL_STORAGE(length) storage(length)
#define REAL_POWERS(n) reals(&WEIGHT, n)
#define REAL_FRAME(powers) powers

#define INTEGER_CALL(name, ...) bregman_##name##_u32(__VA_ARGS__)
#define INTEGER_SIZE(name) sizeof(bregman_##name##_u32)
#define INTEGER_FLOOR (uint32_t)choose(1, 255), exponent()
#define INTEGER_ANY_FLOOR (uint32_t)choose(0, 1), exponent()
#define INTEGER_STORAGE(length) state(4 * (length))
#define INTEGER_POWERS(n) integers(4, n)
#define INTEGER_FRAME(powers) powers, 0

/* `T` is REAL or INTEGER. A monitor that has learned, and then seen one more frame. */
#define WATCH(T)                                                                                   \
    static bregman_status watch_##T(void *monitor, size_t n)                                       \
    {                                                                                              \
        size_t needed = BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, 2);                                  \
        PREPARE(T##_CALL(monitor_init_regimes, monitor, T##_FLOOR, length(n), regimes(2),          \
                         T##_STORAGE(needed), capacity(needed)));                                  \
        void *healthy[] = {T##_POWERS(n), T##_POWERS(n)};                                          \
        for (size_t i = 0; i < BREGMAN_MIN_LEARNING_FRAMES; i++) {                                 \
            PREPARE(T##_CALL(monitor_learn, monitor, T##_FRAME(healthy[i % 2])));                  \
        }                                                                                          \
        PREPARE(T##_CALL(monitor_update, monitor, T##_FRAME(T##_POWERS(n)),                        \
                         state(T##_SIZE(reading))));                                               \
        return BREGMAN_OK;                                                                         \
    }

#define ON_MONITOR(T, name, ...)                                                                   \
    CASE(name##_##T)                                                                               \
    {                                                                                              \
        size_t n = choose(1, 20), k = choose(1, n);                                                \
        void *monitor = state(T##_SIZE(monitor));                                                  \
        PREPARE(watch_##T(monitor, n));                                                            \
        (void)k;                                                                                   \
        return T##_CALL(name, initialised(monitor, T##_SIZE(monitor)), ##__VA_ARGS__);             \
    }

#define MONITOR(T)                                                                                 \
    WATCH(T)                                                                                       \
    CASE(monitor_init_##T)                                                                         \
    {                                                                                              \
        size_t n = choose(1, 8), needed = BREGMAN_MONITOR_STORAGE_LENGTH(n);                       \
        return T##_CALL(monitor_init, state(T##_SIZE(monitor)), T##_ANY_FLOOR, length(n),          \
                        T##_STORAGE(needed), capacity(needed));                                    \
    }                                                                                              \
    ON_MONITOR(T, monitor_set_sensitivity, (uint32_t)integer(10, 1000))                            \
    ON_MONITOR(T, monitor_set_gain, constant((uint32_t)choose(0, 1), 2))                           \
    ON_MONITOR(T, monitor_progress, out_bytes(sizeof(bregman_progress)))                           \
    ON_MONITOR(T, monitor_reset)                                                                   \
    ON_MONITOR(T, monitor_top_bins, at_most(k, n), state(k * T##_SIZE(match)))                     \
    CASE(monitor_save_and_load_##T)                                                                \
    {                                                                                              \
        size_t n = choose(1, 20), room = BREGMAN_MONITOR_MODEL_LENGTH_FOR(n, 2);                   \
        void *monitor = state(T##_SIZE(monitor));                                                  \
        PREPARE(watch_##T(monitor, n));                                                            \
        void *model = state(room);                                                                 \
        PREPARE(T##_CALL(monitor_save, again(monitor), model,                                      \
                         spoil(BREGMAN_ERROR_BUFFER_TOO_SMALL) ? n : room,                         \
                         out_bytes(sizeof(size_t))));                                              \
        return T##_CALL(monitor_load, initialised(monitor, T##_SIZE(monitor)), again(model),       \
                        spoil(BREGMAN_ERROR_DAMAGED_MODEL) ? n : room);                            \
    }

MONITOR(REAL)
ON_MONITOR(REAL, monitor_learn, REAL_POWERS(n))
ON_MONITOR(REAL, monitor_update, REAL_POWERS(n), state(SIZE(reading)))
ON_MONITOR(REAL, monitor_restore, REAL_POWERS(n), REAL_POWERS(3))

MONITOR(INTEGER)
ON_MONITOR(INTEGER, monitor_learn, INTEGER_POWERS(n), exponent())
ON_MONITOR(INTEGER, monitor_update, INTEGER_POWERS(n), exponent(), state(INTEGER_SIZE(reading)))
