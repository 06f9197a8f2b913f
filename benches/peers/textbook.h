/* The body of textbook.c, included once for each T. */

#define EACH for (size_t i = 0; i < n; i++)
#define IS_WEIGHT(x) ((x) >= 0 && (x) < INFINITY)
#define PLOGQ(p, q) ((p) > 0 ? (p) * ln((p) / (q)) : 0)

/* `body` may return 1 for bad input, and leaves the score in `sum`. */
#define SCORE(name, body)                                                                          \
    static int32_t NAMED(name)(const T *p, const T *q, size_t n, T *out)                           \
    {                                                                                              \
        T sum = 0;                                                                                 \
        (void)p, (void)q, (void)n;                                                                 \
        body;                                                                                      \
        *out = sum;                                                                                \
        return 0;                                                                                  \
    }

/* Sums `term` of the weights a and b. */
#define WEIGHTS(term)                                                                              \
    EACH {                                                                                         \
        T a = p[i], b = q[i];                                                                      \
        if (!IS_WEIGHT(a) || !IS_WEIGHT(b)) return 1;                                              \
        if (a > 0 || b > 0) sum += term;                                                           \
    }

/* Sums `term` of the probabilities a and b. */
#define PROBABILITIES(term)                                                                        \
    T p_share = NAMED(share)(p, n), q_share = NAMED(share)(q, n);                                  \
    if (!(p_share > 0 && q_share > 0)) return 1;                                                   \
    EACH {                                                                                         \
        T a = p[i] * p_share, b = q[i] * q_share;                                                  \
        if (a > 0 || b > 0) sum += term;                                                           \
    }

/* 1 over the total, or 0 for bad input. */
static T NAMED(share)(const T *p, size_t n)
{
    T total = 0;
    EACH {
        if (!IS_WEIGHT(p[i])) return 0;
        total += p[i];
    }
    return total > 0 ? 1 / total : 0;
}

static T NAMED(top)(const T *x, size_t n)
{
    T top = x[0];
    EACH top = x[i] > top ? x[i] : top;
    return top;
}

/* NaN for bad input. */
static T NAMED(ln_total)(const T *x, size_t n)
{
    T top = NAMED(top)(x, n), total = 0;
    EACH total += e_to(x[i] - top);
    return top + ln(total);
}

static T NAMED(softplus)(T x) { return (x > 0 ? x : 0) + ln_1p(e_to(x > 0 ? -x : x)); }

SCORE(kl, PROBABILITIES(PLOGQ(a, b)))
SCORE(jeffreys, PROBABILITIES((a - b) * ln(a / b)))
SCORE(jensen_shannon, PROBABILITIES((PLOGQ(a, (a + b) / 2) + PLOGQ(b, (a + b) / 2)) / 2))
SCORE(extended_kl, WEIGHTS(PLOGQ(a, b) - a + b))
SCORE(itakura_saito, WEIGHTS(a / b - ln(a / b) - 1))
SCORE(cosh, WEIGHTS((a / b + b / a) / 2 - 1))

SCORE(gain_invariant_itakura_saito, {
    T ratios = 0;
    T count = 0;
    WEIGHTS((ratios += a / b, count++, -ln(a / b)))
    sum += count * ln(ratios / count);
})

SCORE(entropy, {
    T share = NAMED(share)(p, n);
    if (!(share > 0)) return 1;
    EACH sum -= PLOGQ(p[i] * share, 1);
})

SCORE(logsumexp, if (isnan(sum = NAMED(ln_total)(p, n))) return 1)

SCORE(kl_logits, {
    T p_total = NAMED(ln_total)(p, n);
    T q_total = NAMED(ln_total)(q, n);
    if (isnan(p_total + q_total)) return 1;
    EACH if (p[i] > -INFINITY) sum += e_to(p[i] - p_total) * (p[i] - p_total - q[i] + q_total);
})

SCORE(softmax, {
    T top = NAMED(top)(p, n);
    EACH sum += out[i] = e_to(p[i] - top);
    if (isnan(sum = 1 / sum)) return 1;
    EACH out[i] *= sum;
    sum = *out;
})

SCORE(log_softmax, {
    if (isnan(sum = NAMED(ln_total)(p, n))) return 1;
    EACH out[i] = p[i] - sum;
    sum = *out;
})

SCORE(bernoulli_kl, {
    if (!(*p >= 0 && *p <= 1 && *q >= 0 && *q <= 1)) return 1;
    sum = PLOGQ(*p, *q) + PLOGQ(1 - *p, 1 - *q);
})

SCORE(bernoulli_kl_logits, {
    if (isnan(*p) || isnan(*q)) return 1;
    sum = NAMED(softplus)(*q) - NAMED(softplus)(*p) + (*p - *q) / (1 + e_to(-*p));
})

SCORE(add_pseudo_count, {
    EACH if (!IS_WEIGHT(out[i])) return 1;
    EACH out[i] += 1;
})

SCORE(apply_noise_floor, {
    EACH if (!IS_WEIGHT(out[i])) return 1;
    EACH out[i] = out[i] > (T)1e-3 ? out[i] : (T)1e-3;
})
