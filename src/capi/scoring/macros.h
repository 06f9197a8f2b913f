/** The elements in the table of a codebook of `count` references of `n` bins. */
#define BREGMAN_CODEBOOK_TABLE_LENGTH(count, n) ((size_t)(count) * ((size_t)(n) + 3))

/** The elements in the storage of a running centroid of `n` bins. */
#define BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n) (2 * (size_t)(n))

/** The elements in the workspace of k-means, for `k` centroids of `n` bins. */
#define BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n) \
    (BREGMAN_CODEBOOK_TABLE_LENGTH(k, n) + BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n))
