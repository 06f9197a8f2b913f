/*
 * The contract's flush-to-zero clause, with the routines of routines.c.
 *
 * Each score must give what it gives with the toolchain's routines, which the oracle checks
 * elsewhere: either on the same input, or on that input with its subnormals taken for 0.
 */
#include <bregman.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "routines.h"

enum { MOST = 20, ROUNDS = 3000, SHOWN = 20 };

static uint32_t state = 1;
static unsigned failures;

static int below(int count) { return (int)(((state = state * 1664525 + 1013904223) >> 8) % count); }

#define T float
#define NAMED(name) name##_f32
#define LIMIT(name) FLT_##name
#define PICK(single, twice) single
#include "scores.inc"
#undef T
#undef NAMED
#undef LIMIT
#undef PICK

#define T double
#define NAMED(name) name##_f64
#define LIMIT(name) DBL_##name
#define PICK(single, twice) twice
#include "scores.inc"

int main(void)
{
    volatile float least = FLT_MIN, subnormal = FLT_MIN / 2;
    if (least / 2 != 0 || subnormal > 0) return puts("the routines do not flush"), 1;
    for (int round = 0; round < ROUNDS; round++) try_f32(), try_f64();
    printf("flushing routines: %u failed\n", failures);
    return failures != 0;
}
