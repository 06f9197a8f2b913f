// bregman for C++11: bregman.h without its prefix and suffixes. No exceptions, RTTI or heap.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// bregman.h documents each function. Here it has two forms, overloaded on the element type:
//
//     bregman::kl(p, q, n, &out)    the arguments of bregman_kl_f32, _f64, _u8 or _u16
//     bregman::kl(p, q, &out)       std::array for each vector, and no length or workspace
//
// The second form checks every dimension at compile time, and puts its workspace on the stack.

#ifndef BREGMAN_HPP
#define BREGMAN_HPP

#include <array>
#include <type_traits>

#include "bregman.h"

namespace bregman {

using Status = bregman_status;
using Measure = bregman_measure;
using Manifold = bregman_manifold;
using Connection = bregman_connection;

inline const char *status_text(Status status) { return bregman_status_text(status); }
inline const char *version() { return bregman_version(); }

template <class T, size_t N> using Vector = std::array<T, N>;
template <class T, size_t N> using In = const Vector<T, N> &;
template <class T, size_t N> using Out = Vector<T, N> &;
/// M rows of N.
template <class T, size_t M, size_t N> using Rows = std::array<std::array<T, N>, M>;

namespace detail {

template <class T, class F32, class F64>
using Either = typename std::conditional<std::is_same<T, float>::value, F32, F64>::type;

template <size_t N, size_t Most = BREGMAN_MAX_LENGTH> constexpr size_t length() {
    static_assert(N >= 1 && N <= Most, "the dimension is outside this function's range");
    return N;
}

template <class Matrix> auto flat(Matrix &rows) -> decltype(rows[0].data()) {
    using Row = typename Matrix::value_type;
    static_assert(sizeof(Row) == std::tuple_size<Row>::value * sizeof rows[0][0], "padded rows");
    return rows[0].data();
}

/// Uninitialised elements, which as a temporary last until the end of a call.
template <class T, size_t N> class Scratch {
    T elements_[N];

public:
    Scratch() {}
    T *data() { return elements_; }
};

/// A base for a class whose C struct points into it.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;
};

} // namespace detail

/// A scalar that goes with vectors of T. Unlike T, it takes any literal.
template <class T> using Real = detail::Either<T, float, double>;
/// The score of vectors of T: T itself, or fixed point for integers.
template <class T>
using Score = typename std::conditional<std::is_integral<T>::value, uint64_t, T>::type;

template <class T> using Match = detail::Either<T, bregman_match_f32, bregman_match_f64>;
template <class T> using Fit = detail::Either<T, bregman_fit_f32, bregman_fit_f64>;
template <class T> using Reading = detail::Either<T, bregman_reading_f32, bregman_reading_f64>;

// The first form, for one suffix and for each set of them.
#define BREGMAN_FOR(name, suffix)                                                           \
    template <class... Arguments>                                                           \
    auto name(Arguments... arguments) -> decltype(bregman_##name##_##suffix(arguments...)) { \
        return bregman_##name##_##suffix(arguments...);                                     \
    }
#define BREGMAN_REALS(name) BREGMAN_FOR(name, f32) BREGMAN_FOR(name, f64)
#define BREGMAN_COUNTS(name) BREGMAN_FOR(name, u8) BREGMAN_FOR(name, u16)
#define BREGMAN_POWERS(name) BREGMAN_FOR(name, u16) BREGMAN_FOR(name, u32)

// The second form: its parameters, then the arguments that it gives to the first.
#define BREGMAN_ARRAYS(name, parameters, ...) \
    template <class T, size_t N> Status name parameters { return name(__VA_ARGS__); }
#define BREGMAN_ROWS(name, parameters, ...) \
    template <class T, size_t M, size_t N> Status name parameters { return name(__VA_ARGS__); }
#define BREGMAN_BOTH(name, parameters, ...) \
    BREGMAN_REALS(name) BREGMAN_ARRAYS(name, parameters, __VA_ARGS__)

#define BREGMAN_N detail::length<N>()
#define BREGMAN_SCRATCH(count) detail::Scratch<T, (count)>().data(), (count)
#define BREGMAN_WORKSPACE BREGMAN_SCRATCH(BREGMAN_WORKSPACE_LENGTH(N, 0))

// ---- Scores ----

#define BREGMAN_PAIRWISE(name) \
    BREGMAN_BOTH(name, (In<T, N> p, In<T, N> q, Score<T> *out), p.data(), q.data(), BREGMAN_N, out)
BREGMAN_COUNTS(kl)
BREGMAN_POWERS(itakura_saito)
BREGMAN_PAIRWISE(kl)
BREGMAN_PAIRWISE(kl_logits)
BREGMAN_PAIRWISE(extended_kl)
BREGMAN_PAIRWISE(itakura_saito)
BREGMAN_PAIRWISE(jensen_shannon)
BREGMAN_PAIRWISE(jeffreys)
BREGMAN_PAIRWISE(cosh)
BREGMAN_PAIRWISE(gain_invariant_itakura_saito)

