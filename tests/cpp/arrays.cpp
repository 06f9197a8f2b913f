// Each std::array form in bregman.hpp gives what the C function gives for the same arguments.

#include <bregman.hpp>
#include <cstdio>
#include <cstring>

using namespace bregman;

static int passes, failures;

static void check(bool passed, int line) {
    if (!passed) std::printf("%s:%d: failed\n", __FILE__, line);
    ++(passed ? passes : failures);
}

// Everything that a call may write.
template <class T> struct Outputs {
    T x;
    Vector<T, 2> u, v, w;
    Vector<T, 3> three;
    Rows<T, 2, 2> matrix;
    uint64_t fixed;
    size_t index;
    int32_t flag;
};

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == BREGMAN_OK)

// Both calls succeed, and write the same to `o`.
#define SAME(name, arrays, pointers)                   \
    do {                                               \
        Outputs<T> o, first;                           \
        std::memset(&o, 0, sizeof o);                  \
        OK(name arrays);                               \
        std::memcpy(&first, &o, sizeof o);             \
        std::memset(&o, 0, sizeof o);                  \
        OK(name pointers);                             \
        CHECK(std::memcmp(&o, &first, sizeof o) == 0); \
    } while (0)

template <class T> static void scores() {
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    const T *P = p.data(), *Q = q.data();
    SAME(kl, (p, q, &o.x), (P, Q, 2, &o.x));
    SAME(entropy, (p, &o.x), (P, 2, &o.x));
    SAME(logsumexp, (p, &o.x), (P, 2, &o.x));
    SAME(softmax, (p, o.u), (P, 2, o.u.data()));
    SAME(log_softmax, (p, o.u), (P, 2, o.u.data()));
    SAME(add_pseudo_count, (o.u, 0.5), (o.u.data(), 2, T(0.5)));
    SAME(apply_noise_floor, (o.u, 2), (o.u.data(), 2, T(2)));

    // 1/4 ln (7/20) + 3/4 ln (21/8)
    T x = 0;
    OK(kl(p, q, &x));
    CHECK(x > 0.46135 && x < 0.46136);
}

static void integers() {
    using T = uint16_t;
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    const Rows<T, 2, 2> rows{{q, {{2, 3}}}};
    const Vector<int8_t, 2> x{{-3, 4}}, y{{2, 1}};
    const T *P = p.data(), *Q = q.data(), *ROWS = rows[0].data();
    const uint64_t one = BREGMAN_FIXED_ONE;
    SAME(kl, (p, q, &o.fixed), (P, Q, 2, &o.fixed));
    SAME(itakura_saito, (p, q, &o.fixed), (P, Q, 2, &o.fixed));
    SAME(smoothed_kl, (p, q, one, &o.fixed), (P, Q, 2, one, &o.fixed));
    SAME(smoothed_entropy, (p, one, &o.fixed), (P, 2, one, &o.fixed));
    SAME(kl_logits, (x, one, y, one / 2, &o.fixed),
         (x.data(), one, y.data(), one / 2, 2, &o.fixed));
    SAME(block_itakura_saito, (p, 1, q, 2, 3, 0, &o.fixed), (P, 1, Q, 2, 2, 3, 0, &o.fixed));
    SAME(nearest, (rows, p, &o.index, &o.fixed), (ROWS, 2, 2, P, &o.index, &o.fixed));
    SAME(block_nearest, (rows, y, p, 1, 3, 0, &o.index, &o.fixed),
         (ROWS, y.data(), 2, 2, P, 1, 3, 0, &o.index, &o.fixed));
}

template <class T> static void scoring() {
    const Measure measure = BREGMAN_MEASURE_ITAKURA_SAITO;
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    Rows<T, 3, 2> rows{{q, p, q}};
    SAME(nearest, (measure, rows, p, &o.index, &o.x),
         (measure, rows[0].data(), 3, 2, p.data(), &o.index, &o.x));

    Codebook<T, 3, 2> book;
    Vector<Match<T>, 3> matches;
    Vector<T, 3> three;
    size_t index = 0;
    T x = 1;
    CHECK(book.nearest(p, &index, &x) == BREGMAN_ERROR_NOT_INITIALISED);
    OK(book.init(measure, rows));
    CHECK(book.nearest(p, &index, &x) == BREGMAN_OK && index == 1 && x == 0);
    CHECK(book.scores(q, three) == BREGMAN_OK && three[1] > 0 && three[2] == 0);
    OK(book.replace(rows, 2, p));
    CHECK(book.top_k(p, matches) == BREGMAN_OK && matches[1].index == 2 && matches[2].index == 0);

    Rows<T, 2, 2> centroids;
    Fit<T> fit;
    OK(k_means(measure, rows, 1, 10, centroids, matches, &fit));
    CHECK(centroids[matches[0].index] == q && centroids[matches[2].index] == p);

    RunningCentroid<T, 2> centroid;
    Vector<T, 2> mean;
    OK(centroid.init(measure, 0));
    OK(centroid.add(p));
    OK(centroid.add(q));
    CHECK(centroid.mean(mean) == BREGMAN_OK && mean[0] == 3 && mean[1] == 2.5);

    Monitor<T, 2> monitor;
    Reading<T> reading;
    Vector<Match<T>, 1> top;
    OK(monitor.init(0));
    OK(monitor.learn(p));
    OK(monitor.restore(p, {{T(0.01), T(0.1), 1}}));
    CHECK(monitor.update(q, &reading) == BREGMAN_OK && reading.alarm);
    CHECK(monitor.top_bins(top) == BREGMAN_OK && top[0].index == 0);
    OK(monitor.reset());
    CHECK(monitor.save(mean, three) == BREGMAN_OK && mean == p && three[2] == 1);
}

