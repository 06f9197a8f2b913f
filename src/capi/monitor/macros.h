/** The elements in the storage of a monitor of `n` bins with room for `regimes` regimes. */
#define BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, regimes) \
    ((size_t)(regimes) * (2 * (size_t)(n) + 8) + 4 * (size_t)(n))

/** The elements in the storage of a monitor of `n` bins. */
#define BREGMAN_MONITOR_STORAGE_LENGTH(n) \
    BREGMAN_MONITOR_STORAGE_LENGTH_FOR(n, BREGMAN_DEFAULT_REGIMES)

/** The bytes in a saved model of `n` bins and `regimes` regimes. */
#define BREGMAN_MONITOR_MODEL_LENGTH_FOR(n, regimes) \
    ((size_t)(regimes) * (6 * (size_t)(n) + 32) + 56)

/** The most bytes that a monitor of `n` bins saves. */
#define BREGMAN_MONITOR_MODEL_LENGTH(n) BREGMAN_MONITOR_MODEL_LENGTH_FOR(n, BREGMAN_DEFAULT_REGIMES)