BREGMAN_COUNTS(entropy)
BREGMAN_BOTH(entropy, (In<T, N> p, Score<T> *out), p.data(), BREGMAN_N, out)
BREGMAN_BOTH(logsumexp, (In<T, N> logits, T *out), logits.data(), BREGMAN_N, out)
BREGMAN_BOTH(softmax, (In<T, N> logits, Out<T, N> out), logits.data(), BREGMAN_N, out.data())
BREGMAN_BOTH(log_softmax, (In<T, N> logits, Out<T, N> out), logits.data(), BREGMAN_N, out.data())
BREGMAN_BOTH(add_pseudo_count, (Out<T, N> weights, Real<T> count), weights.data(), BREGMAN_N, count)
BREGMAN_BOTH(apply_noise_floor, (Out<T, N> powers, Real<T> level), powers.data(), BREGMAN_N, level)
BREGMAN_REALS(bernoulli_kl)
BREGMAN_REALS(bernoulli_kl_logits)

// ---- Integers only ----

BREGMAN_COUNTS(smoothed_kl)
BREGMAN_ARRAYS(smoothed_kl, (In<T, N> p, In<T, N> q, uint64_t pseudo_count, uint64_t *out),
    p.data(), q.data(), BREGMAN_N, pseudo_count, out)
BREGMAN_COUNTS(smoothed_entropy)
BREGMAN_ARRAYS(smoothed_entropy, (In<T, N> p, uint64_t pseudo_count, uint64_t *out),
    p.data(), BREGMAN_N, pseudo_count, out)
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

// ---- Searching, learning and monitoring ----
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

BREGMAN_REALS(codebook_init)
BREGMAN_REALS(codebook_nearest)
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

BREGMAN_REALS(monitor_init)
BREGMAN_REALS(monitor_learn)
BREGMAN_REALS(monitor_update)
BREGMAN_REALS(monitor_reset)
BREGMAN_REALS(monitor_top_bins)
BREGMAN_REALS(monitor_save)
BREGMAN_REALS(monitor_restore)

template <class T, size_t N> class Monitor : detail::Pinned {
    detail::Either<T, bregman_monitor_f32, bregman_monitor_f64> monitor_{};
    Vector<T, BREGMAN_MONITOR_STORAGE_LENGTH(N)> storage_{};

public:
    Status init(T noise_floor) {
        return monitor_init(&monitor_, noise_floor, BREGMAN_N, storage_.data(), storage_.size());
    }
    Status learn(In<T, N> frame) { return monitor_learn(&monitor_, frame.data()); }
    Status update(In<T, N> frame, Reading<T> *reading) {
        return monitor_update(&monitor_, frame.data(), reading);
    }
    Status reset() { return monitor_reset(&monitor_); }
    template <size_t K> Status top_bins(Vector<Match<T>, K> &bins) const {
        return monitor_top_bins(&monitor_, detail::length<K, N>(), bins.data());
    }
    Status save(Out<T, N> baseline, Vector<T, 3> &calibration) const {
        return monitor_save(&monitor_, baseline.data(), calibration.data());
    }
    Status restore(In<T, N> baseline, const Vector<T, 3> &calibration) {
        return monitor_restore(&monitor_, baseline.data(), calibration.data());
    }
};

// ---- Generators ----

BREGMAN_BOTH(theta_to_eta, (Manifold m, In<T, N> theta, Out<T, N> eta),
    m, theta.data(), BREGMAN_N, eta.data())
BREGMAN_BOTH(eta_to_theta, (Manifold m, In<T, N> eta, Out<T, N> theta),
    m, eta.data(), BREGMAN_N, theta.data())

#define BREGMAN_FROM_PROBABILITIES(name) \
    BREGMAN_BOTH(name, (const Vector<T, N + 1> &from, Out<T, N> to), \
        from.data(), BREGMAN_N, to.data())
BREGMAN_FROM_PROBABILITIES(probabilities_to_theta)
BREGMAN_FROM_PROBABILITIES(probabilities_to_eta)

#define BREGMAN_TO_PROBABILITIES(name) \
    BREGMAN_BOTH(name, (In<T, N> from, Vector<T, N + 1> &to), from.data(), BREGMAN_N, to.data())
BREGMAN_TO_PROBABILITIES(theta_to_probabilities)
BREGMAN_TO_PROBABILITIES(theta_to_log_probabilities)
BREGMAN_TO_PROBABILITIES(eta_to_probabilities)

