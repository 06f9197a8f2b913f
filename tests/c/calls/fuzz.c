/* Makes one call from the fuzzer's bytes, with values from all over its domain. */
#include <float.h>
#include <math.h>

#include "trial.h"

static Trial first, twin;

/* The errors that name a fault in one argument, which only a spoiled call has. */
static bool blames_an_argument(bregman_status status)
{
    return (status >= BREGMAN_ERROR_NULL_POINTER && status <= BREGMAN_ERROR_INFINITE) ||
           (status >= BREGMAN_ERROR_ABOVE_ONE && status <= BREGMAN_ERROR_OVERLAP);
}

/* On the same inputs, the f64 function is an oracle for the f32 one. */
static void compare_with_f64(Plan plan, size_t score)
{
    double got = load(first.buffers[score].after, 0);
    plan.wide = true;
    run(&twin, plan);
    require(twin.status == first.status, "f32 and f64 give different statuses");
    if (twin.status != BREGMAN_OK) return;
    double want = load(twin.buffers[score].after, 0);
    bool overflows = isinf(got) && want >= FLT_MAX * (1 - 1e-5);
    bool near = !isinf(want) && fabs(got - want) <= 1e-5 * want + 1e-14;
    require(overflows || near, "the f32 result is outside the contract");
}

void fuzz_one_call(const uint8_t *bytes, size_t count)
{
    if (count < 3) return;
    bool wide = bytes[1] & 1;
    Plan plan = {
        .subject = __start_cases[bytes[0] % (__stop_cases - __start_cases)],
        .wide = wide,
        .bytes = bytes + 3,
        .byte_count = count - 3,
        .extreme = true,
        .narrow_values = !wide,
        .guard_before = bytes[1] & 2,
        .fault = bytes[1] >= 224 ? bytes[2] : 0,
    };
    run(&first, plan);
    if (first.expected != BREGMAN_OK) return;
    require(!blames_an_argument(first.status), "a valid argument was refused");
    for (size_t i = 0; i < first.buffer_count; i++) {
        if (!wide && first.buffers[i].role == SCORE) compare_with_f64(plan, i);
    }
}
