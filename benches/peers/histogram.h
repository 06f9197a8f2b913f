/*
 * The functions on histograms as a careful programmer would write them: scalar loops that validate,
 * normalise and skip empty bins. benches/c/histogram.c includes this once for each T.
 */

#define PEER __attribute__((noinline)) static int32_t
#define EACH for (size_t i = 0; i < n; i++)

/* The total, or 0 for bad input. */
static T NAMED(total)(const T *p, size_t n)
{
    T total = 0;
    EACH {
        if (!(p[i] >= 0 && p[i] < INFINITY)) return 0;
        total += p[i];
    }
    return total;
}

#define SHARES                                                                                     \
    T p_total = NAMED(total)(p, n), q_total = NAMED(total)(q, n), sum = 0;                         \
    if (!(p_total > 0 && q_total > 0)) return 1;                                                   \
    T p_share = 1 / p_total, q_share = 1 / q_total

PEER NAMED(bhattacharyya)(const T *p, const T *q, size_t n, T *out)
{
    SHARES;
    EACH sum += MATH(sqrt)(p[i] * p_share * (q[i] * q_share));
    *out = -MATH(log)(sum);
    return 0;
}

PEER NAMED(fisher_rao)(const T *p, const T *q, size_t n, T *out)
{
    SHARES;
    EACH sum += MATH(sqrt)(p[i] * p_share * (q[i] * q_share));
    *out = 2 * MATH(acos)(sum < 1 ? sum : 1);
    return 0;
}

PEER NAMED(hellinger)(const T *p, const T *q, size_t n, T *out)
{
    SHARES;
    EACH {
        T gap = MATH(sqrt)(p[i] * p_share) - MATH(sqrt)(q[i] * q_share);
        sum += gap * gap;
    }
    *out = MATH(sqrt)(sum / 2);
    return 0;
}

/* By Newton's method, which takes a tenth of the steps of the usual bisection. */
PEER NAMED(chernoff)(const T *p, const T *q, size_t n, T *out)
{
    SHARES, alpha = 0.5;
    for (int round = 0; round < 50; round++) {
        T first = 0, second = 0, from = alpha;
        sum = 0;
        EACH {
            if (!(p[i] > 0 && q[i] > 0)) continue;
            T b = q[i] * q_share, t = MATH(log)(p[i] * p_share / b), m = b * MATH(exp)(alpha * t);
            sum += m, first += m * t, second += m * t * t;
        }
        alpha -= first / (second - first * first / sum);
        alpha = alpha > 1 ? 1 : alpha > 0 ? alpha : 0;
        if (MATH(fabs)(alpha - from) < (T)(sizeof(T) == 4 ? 1e-3 : 1e-7)) break;
    }
    *out = -MATH(log)(sum);
    return 0;
}

/* The upper incomplete gamma function, by its series or by Lentz's continued fraction. */
static T NAMED(upper_gamma)(T a, T x)
{
    T scale = MATH(exp)(a * MATH(log)(x) - x - MATH(lgamma)(a));
    T b = x + 1 - a, c = (T)1e30, d = 1 / b, h = d, term = 1 / a, sum = term;
    for (int k = 1; k < 10000; k++) {
        if (x < a + 1) {
            sum += term *= x / (a + (T)k);
            if (term < sum * EPSILON) break;
        } else {
            T numerator = (T)k * (a - (T)k);
            b += 2, d = 1 / (numerator * d + b), c = b + numerator / c, h *= c * d;
            if (MATH(fabs)(c * d - 1) <= EPSILON) break;
        }
    }
    return x < a + 1 ? 1 - scale * sum : scale * h;
}

PEER NAMED(g_test)(const T *p, const T *q, size_t n, T *out, T *p_value)
{
    T p_total = NAMED(total)(p, n), q_total = NAMED(total)(q, n), sum = 0, classes = 0;
    if (!(p_total > 0 && q_total > 0)) return 1;
    T p_part = p_total / (p_total + q_total), q_part = q_total / (p_total + q_total);
    EACH {
        if (p[i] > 0) sum += p[i] * MATH(log)(p[i] / ((p[i] + q[i]) * p_part));
        if (q[i] > 0) sum += q[i] * MATH(log)(q[i] / ((p[i] + q[i]) * q_part));
        if (p[i] + q[i] > 0) classes++;
    }
    *out = 2 * sum;
    *p_value = sum > 0 ? NAMED(upper_gamma)((classes - 1) / 2, sum) : 1;
    return 0;
}

/* Iterative proportional fitting. `sums` has room for the columns. */
PEER NAMED(rake)(const T *seed, const T *by_row, const T *by_column, size_t rows, size_t n, T *x,
                 T *sums)
{
    if (!(NAMED(total)(seed, rows * n) > 0)) return 1;
    memcpy(x, seed, rows * n * sizeof *x);
    for (int round = 0; round < 10000; round++) {
        T worst = 0;
        EACH sums[i] = 0;
        for (size_t r = 0; r < rows; r++) {
            T sum = 0, *row = x + r * n;
            EACH sum += row[i];
            T factor = sum > 0 ? by_row[r] / sum : 1;
            EACH sums[i] += row[i] *= factor;
        }
        EACH {
            sums[i] = sums[i] > 0 ? by_column[i] / sums[i] : 1;
            if (MATH(fabs)(sums[i] - 1) > worst) worst = MATH(fabs)(sums[i] - 1);
        }
        for (size_t r = 0; r < rows; r++) EACH x[r * n + i] *= sums[i];
        if (worst <= 8 * EPSILON) return 0;
    }
    return 1;
}

/* Bregman's cyclic projections, each by one step of Newton's method. */
PEER NAMED(closest_weights)(const T *prior, const T *features, const T *moments, size_t count,
                            size_t n, T *x)
{
    if (!(NAMED(total)(prior, n) > 0)) return 1;
    memcpy(x, prior, n * sizeof *x);
    for (int round = 0; round < 100000; round++) {
        int met = 1;
        for (size_t r = 0; r < count; r++) {
            const T *a = features + r * n;
            T value = 0, size = 0, slope = 0;
            EACH value += a[i] * x[i], size += MATH(fabs)(a[i]) * x[i], slope += a[i] * a[i] * x[i];
            if (MATH(fabs)(moments[r] - value) <= 16 * EPSILON * size) continue;
            T step = (moments[r] - value) / slope;
            EACH x[i] *= MATH(exp)(step * a[i]);
            met = 0;
        }
        if (met) return 0;
    }
    return 1;
}

#undef PEER
#undef EACH
#undef SHARES
