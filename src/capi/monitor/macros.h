/** The elements in the storage of a monitor of `n` bins. */
#define BREGMAN_MONITOR_STORAGE_LENGTH(n) (2 * (size_t)(n))
