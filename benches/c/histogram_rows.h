/* The rows of histogram.c, included once for each T. */

#define DISTANCE(name)                                                                             \
    BOTH("histogram_" #name, input, n, NAMED(bregman_histogram_##name)(p, q, n, &x),               \
         NAMED(name)(p, q, n, &x))

/* Unrelated counts, of which an eighth are 0; and two samples of one distribution, of unequal size. */
static void NAMED(pair_rows)(size_t n, T *p, T *q)
{
    for (int drift = 0; drift < 2; drift++) {
        const char *input = drift ? "counts 10% apart" : "unrelated counts";
        T x, chance;
        for (size_t i = 0; i < n; i++) {
            float a = uniform(), b = uniform();
            p[i] = a < 0.125f ? 0 : (T)(int)(1000 * a * a);
            q[i] = drift ? (T)(int)(p[i] * (2.7f + 0.6f * b)) : b < 0.125f ? 0 : (T)(int)(3000 * b * b);
        }
        DISTANCE(bhattacharyya);
        DISTANCE(hellinger);
        DISTANCE(fisher_rao);
        DISTANCE(chernoff);
        BOTH("g_test", input, n, NAMED(bregman_g_test)(p, q, n, &x, &chance),
             NAMED(g_test)(p, q, n, &x, &chance));
    }
}
#undef DISTANCE

/* A total, a mean and a mean square, from an uneven prior. */
static void NAMED(moment_rows)(size_t n, T *prior, T *x)
{
    size_t room = BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(3, n);
    T *features = malloc((3 * n + room) * sizeof(T)), moments[] = {1, (T)0.25, (T)0.3};
    for (size_t i = 0; i < n; i++) {
        T t = 2 * (T)i / (T)(n - 1) - 1;
        prior[i] = (0.5f + uniform()) / (T)n;
        features[i] = 1, features[n + i] = t, features[2 * n + i] = t * t;
    }
    BOTH("closest_weights", "3 moments", n,
         NAMED(bregman_closest_weights)(prior, features, moments, 3, n, x, features + 3 * n, room),
         NAMED(closest_weights)(prior, features, moments, 3, n, x));
    free(features);
}

/* A random seed, raked to the margins of another random table. */
static void NAMED(table_rows)(size_t rows, size_t columns)
{
    size_t n = rows * columns, room = BREGMAN_RAKE_WORKSPACE_LENGTH(rows + columns, n);
    T *seed = calloc(2 * n + rows + columns + room, sizeof(T)), *x = seed + n, *sums = x + n;
    T *work = sums + rows + columns;
    for (size_t i = 0; i < n; i++) {
        T count = (T)(int)(100 * uniform());
        seed[i] = uniform();
        sums[i / columns] += count, sums[rows + i % columns] += count;
    }
    BOTH("rake", "a random table", n,
         NAMED(bregman_rake)(seed, sums, sums + rows, rows, columns, x, work, room),
         NAMED(rake)(seed, sums, sums + rows, rows, columns, x, work));
    free(seed);
}

static void NAMED(other_rows)(void)
{
    T faces[] = {1, 2, 3, 4, 5, 6}, mean = 4.5, x[6];
    T work[BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(1, 6)];
    bregman_status status = BREGMAN_OK;
    MEASURE("maximum_entropy" SUFFIX, "a die", 5, OURS,
            status |= NAMED(bregman_maximum_entropy)(faces, &mean, 1, 5, x, work, COUNT(work)));
    MEASURE("g_test_threshold" SUFFIX, "1%", 11, OURS,
            status |= NAMED(bregman_g_test_threshold)(11, (T)0.01, x));
    bench_require(status);
}

static void NAMED(rows)(void)
{
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        T *p = malloc(2 * SIZES[i] * sizeof(T));
        NAMED(pair_rows)(SIZES[i], p, p + SIZES[i]);
        NAMED(moment_rows)(SIZES[i], p, p + SIZES[i]);
        free(p);
    }
    NAMED(table_rows)(3, 4);
    NAMED(table_rows)(10, 10);
    if (HOSTED) NAMED(table_rows)(100, 100), NAMED(table_rows)(1000, 1000);
    NAMED(other_rows)();
}
