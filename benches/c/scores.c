/* Runs the jobs that xtask wrote to the file JOBS, on every side that has their function. */
#include <stdlib.h>
#include <string.h>

#include "../peers/peers.h"
#include "bench.h"

/* Followed by p and then q, each of `bytes` bytes. A job with n = 0 is the end. */
struct job {
    char function[40], input[24];
    uint32_t n, bytes;
};

extern const struct job jobs;
__asm__(".pushsection .rodata\n.balign 8\njobs: .incbin \"" JOBS "\"\n.popsection");

/* Every function of ours, called as a score of two vectors. */
#define ADAPTERS(T, f)                                                                             \
    SIDE(entropy_##f, T, bregman_entropy_##f(p, n, out))                                           \
    SIDE(logsumexp_##f, T, bregman_logsumexp_##f(p, n, out))                                       \
    SIDE(softmax_##f, T, bregman_softmax_##f(p, n, out))                                           \
    SIDE(log_softmax_##f, T, bregman_log_softmax_##f(p, n, out))                                   \
    SIDE(bernoulli_kl_##f, T, bregman_bernoulli_kl_##f(*p, *q, out))                               \
    SIDE(bernoulli_kl_logits_##f, T, bregman_bernoulli_kl_logits_##f(*p, *q, out))                 \
    SIDE(add_pseudo_count_##f, T, bregman_add_pseudo_count_##f(out, n, 1))                         \
    SIDE(apply_noise_floor_##f, T, bregman_apply_noise_floor_##f(out, n, (T)1e-3))
#define SIDE(name, T, call)                                                                        \
    static bregman_status name(const T *p, const T *q, size_t n, T *out)                           \
    {                                                                                              \
        (void)p, (void)q, (void)n;                                                                 \
        return call;                                                                               \
    }
ADAPTERS(float, f32)
ADAPTERS(double, f64)

#define DIRECT(name) {#name, OURS, bregman_##name##_f32, bregman_##name##_f64, 0}
#define ADAPTED(name) {#name, OURS, name##_f32, name##_f64, 0}

static const struct side ours[] = {
    DIRECT(kl),
    DIRECT(kl_logits),
    DIRECT(extended_kl),
    DIRECT(itakura_saito),
    DIRECT(jensen_shannon),
    DIRECT(jeffreys),
    DIRECT(cosh),
    DIRECT(gain_invariant_itakura_saito),
    ADAPTED(entropy),
    ADAPTED(logsumexp),
    ADAPTED(softmax),
    ADAPTED(log_softmax),
    ADAPTED(bernoulli_kl),
    ADAPTED(bernoulli_kl_logits),
    ADAPTED(add_pseudo_count),
    ADAPTED(apply_noise_floor),
    {0},
};

/* Subnormal inputs and results become 0. */
static void flush_to_zero(void)
{
#if defined(__SSE2__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1u << 24);
#elif defined(__ARM_FP)
    __builtin_arm_set_fpscr(__builtin_arm_get_fpscr() | 1u << 24);
#endif
}

static void run(const struct job *job, const struct side *side, void *out)
{
    const void *p = job + 1, *q = (const char *)p + job->bytes;
    size_t n = job->n, stem = strlen(job->function) - strlen("_f32");
    int single = job->function[stem + 2] == '3';
    bregman_status status = BREGMAN_OK;

    for (; side->function; side++) {
        score_f32 *f32 = side->f32;
        score_f64 *f64 = side->f64;
        if (strncmp(side->function, job->function, stem) || side->function[stem]) continue;
        memcpy(out, p, job->bytes);
        if (single && f32) {
            MEASURE(job->function, job->input, n, side->name, status = f32(p, q, n, out));
            bench_result(side->squared ? *(float *)out * (double)*(float *)out : *(float *)out);
        } else if (!single && f64) {
            MEASURE(job->function, job->input, n, side->name, status = f64(p, q, n, out));
            bench_result(side->squared ? *(double *)out * *(double *)out : *(double *)out);
        }
        bench_require(status);
    }
}

void bench_scores(void)
{
    const struct job *job = &jobs;
    if (FLUSH) flush_to_zero();
    __asm__("" : "+r"(job)); /* The object is longer than its type. */
    while (job->n) {
        void *out = malloc(2 * job->bytes);
        run(job, ours, out);
#if PEERS
        run(job, library_sides, out);
        run(job, textbook_sides, out);
#endif
        free(out);
        job = (const void *)((const char *)(job + 1) + 2 * job->bytes);
    }
}