// A function of theta, and its twin of eta.
#define BREGMAN_DUALS(name, parameters, ...) \
    BREGMAN_BOTH(name, parameters, __VA_ARGS__) BREGMAN_BOTH(dual_##name, parameters, __VA_ARGS__)
BREGMAN_BOTH(check_theta, (Manifold m, In<T, N> theta), m, theta.data(), BREGMAN_N)
BREGMAN_BOTH(check_eta, (Manifold m, In<T, N> eta), m, eta.data(), BREGMAN_N)
BREGMAN_DUALS(potential, (Manifold m, In<T, N> x, T *out), m, x.data(), BREGMAN_N, out)
BREGMAN_DUALS(divergence, (Manifold m, In<T, N> x, In<T, N> y, T *out),
    m, x.data(), y.data(), BREGMAN_N, out)
BREGMAN_DUALS(metric, (Manifold m, In<T, N> x, In<T, N> v, Out<T, N> out),
    m, x.data(), v.data(), BREGMAN_N, out.data(), BREGMAN_WORKSPACE)
BREGMAN_DUALS(hessian, (Manifold m, In<T, N> x, Rows<T, N, N> &matrix),
    m, x.data(), BREGMAN_N, detail::flat(matrix), BREGMAN_WORKSPACE)

// ---- Geometry ----
// The points p, q and r are in theta.

BREGMAN_BOTH(geodesic_point,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Real<T> t, Out<T, N> r),
    m, c, p.data(), q.data(), BREGMAN_N, t, r.data(), BREGMAN_WORKSPACE)
BREGMAN_BOTH(geodesic_tangent,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Real<T> t, Out<T, N> v),
    m, c, p.data(), q.data(), BREGMAN_N, t, v.data(), BREGMAN_WORKSPACE)
BREGMAN_BOTH(geodesic_range,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Vector<T, 2> &range),
    m, c, p.data(), q.data(), BREGMAN_N, range.data(), BREGMAN_WORKSPACE)
BREGMAN_BOTH(tangent_inner_product, (Manifold m, In<T, N> p, In<T, N> u, In<T, N> v, T *out),
    m, p.data(), u.data(), v.data(), BREGMAN_N, out, BREGMAN_WORKSPACE)
BREGMAN_BOTH(tangent_angle, (Manifold m, In<T, N> p, In<T, N> u, In<T, N> v, T *out),
    m, p.data(), u.data(), v.data(), BREGMAN_N, out, BREGMAN_WORKSPACE)
BREGMAN_BOTH(tangent_transport,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, In<T, N> v, Out<T, N> out),
    m, c, p.data(), q.data(), v.data(), BREGMAN_N, out.data(), BREGMAN_WORKSPACE)

BREGMAN_BOTH(right_angle_flat, (Manifold m, In<T, N> p, In<T, N> q, Out<T, N> normal, T *offset),
    m, p.data(), q.data(), BREGMAN_N, normal.data(), offset)
BREGMAN_BOTH(dual_right_angle_flat,
    (Manifold m, In<T, N> p, In<T, N> q, Out<T, N> normal, T *offset),
    m, p.data(), q.data(), BREGMAN_N, normal.data(), offset, BREGMAN_WORKSPACE)
BREGMAN_BOTH(bisector,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Out<T, N> normal, T *offset),
    m, c, p.data(), q.data(), BREGMAN_N, normal.data(), offset, BREGMAN_WORKSPACE)
BREGMAN_BOTH(flat_contains, (In<T, N> normal, Real<T> offset, In<T, N> point, int32_t *out),
    normal.data(), offset, point.data(), BREGMAN_N, out)

#define BREGMAN_TRIANGLE_N detail::length<N, BREGMAN_MAX_TRIANGLE_DIMENSION>()
BREGMAN_BOTH(triangle_angles,
    (Manifold m, In<T, N> p, In<T, N> q, In<T, N> r, uint32_t dual_edges, Vector<T, 3> &angles),
    m, p.data(), q.data(), r.data(), BREGMAN_TRIANGLE_N, dual_edges, angles.data())
BREGMAN_BOTH(triangle_angle_excess,
    (Manifold m, In<T, N> p, In<T, N> q, In<T, N> r, uint32_t dual_edges, T *out),
    m, p.data(), q.data(), r.data(), BREGMAN_TRIANGLE_N, dual_edges, out)
BREGMAN_DUALS(two_right_angles, (Manifold m, In<T, N> p, In<T, N> q, Out<T, N> r),
    m, p.data(), q.data(), BREGMAN_TRIANGLE_N, r.data())
BREGMAN_BOTH(three_right_angles,
    (Manifold m, In<T, N> p, In<T, N> q, Out<T, N> q_moved, Out<T, N> r),
    m, p.data(), q.data(), BREGMAN_TRIANGLE_N, q_moved.data(), r.data())
