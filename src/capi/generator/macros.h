/**
 * The distributions on `dimension` + 1 classes: Bernoulli for dimension 1, trinoulli for 2.
 * F = ln(1 + sum exp(theta)). theta holds the log-odds of each class against the last, and eta
 * all the probabilities but the last. Probabilities are NOT theta: see
 * `bregman_probabilities_to_theta_f32`.
 */
#define BREGMAN_MANIFOLD_MULTINOULLI (&bregman_manifold_multinoulli)

/** Power spectra. F = -sum ln(theta) on theta > 0, and eta = -1/theta. */
#define BREGMAN_MANIFOLD_ITAKURA_SAITO (&bregman_manifold_itakura_saito)

/** Positive measures. F = sum theta ln(theta) - theta on theta > 0, and eta = ln(theta). */
#define BREGMAN_MANIFOLD_EXTENDED_KL (&bregman_manifold_extended_kl)

/**
 * Gaussians with a diagonal covariance, on `dimension` / 2 features. theta holds each
 * mean / variance and then each -1 / (2 variance), and eta each mean and then each mean square.
 */
#define BREGMAN_MANIFOLD_GAUSSIAN (&bregman_manifold_gaussian)

/**
 * The elements of `workspace` that any function needs for points of `dimension` coordinates and
 * `count` flats. Give a count of 0 to size it for functions that take no flats.
 *
 * A workspace needs no setting up, keeps nothing between calls, and overlaps no other buffer.
 */
#define BREGMAN_WORKSPACE_LENGTH(dimension, count) ((size_t)(dimension) * ((size_t)(count) + 12))
