/*
 * Flush-to-zero on the longest vectors, whose weights are normal but so small that the corrections
 * of their sums are not. It runs on the host.
 */
#include <bregman.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const size_t n = BREGMAN_MAX_LENGTH;
static int failures;

static void check(const char *name, double weight, bregman_status status, double got, long double want,
                  double tolerance)
{
    if (status == BREGMAN_OK && fabsl(got - want) <= tolerance * want) return;
    printf("%s of weights near %g: status %d, %.17g for %.17Lg\n", name, weight, (int)status, got, want);
    failures++;
}

/* p is uniform. Half of q's weights are twice the others, so its shares are 2/3 and 4/3 of p's. */
#define TRY(T, f, weight, tolerance)                                                               \
    do {                                                                                           \
        T *p = buffer, *q = p + n, out = 0;                                                        \
        long double kl = logl(9.0L / 8) / 2, reverse = (logl(2.0L / 3) + 2 * logl(4.0L / 3)) / 3;  \
        long double to_mixture = logl(36.0L / 35) / 2 + (logl(0.8L) + 2 * logl(8.0L / 7)) / 3;     \
        bregman_status status;                                                                     \
        for (size_t i = 0; i < n; i++) p[i] = (T)(weight), q[i] = p[i] * (T)(1 + i % 2);           \
        status = bregman_entropy_##f(p, n, &out);                                                  \
        check("entropy_" #f, weight, status, out, logl(n), tolerance);                             \
        status = bregman_kl_##f(p, q, n, &out);                                                    \
        check("kl_" #f, weight, status, out, kl, tolerance);                                       \
        status = bregman_jeffreys_##f(p, q, n, &out);                                              \
        check("jeffreys_" #f, weight, status, out, kl + reverse, tolerance);                       \
        status = bregman_jensen_shannon_##f(p, q, n, &out);                                        \
        check("jensen_shannon_" #f, weight, status, out, to_mixture / 2, tolerance);               \
    } while (0)

int main(void)
{
    volatile float least = FLT_MIN;
    void *buffer = malloc(2 * n * sizeof(double));
#if defined(__SSE2__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1u << 24);
#endif
    if (!buffer || least / 2 != 0) return puts("no memory, or no flush-to-zero"), 1;

    for (int octaves = 0; octaves <= 48; octaves += 12) {
        TRY(float, f32, ldexp(7.44969052e-38, octaves), 1e-5);
        TRY(double, f64, ldexp(1.41013e-307, 2 * octaves), 2e-14);
    }
    free(buffer);
    printf("long vectors under flush-to-zero: %d failed\n", failures);
    return failures != 0;
}