BREGMAN_BOTH(both_pythagoras, (Manifold m, In<T, N> p, In<T, N> q, Out<T, N> r),
    m, p.data(), q.data(), BREGMAN_TRIANGLE_N, r.data())

// A function of a point and M flats: its outputs, then the arguments that they become.
#define BREGMAN_FLATS_M detail::length<M, BREGMAN_MAX_CONSTRAINTS>()
#define BREGMAN_FLATS \
    Manifold m, Connection c, In<T, N> p, const Rows<T, M, N> &normals, const Vector<T, M> &offsets
#define BREGMAN_ON_FLATS(name, parameters, ...) \
    BREGMAN_REALS(name) \
    BREGMAN_ROWS(name, parameters, m, c, p.data(), detail::flat(normals), offsets.data(), \
        BREGMAN_FLATS_M, BREGMAN_N, __VA_ARGS__, BREGMAN_SCRATCH(BREGMAN_WORKSPACE_LENGTH(N, M)))
BREGMAN_ON_FLATS(project, (BREGMAN_FLATS, Out<T, N> r), r.data())
BREGMAN_ON_FLATS(intersection_point, (BREGMAN_FLATS, Out<T, N> r, size_t *dimension),
    r.data(), dimension)
BREGMAN_ON_FLATS(intersection_line,
    (BREGMAN_FLATS, Out<T, N> r, Out<T, N> direction, Vector<T, 2> &range),
    r.data(), direction.data(), range.data())
BREGMAN_REALS(maximum_entropy)
BREGMAN_ROWS(maximum_entropy,
    (const Rows<T, M, N> &features, const Vector<T, M> &moments, Out<T, N> probabilities),
    detail::flat(features), moments.data(), BREGMAN_FLATS_M, detail::length<N - 1>(),
    probabilities.data(), BREGMAN_SCRATCH(BREGMAN_WORKSPACE_LENGTH(N - 1, M)))

BREGMAN_BOTH(ball_contains,
    (Manifold m, Connection c, In<T, N> centre, Real<T> radius, In<T, N> p, int32_t *out),
    m, c, centre.data(), radius, p.data(), BREGMAN_N, out)
BREGMAN_BOTH(ball_boundary,
    (Manifold m, Connection c, In<T, N> centre, Real<T> radius, In<T, N> p, Out<T, N> r),
    m, c, centre.data(), radius, p.data(), BREGMAN_N, r.data(), BREGMAN_WORKSPACE)
BREGMAN_REALS(bernoulli_upper_bound)
BREGMAN_REALS(bernoulli_lower_bound)

BREGMAN_REALS(centroid)
BREGMAN_ROWS(centroid,
    (Manifold m, Connection c, const Rows<T, M, N> &points, const Vector<T, M> &weights,
     Out<T, N> r),
    m, c, detail::flat(points), weights.data(), M, BREGMAN_N, r.data(), BREGMAN_WORKSPACE)
BREGMAN_BOTH(skew_jensen, (Manifold m, Connection c, In<T, N> p, In<T, N> q, Real<T> alpha, T *out),
    m, c, p.data(), q.data(), BREGMAN_N, alpha, out, BREGMAN_WORKSPACE)
BREGMAN_BOTH(chernoff_information, (Manifold m, Connection c, In<T, N> p, In<T, N> q, T *out),
    m, c, p.data(), q.data(), BREGMAN_N, out, BREGMAN_WORKSPACE)
BREGMAN_BOTH(chernoff_point,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Out<T, N> r, T *alpha),
    m, c, p.data(), q.data(), BREGMAN_N, r.data(), alpha, BREGMAN_WORKSPACE)
BREGMAN_BOTH(bhattacharyya, (Manifold m, In<T, N> p, In<T, N> q, T *out),
    m, p.data(), q.data(), BREGMAN_N, out, BREGMAN_WORKSPACE)
BREGMAN_BOTH(fisher_rao, (Manifold m, In<T, N> p, In<T, N> q, T *out),
    m, p.data(), q.data(), BREGMAN_N, out, BREGMAN_WORKSPACE)

#undef BREGMAN_FOR
#undef BREGMAN_REALS
#undef BREGMAN_COUNTS
#undef BREGMAN_POWERS
#undef BREGMAN_ARRAYS
#undef BREGMAN_ROWS
#undef BREGMAN_BOTH
#undef BREGMAN_N
#undef BREGMAN_SCRATCH
#undef BREGMAN_WORKSPACE
#undef BREGMAN_PAIRWISE
#undef BREGMAN_FROM_PROBABILITIES
#undef BREGMAN_TO_PROBABILITIES
#undef BREGMAN_DUALS
#undef BREGMAN_TRIANGLE_N
#undef BREGMAN_FLATS_M
#undef BREGMAN_FLATS
#undef BREGMAN_ON_FLATS

} // namespace bregman

#endif // BREGMAN_HPP
