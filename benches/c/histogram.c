/* Distances, tests and fits on weights, beside the textbook loops. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

static const size_t SIZES[] = {12, 65, 257, 4099};
#define SIZE_COUNT (HOSTED ? COUNT(SIZES) : 2)

/* From 0 to 1, the same on every board. */
static float uniform(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / 16777216;
}

/* Measures one of our calls and the textbook's. */
#define BOTH(function, input, n, ours, textbook)                                                   \
    do {                                                                                           \
        bregman_status status = BREGMAN_OK;                                                        \
        MEASURE(function SUFFIX, input, n, OURS, status |= ours);                                  \
        MEASURE(function SUFFIX, input, n, "textbook", status |= textbook);                        \
        bench_require(status);                                                                     \
    } while (0)

#define T float
#define SUFFIX "_f32"
#define EPSILON FLT_EPSILON
#define NAMED(name) name##_f32
#define MATH(name) name##f
#include "../peers/histogram.h"
#include "histogram_rows.h"
#undef T
#undef SUFFIX
#undef EPSILON
#undef NAMED
#undef MATH

#if HOSTED
#define T double
#define SUFFIX "_f64"
#define EPSILON DBL_EPSILON
#define NAMED(name) name##_f64
#define MATH(name) name
#include "../peers/histogram.h"
#include "histogram_rows.h"
#endif

void bench_histogram(void)
{
    rows_f32();
#if HOSTED
    rows_f64();
#endif
}