template <class T> static void geometry() {
    const Manifold m = BREGMAN_MANIFOLD_MULTINOULLI;
    const Connection c = BREGMAN_CONNECTION_DUAL;
    const Vector<T, 2> p{{2, 0.75}}, q{{-1.75, -0.75}}, r{{0.25, 0.125}};
    const Vector<T, 3> counts{{1, 2, 5}};
    const Rows<T, 2, 2> points{{p, q}};
    const Rows<T, 1, 2> normals{{{{1, -1}}}};
    const Rows<T, 1, 3> features{{counts}};
    const Vector<T, 1> offsets{{0.125}}, moments{{2}};
    const T *P = p.data(), *Q = q.data(), *R = r.data(), t = 0.25;
    T work[BREGMAN_WORKSPACE_LENGTH(2, 1)];
#define WORK work, sizeof work / sizeof *work
#define U o.u.data()

    SAME(theta_to_eta, (m, p, o.u), (m, P, 2, U));
    SAME(eta_to_theta, (m, r, o.u), (m, R, 2, U));
    SAME(probabilities_to_theta, (counts, o.u), (counts.data(), 2, U));
    SAME(theta_to_probabilities, (p, o.three), (P, 2, o.three.data()));
    CHECK(check_theta(m, p) == BREGMAN_OK && check_eta(m, p) != BREGMAN_OK);
    SAME(dual_potential, (m, r, &o.x), (m, R, 2, &o.x));
    SAME(divergence, (m, p, q, &o.x), (m, P, Q, 2, &o.x));
    SAME(metric, (m, p, q, o.u), (m, P, Q, 2, U, WORK));
    SAME(hessian, (m, p, o.matrix), (m, P, 2, o.matrix[0].data(), WORK));

    SAME(geodesic_point, (m, c, p, q, t, o.u), (m, c, P, Q, 2, t, U, WORK));
    SAME(geodesic_tangent, (m, c, p, q, t, o.u), (m, c, P, Q, 2, t, U, WORK));
    SAME(geodesic_range, (m, c, p, q, o.u), (m, c, P, Q, 2, U, WORK));
    SAME(tangent_inner_product, (m, p, q, r, &o.x), (m, P, Q, R, 2, &o.x, WORK));
    SAME(tangent_angle, (m, p, q, r, &o.x), (m, P, Q, R, 2, &o.x, WORK));
    SAME(tangent_transport, (m, c, p, q, r, o.u), (m, c, P, Q, R, 2, U, WORK));
    SAME(right_angle_flat, (m, p, q, o.u, &o.x), (m, P, Q, 2, U, &o.x));
    SAME(dual_right_angle_flat, (m, p, q, o.u, &o.x), (m, P, Q, 2, U, &o.x, WORK));
    SAME(bisector, (m, c, p, q, o.u, &o.x), (m, c, P, Q, 2, U, &o.x, WORK));
    SAME(flat_contains, (p, 0.59375, r, &o.flag), (P, T(0.59375), R, 2, &o.flag));

    SAME(triangle_angles, (m, p, q, r, 5, o.three), (m, P, Q, R, 2, 5, o.three.data()));
    SAME(triangle_angle_excess, (m, p, q, r, 5, &o.x), (m, P, Q, R, 2, 5, &o.x));
    SAME(two_right_angles, (m, p, q, o.u), (m, P, Q, 2, U));
    SAME(three_right_angles, (m, p, q, o.u, o.v), (m, P, Q, 2, U, o.v.data()));
    const Manifold spectra = BREGMAN_MANIFOLD_ITAKURA_SAITO;
    SAME(both_pythagoras, (spectra, p, r, o.u), (spectra, P, R, 2, U));

#define FLATS m, c, P, normals[0].data(), offsets.data(), 1, 2
    SAME(project, (m, c, p, normals, offsets, o.u), (FLATS, U, WORK));
    SAME(intersection_point, (m, c, p, normals, offsets, o.u, &o.index),
         (FLATS, U, &o.index, WORK));
    SAME(intersection_line, (m, c, p, normals, offsets, o.u, o.v, o.w),
         (FLATS, U, o.v.data(), o.w.data(), WORK));
    SAME(maximum_entropy, (features, moments, o.three),
         (counts.data(), moments.data(), 1, 2, o.three.data(), WORK));

    SAME(ball_contains, (m, c, p, 2, q, &o.flag), (m, c, P, T(2), Q, 2, &o.flag));
    SAME(ball_boundary, (m, c, p, t, q, o.u), (m, c, P, t, Q, 2, U, WORK));
    SAME(centroid, (m, c, points, r, o.u), (m, c, points[0].data(), R, 2, 2, U, WORK));
    SAME(skew_jensen, (m, c, p, q, t, &o.x), (m, c, P, Q, 2, t, &o.x, WORK));
    SAME(chernoff_information, (m, c, p, q, &o.x), (m, c, P, Q, 2, &o.x, WORK));
    SAME(chernoff_point, (m, c, p, q, o.u, &o.x), (m, c, P, Q, 2, U, &o.x, WORK));
    SAME(bhattacharyya, (m, p, q, &o.x), (m, P, Q, 2, &o.x, WORK));
    SAME(fisher_rao, (m, p, q, &o.x), (m, P, Q, 2, &o.x, WORK));
}

int main() {
    scores<float>(), scores<double>();
    integers();
    scoring<float>(), scoring<double>();
    geometry<float>(), geometry<double>();
    std::printf("arrays: %d passed, %d failed\n", passes, failures);
    return failures != 0;
}
