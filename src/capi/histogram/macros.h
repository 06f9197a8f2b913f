/**
 * The elements of `workspace` that the closest weights need, for `count` constraints on `n` bins.
 * A workspace needs no setting up, keeps nothing between calls, and overlaps no other buffer.
 */
#define BREGMAN_CLOSEST_WEIGHTS_WORKSPACE_LENGTH(count, n) \
    (5 * (size_t)(n) + 17 * ((size_t)(count) + 1))

/** The same for raking a table of `n` cells, whose margins have `count` sums in all. */
#define BREGMAN_RAKE_WORKSPACE_LENGTH(count, n) (4 * (size_t)(n) + 19 * (size_t)(count))
