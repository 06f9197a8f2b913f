/*
 * Prints `function|input|n|side|nanoseconds` for each measurement, and `=bits` for its result.
 * Numbers are hexadecimal, and the time is a double's bits: printf would swamp a trace.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

/* The host's time is the least of BATCHES, each of at least this many nanoseconds. */
#define BATCH_TIME 2e5

long bench_calls;
static int batches_left;
static double started, least;

static double now(void)
{
#if HOSTED
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
#else
    return 0;
#endif
}

static void print(const char *text, char end)
{
    fputs(text, stdout);
    putchar(end);
}

static void print_hex(uint64_t value, char end)
{
    char digits[17] = {0};
    for (int i = 15; i >= 0; i--, value >>= 4) digits[i] = "0123456789abcdef"[value & 15];
    print(digits, end);
}

static void print_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    print_hex(bits, '\n');
}

int bench_wants(const char *function) { return strstr(function, FILTER) != NULL; }

void bench_require(bregman_status status)
{
    if (status == BREGMAN_OK) return;
    fprintf(stderr, "a measured call failed: %s\n", bregman_status_text(status));
    exit(1);
}

void bench_result(double value)
{
    putchar('=');
    print_bits(value);
}

void bench_begin(const char *function, const char *input, size_t n, const char *side)
{
    batches_left = -1;
    if (!bench_wants(function)) return;
    print(function, '|');
    print(input, '|');
    print_hex(n, '|');
    print(side, '|');
    batches_left = BATCHES;
    bench_calls = 1;
    least = 0;
}

int bench_batch(void)
{
    if (batches_left == 0) print_bits(least);
    return batches_left-- > 0;
}

/* A trace is cut where the first of these returns and the second starts. */
__attribute__((noinline)) void bench_start(void)
{
    if (HOSTED) started = now();
    __asm__ volatile("" : : : "memory");
}

__attribute__((noinline)) void bench_stop(void)
{
    double time = now() - started;
    __asm__ volatile("" : : : "memory");
    if (!HOSTED || BATCHES == 1) return;
    if (least == 0 && time < BATCH_TIME) {
        bench_calls *= 2;
        batches_left++;
    } else if (least == 0 || time / (double)bench_calls < least) {
        least = time / (double)bench_calls;
    }
}

#define AREA(name) void bench_##name(void);
AREAS
#undef AREA

int main(void)
{
#define AREA(name) bench_##name();
    AREAS
    return fflush(stdout);
}
