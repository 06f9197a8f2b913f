// Part of bregman.hpp: scores on integers.

// The second form of these is that of the floats.
BREGMAN_COUNTS(kl)
BREGMAN_POWERS(itakura_saito)
BREGMAN_COUNTS(entropy)
BREGMAN_POWERS(jeffreys)
BREGMAN_POWERS(g_test_degrees)

BREGMAN_COUNTS(smoothed_kl)
BREGMAN_ARRAYS(smoothed_kl, (In<T, N> p, In<T, N> q, uint64_t pseudo_count, uint64_t *out),
    p.data(), q.data(), BREGMAN_N, pseudo_count, out)
BREGMAN_COUNTS(smoothed_entropy)
BREGMAN_ARRAYS(smoothed_entropy, (In<T, N> p, uint64_t pseudo_count, uint64_t *out),
    p.data(), BREGMAN_N, pseudo_count, out)
BREGMAN_POWERS(smoothed_jeffreys)
BREGMAN_ARRAYS(smoothed_jeffreys, (In<T, N> p, In<T, N> q, uint64_t pseudo_count, uint64_t *out),
    p.data(), q.data(), BREGMAN_N, pseudo_count, out)
BREGMAN_POWERS(g_test)
BREGMAN_ARRAYS(g_test, (In<T, N> a, In<T, N> b, uint64_t *statistic, uint64_t *p_value),
    a.data(), b.data(), BREGMAN_N, statistic, p_value)
BREGMAN_FOR(g_test_threshold, u32)
BREGMAN_FOR(kl_logits, i8)
BREGMAN_ARRAYS(kl_logits,
    (In<T, N> x, uint64_t x_scale, In<T, N> y, uint64_t y_scale, uint64_t *out),
    x.data(), x_scale, y.data(), y_scale, BREGMAN_N, out)
BREGMAN_POWERS(block_itakura_saito)
BREGMAN_ARRAYS(block_itakura_saito,
    (In<T, N> p, int32_t p_exponent, In<T, N> q, int32_t q_exponent,
     uint32_t floor_level, int32_t floor_exponent, uint64_t *out),
    p.data(), p_exponent, q.data(), q_exponent, BREGMAN_N, floor_level, floor_exponent, out)
BREGMAN_POWERS(nearest)
BREGMAN_ROWS(nearest,
    (const Rows<T, M, N> &references, In<T, N> query, size_t *index, uint64_t *divergence),
    detail::flat(references), M, BREGMAN_N, query.data(), index, divergence)
BREGMAN_POWERS(block_nearest)
BREGMAN_ROWS(block_nearest,
    (const Rows<T, M, N> &references, const Vector<int8_t, M> &exponents, In<T, N> query,
     int32_t query_exponent, uint32_t floor_level, int32_t floor_exponent,
     size_t *index, uint64_t *divergence),
    detail::flat(references), exponents.data(), M, BREGMAN_N, query.data(),
    query_exponent, floor_level, floor_exponent, index, divergence)
