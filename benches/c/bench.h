/*
 * The benchmark program, which `cargo xtask bench` builds and runs on the host and on each core.
 *
 * Each AREA.c in this folder defines `void bench_AREA(void)`, and is found by its name. It is C99
 * with libm, and HOSTED is 1 on the host and 0 elsewhere.
 * On an emulated core every instruction is traced, so keep set-up short.
 */
#ifndef BENCH_H
#define BENCH_H

#include "bregman.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/*
 * Measures `statement` as one side of the row that `function`, `input` and `n` name. Our side is
 * OURS, and any other is a peer that it is compared with. The statement runs once on an emulated
 * core, and many times on the host.
 */
#define MEASURE(function, input, n, side, statement)                                               \
    for (bench_begin(function, input, n, side); bench_batch();) {                                  \
        long left_ = bench_calls;                                                                  \
        bench_start();                                                                             \
        do {                                                                                       \
            statement;                                                                             \
            __asm__ volatile("" : : : "memory");                                                   \
        } while (HOSTED && --left_);                                                               \
        bench_stop();                                                                              \
    }

#define OURS "bregman"

/* Whether this run measures `function`: skip its set-up if not. */
int bench_wants(const char *function);

/* Stops the run unless the status is BREGMAN_OK, so that an error is never timed as a result. */
void bench_require(bregman_status status);

/* Reports the result of the last measurement, whose error is then shown. */
void bench_result(double value);

/* For MEASURE. */
extern long bench_calls;
void bench_begin(const char *function, const char *input, size_t n, const char *side);
int bench_batch(void);
void bench_start(void);
void bench_stop(void);

#endif
