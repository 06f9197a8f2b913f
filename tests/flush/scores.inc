/* The body of scores.c, included once for each T. */

#define ADAPTER(name, ...)                                                                         \
    static bregman_status NAMED(name)(const T *p, const T *q, size_t n, T *out)                    \
    {                                                                                              \
        (void)q, (void)n;                                                                          \
        return NAMED(bregman_##name)(__VA_ARGS__, out);                                            \
    }
ADAPTER(entropy, p, n)
ADAPTER(logsumexp, p, n)
ADAPTER(softmax, p, n)
ADAPTER(log_softmax, p, n)
ADAPTER(bernoulli_kl, *p, *q)
ADAPTER(bernoulli_kl_logits, *p, *q)

#define DIRECT(name, floor) {#name, NAMED(bregman_##name), floor}
#define ADAPTED(name) {#name, NAMED(name), PICK(1e-28, 1e-290)}

static const struct NAMED(score) {
    const char *name;
    bregman_status (*call)(const T *, const T *, size_t, T *);
    double floor;
} NAMED(scores)[] = {
    DIRECT(kl, PICK(1e-14, 1e-31)),
    DIRECT(kl_logits, PICK(1e-14, 1e-31)),
    DIRECT(jensen_shannon, PICK(1e-14, 1e-31)),
    DIRECT(jeffreys, PICK(1e-14, 1e-31)),
    DIRECT(gain_invariant_itakura_saito, PICK(1e-14, 1e-31)),
    DIRECT(extended_kl, PICK(1e-28, 1e-290)),
    DIRECT(itakura_saito, PICK(1e-28, 1e-290)),
    DIRECT(cosh, PICK(1e-28, 1e-290)),
    ADAPTED(entropy),
    ADAPTED(logsumexp),
    ADAPTED(softmax),
    ADAPTED(log_softmax),
    ADAPTED(bernoulli_kl),
    ADAPTED(bernoulli_kl_logits),
    {0},
};

/* Numbers around 1 or either end of the range, at times with some zeros. */
static void NAMED(draw)(T *side, size_t n)
{
    const int levels[] = {LIMIT(MIN_EXP) - 1, LIMIT(MIN_EXP) + 3, LIMIT(MIN_EXP) + 26, 0, 4, LIMIT(MAX_EXP) - 1};
    const int spreads[] = {1, 4, 30, LIMIT(MAX_EXP) + 30};
    int level = levels[below(6)], spread = spreads[below(4)], sparse = below(4) == 0;

    for (size_t i = 0; i < n; i++) {
        side[i] = (T)ldexp(1 + below(1 << 23) / 8388608.0, level - below(spread));
        if (sparse && below(3) == 0) side[i] = 0;
    }
}

/* Whether the toolchain's routines give this outcome, but for the contract's error on each side. */
static int NAMED(agrees)(const struct NAMED(score) *score, const T *input, size_t n,
                         bregman_status status, T got)
{
    T want[MOST] = {0};
    double size;
    if (score->call(input, input + n, n, want) != status) return 0;
    size = fabs(*want) + (score->call == NAMED(logsumexp) ? 2 * log((double)n) : 0);
    return got == *want || (isfinite(size) && fabs((double)got - *want) <= 2 * (PICK(1e-5, 2e-14) * size + score->floor));
}

static void NAMED(try)(void)
{
    const T odd[] = {-LIMIT(MIN) / 4, LIMIT(MIN) / 4, -LIMIT(MIN), -(T)0, -1, INFINITY, -INFINITY, NAN};
    size_t n = 1 + (size_t)below(below(2) ? 3 : MOST);
    T given[2 * MOST], zeroed[2 * MOST];

    routines = IEEE;
    NAMED(draw)(given, n), NAMED(draw)(given + n, n);
    if (below(3) == 0) {
        double gap = ldexp(1, -below(LIMIT(MANT_DIG))), gain = below(2) ? 1 : 0.3;
        for (size_t i = 0; i < n; i++) given[n + i] = (T)(given[i] * gain * (1 - gap * below(8) / 8));
    }
    if (below(2) == 0) given[below(2 * (int)n)] = odd[below(8)];
    for (size_t i = 0; i < 2 * n; i++) zeroed[i] = fabs(given[i]) < LIMIT(MIN) ? 0 : given[i];

    for (const struct NAMED(score) *score = NAMED(scores); score->name; score++) {
        T got[MOST] = {0};
        bregman_status status;
        routines = BOOT_ROM;
        status = score->call(given, given + n, n, got);
        routines = IEEE;
        if (NAMED(agrees)(score, zeroed, n, status, *got)) continue;
        if (NAMED(agrees)(score, given, n, status, *got) || failures++ >= SHOWN) continue;
        printf("%s_%s gave %.17g (%s) on", score->name, PICK("f32", "f64"), (double)*got, bregman_status_text(status));
        for (size_t i = 0; i < 2 * n; i++) printf("%s %.17g", i == n ? " and" : "", (double)given[i]);
        puts("");
    }
}
