// Part of bregman.hpp: histograms with empty bins.

#define BREGMAN_DISTANCE(name) \
    BREGMAN_BOTH(name, (In<T, N> p, In<T, N> q, T *out), p.data(), q.data(), BREGMAN_N, out)
BREGMAN_DISTANCE(histogram_bhattacharyya)
BREGMAN_DISTANCE(histogram_hellinger)
BREGMAN_DISTANCE(histogram_chernoff)
BREGMAN_DISTANCE(histogram_fisher_rao)
#undef BREGMAN_DISTANCE

BREGMAN_BOTH(g_test, (In<T, N> a, In<T, N> b, T *statistic, T *p_value),
    a.data(), b.data(), BREGMAN_N, statistic, p_value)
BREGMAN_BOTH(g_test_degrees, (In<T, N> a, In<T, N> b, size_t *out),
    a.data(), b.data(), BREGMAN_N, out)
BREGMAN_REALS(g_test_threshold)

#define BREGMAN_M detail::length<M>()
#define BREGMAN_FIT_SCRATCH BREGMAN_SCRATCH(BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(M, N))
BREGMAN_REALS(closest_weights)
BREGMAN_ROWS(closest_weights,
    (In<T, N> prior, const Rows<T, M, N> &features, In<T, M> moments, Out<T, N> out),
    prior.data(), detail::flat(features), moments.data(), BREGMAN_M, BREGMAN_N, out.data(),
    BREGMAN_FIT_SCRATCH)
BREGMAN_REALS(closest_weights_within)
BREGMAN_ROWS(closest_weights_within,
    (In<T, N> prior, const Rows<T, M, N> &features, In<T, M> lower, In<T, M> upper, Out<T, N> out,
     Out<T, M> multipliers),
    prior.data(), detail::flat(features), lower.data(), upper.data(), BREGMAN_M, BREGMAN_N,
    out.data(), multipliers.data(), BREGMAN_FIT_SCRATCH)
BREGMAN_REALS(maximum_entropy)
BREGMAN_ROWS(maximum_entropy,
    (const Rows<T, M, N> &features, In<T, M> moments, Out<T, N> probabilities),
    detail::flat(features), moments.data(), BREGMAN_M, detail::length<N - 1>(),
    probabilities.data(), BREGMAN_FIT_SCRATCH)
BREGMAN_REALS(rake)
BREGMAN_ROWS(rake,
    (const Rows<T, M, N> &seed, In<T, M> row_sums, In<T, N> column_sums, Rows<T, M, N> &out),
    detail::flat(seed), row_sums.data(), column_sums.data(), BREGMAN_M, BREGMAN_N,
    detail::flat(out), BREGMAN_SCRATCH(BREGMAN_RAKE_WORKSPACE_LENGTH(M + N, M * N)))
BREGMAN_REALS(rake_margins)
#undef BREGMAN_M
#undef BREGMAN_FIT_SCRATCH

BREGMAN_BOTH(normal_to_theta, (In<T, N> means, In<T, N> variances, Out<T, 2 * N> theta),
    means.data(), variances.data(), BREGMAN_N, theta.data())
BREGMAN_BOTH(theta_to_normal, (In<T, 2 * N> theta, Out<T, N> means, Out<T, N> variances),
    theta.data(), BREGMAN_N, means.data(), variances.data())
