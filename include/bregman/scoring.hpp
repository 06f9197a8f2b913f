// Part of bregman.hpp: searching and learning.

using Measure = bregman_measure;
template <class T> using Fit = detail::Either<T, bregman_fit_f32, bregman_fit_f64>;
template <class T>
using KMeansOptions = detail::Either<T, bregman_k_means_options_f32, bregman_k_means_options_f64>;

// For a C struct, the second form is a class that holds the struct and its storage.

BREGMAN_REALS(nearest)
BREGMAN_ROWS(nearest,
    (Measure measure, const Rows<T, M, N> &references, In<T, N> query, size_t *index,
     T *divergence),
    measure, detail::flat(references), M, BREGMAN_N, query.data(), index, divergence)

BREGMAN_REALS(k_means)
template <class T, size_t M, size_t N, size_t K>
Status k_means(Measure measure, const Rows<T, M, N> &points, uint64_t seed, uint32_t max_iterations,
               Rows<T, K, N> &centroids, Vector<Match<T>, M> &assignments, Fit<T> *fit) {
    return k_means(measure, detail::flat(points), M, BREGMAN_N, detail::length<K>(), seed,
                   max_iterations,
                   detail::flat(centroids), assignments.data(),
                   BREGMAN_SCRATCH(BREGMAN_K_MEANS_WORKSPACE_LENGTH(K, N)), fit);
}

BREGMAN_REALS(k_means_with)
template <class T, size_t M, size_t N, size_t K>
Status k_means_with(Measure measure, const Rows<T, M, N> &points, const KMeansOptions<T> &options,
                    Rows<T, K, N> &centroids, Vector<Match<T>, M> &assignments, Fit<T> *fit) {
    return k_means_with(measure, detail::flat(points), M, BREGMAN_N, detail::length<K>(), &options,
                        detail::flat(centroids), assignments.data(),
                        BREGMAN_SCRATCH(BREGMAN_K_MEANS_WORKSPACE_LENGTH(K, N)), fit);
}

BREGMAN_REALS(codebook_init)
BREGMAN_REALS(codebook_nearest)
BREGMAN_REALS(codebook_nearest_batch)
BREGMAN_REALS(codebook_top_k)
BREGMAN_REALS(codebook_scores)
BREGMAN_REALS(codebook_replace)

/// M references of N bins, which must outlive it.
template <class T, size_t M, size_t N> class Codebook : detail::Pinned {
    detail::Either<T, bregman_codebook_f32, bregman_codebook_f64> book_{};
    Vector<T, BREGMAN_CODEBOOK_TABLE_LENGTH(M, N)> table_{};

public:
    Status init(Measure measure, const Rows<T, M, N> &references) {
        return codebook_init(&book_, measure, detail::flat(references), M, BREGMAN_N,
                             table_.data(), table_.size());
    }
    Status init(Measure measure, const Rows<T, M, N> &&temporary) = delete;
    Status nearest(In<T, N> query, size_t *index, T *divergence) const {
        return codebook_nearest(&book_, query.data(), index, divergence);
    }
    template <size_t Q>
    Status nearest_batch(const Rows<T, Q, N> &queries, Vector<Match<T>, Q> &matches) const {
        return codebook_nearest_batch(&book_, detail::flat(queries), detail::length<Q>(),
                                      matches.data());
    }
    template <size_t K> Status top_k(In<T, N> query, Vector<Match<T>, K> &matches) const {
        return codebook_top_k(&book_, query.data(), detail::length<K, M>(), matches.data());
    }
    Status scores(In<T, N> query, Vector<T, M> &out) const {
        return codebook_scores(&book_, query.data(), out.data());
    }
    Status replace(Rows<T, M, N> &references, size_t index, In<T, N> reference) {
        return codebook_replace(&book_, detail::flat(references), index, reference.data());
    }
};

BREGMAN_REALS(running_centroid_init)
BREGMAN_REALS(running_centroid_add)
BREGMAN_REALS(running_centroid_mean)

template <class T, size_t N> class RunningCentroid : detail::Pinned {
    detail::Either<T, bregman_running_centroid_f32, bregman_running_centroid_f64> centroid_{};
    Vector<T, BREGMAN_RUNNING_CENTROID_STORAGE_LENGTH(N)> storage_{};

public:
    Status init(Measure measure, T forgetting) {
        return running_centroid_init(&centroid_, measure, forgetting, BREGMAN_N, storage_.data(),
                                     storage_.size());
    }
    Status add(In<T, N> frame) { return running_centroid_add(&centroid_, frame.data()); }
    Status mean(Out<T, N> out) const { return running_centroid_mean(&centroid_, out.data()); }
};

BREGMAN_REALS(manifold_measure_init)

/// The measure of a manifold of dimension N, which converts to a Measure once it is initialised.
template <class T, size_t N> class ManifoldMeasure : detail::Pinned {
    detail::Either<T, bregman_manifold_measure_f32, bregman_manifold_measure_f64> holder_{};
    Vector<T, N> storage_{};
    Measure measure_ = nullptr;

public:
    Status init(bregman_manifold manifold, bregman_connection connection) {
        return manifold_measure_init(&holder_, manifold, connection, BREGMAN_N, storage_.data(), N,
                                     &measure_);
    }
    operator Measure() const { return measure_; }
};
