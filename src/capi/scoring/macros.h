/** KL(query : reference), with each divided by its total. */
#define BREGMAN_MEASURE_KL (&bregman_measure_kl)
/** Itakura-Saito(query : reference). */
#define BREGMAN_MEASURE_ITAKURA_SAITO (&bregman_measure_itakura_saito)
/** Extended KL(query : reference). */
#define BREGMAN_MEASURE_EXTENDED_KL (&bregman_measure_extended_kl)
/** KL(reference : query), with each divided by its total. */
#define BREGMAN_MEASURE_REVERSE_KL (&bregman_measure_reverse_kl)
/** Itakura-Saito(reference : query). */
#define BREGMAN_MEASURE_REVERSE_ITAKURA_SAITO (&bregman_measure_reverse_itakura_saito)
/** Extended KL(reference : query). */
#define BREGMAN_MEASURE_REVERSE_EXTENDED_KL (&bregman_measure_reverse_extended_kl)
/** Itakura-Saito(query : reference) at the best gain on the reference. */
#define BREGMAN_MEASURE_GAIN_INVARIANT_ITAKURA_SAITO \
    (&bregman_measure_gain_invariant_itakura_saito)

/** The elements in the table of a codebook of `count` references of `n` bins. */
#define BREGMAN_CODEBOOK_TABLE_LENGTH(count, n) ((size_t)(count) * ((size_t)(n) + 3))

/** The elements in the storage of a running centroid of `n` bins. */
#define BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n) (2 * (size_t)(n))

/** The elements in the workspace of k-means, for `k` centroids of `n` bins. */
#define BREGMAN_K_MEANS_WORKSPACE_LENGTH(k, n) \
    (BREGMAN_CODEBOOK_TABLE_LENGTH(k, n) + BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(n))
