#include "check.hpp"

// As SAME, on the arrays' general form: at this size a plain call picks a fixed family.
#define GENERAL(name, arrays, pointers) SAME(, (name<T, 2>)arrays, name pointers)

template <class T> static void geometry() {
    const Manifold m = BREGMAN_MANIFOLD_MULTINOULLI;
    const Connection c = BREGMAN_CONNECTION_DUAL;
    const Vector<T, 2> p{{2, 0.75}}, q{{-1.75, -0.75}}, r{{0.25, 0.125}};
    const Vector<T, 3> counts{{1, 2, 5}};
    const Rows<T, 2, 2> points{{p, q}};
    const Rows<T, 1, 2> normals{{{{1, -1}}}};
    const Vector<T, 1> offsets{{0.125}};
    const T *P = p.data(), *Q = q.data(), *R = r.data(), t = 0.25;
    T work[BREGMAN_WORKSPACE_LENGTH(2, 1)];
#define WORK work, sizeof work / sizeof *work
#define U o.u.data()

    GENERAL(theta_to_eta, (m, p, o.u), (m, P, 2, U));
    GENERAL(eta_to_theta, (m, r, o.u), (m, R, 2, U));
    GENERAL(probabilities_to_theta, (counts, o.u), (counts.data(), 2, U));
    GENERAL(theta_to_probabilities, (p, o.three), (P, 2, o.three.data()));
    CHECK(check_theta(m, p) == BREGMAN_OK && check_eta(m, p) != BREGMAN_OK);
    GENERAL(dual_potential, (m, r, &o.x), (m, R, 2, &o.x));
    GENERAL(divergence, (m, p, q, &o.x), (m, P, Q, 2, &o.x));
    GENERAL(metric, (m, p, q, o.u), (m, P, Q, 2, U, WORK));
    GENERAL(hessian, (m, p, o.matrix), (m, P, 2, o.matrix[0].data(), WORK));

    GENERAL(geodesic_point, (m, c, p, q, t, o.u), (m, c, P, Q, 2, t, U, WORK));
    GENERAL(geodesic_tangent, (m, c, p, q, t, o.u), (m, c, P, Q, 2, t, U, WORK));
    GENERAL(geodesic_range, (m, c, p, q, o.u), (m, c, P, Q, 2, U, WORK));
    GENERAL(tangent_inner_product, (m, p, q, r, &o.x), (m, P, Q, R, 2, &o.x, WORK));
    GENERAL(tangent_angle, (m, p, q, r, &o.x), (m, P, Q, R, 2, &o.x, WORK));
    GENERAL(tangent_transport, (m, c, p, q, r, o.u), (m, c, P, Q, R, 2, U, WORK));
    GENERAL(right_angle_flat, (m, p, q, o.u, &o.x), (m, P, Q, 2, U, &o.x));
    GENERAL(dual_right_angle_flat, (m, p, q, o.u, &o.x), (m, P, Q, 2, U, &o.x, WORK));
    GENERAL(right_angle_flat_along, (m, c, p, q, o.u, &o.x), (m, c, P, Q, 2, U, &o.x, WORK));
    GENERAL(bisector, (m, c, p, q, o.u, &o.x), (m, c, P, Q, 2, U, &o.x, WORK));
    SAME(flat_contains, (p, 0.59375, r, &o.flag), (P, T(0.59375), R, 2, &o.flag));

    GENERAL(triangle_angles, (m, p, q, r, 5, o.three), (m, P, Q, R, 2, 5, o.three.data()));
    GENERAL(triangle_angle_excess, (m, p, q, r, 5, &o.x), (m, P, Q, R, 2, 5, &o.x));
    GENERAL(two_right_angles, (m, p, q, o.u), (m, P, Q, 2, U));
    GENERAL(two_right_angles_along, (m, BREGMAN_CONNECTION_PRIMAL, p, q, o.u),
         (m, BREGMAN_CONNECTION_PRIMAL, P, Q, 2, U));
    GENERAL(three_right_angles, (m, p, q, o.u, o.v), (m, P, Q, 2, U, o.v.data()));
    const Manifold spectra = BREGMAN_MANIFOLD_ITAKURA_SAITO;
    GENERAL(both_pythagoras, (spectra, p, r, o.u), (spectra, P, R, 2, U));

#define FLATS m, c, P, normals[0].data(), offsets.data(), 1, 2
    SAME(, (project<T, 1, 2>)(m, c, p, normals, offsets, o.u), project(FLATS, U, WORK));
    SAME(intersection_point, (m, c, p, normals, offsets, o.u, &o.index),
         (FLATS, U, &o.index, WORK));
    SAME(intersection_line, (m, c, p, normals, offsets, o.u, o.v, o.w),
         (FLATS, U, o.v.data(), o.w.data(), WORK));

    GENERAL(ball_contains, (m, c, p, 2, q, &o.flag), (m, c, P, T(2), Q, 2, &o.flag));
    GENERAL(ball_boundary, (m, c, p, t, q, o.u), (m, c, P, t, Q, 2, U, WORK));
    SAME(centroid, (m, c, points, r, o.u), (m, c, points[0].data(), R, 2, 2, U, WORK));
    GENERAL(skew_jensen, (m, c, p, q, t, &o.x), (m, c, P, Q, 2, t, &o.x, WORK));
    GENERAL(chernoff_information, (m, c, p, q, &o.x), (m, c, P, Q, 2, &o.x, WORK));
    GENERAL(chernoff_point, (m, c, p, q, o.u, &o.x), (m, c, P, Q, 2, U, &o.x, WORK));
    GENERAL(bhattacharyya, (m, p, q, &o.x), (m, P, Q, 2, &o.x, WORK));
    GENERAL(fisher_rao, (m, p, q, &o.x), (m, P, Q, 2, &o.x, WORK));
}

template <class T> static void own_manifolds() {
    const Rows<T, 2, 2> q{{{{4, 0}}, {{0, 1}}}};
    const Vector<T, 2> a{{1, 2}}, b{{0, 0}};
    Rows<T, 2, 2> factor;
    Generator quadratic, own;
    T x = 0;
    CHECK(mahalanobis_init(&quadratic, q, factor) == BREGMAN_OK);
    CHECK(divergence(&quadratic, a.data(), b.data(), 2, &x) == BREGMAN_OK && x == 4);

    // The generator that is its own conjugate, in one dimension.
    Callbacks<T> callbacks{};
    callbacks.on_theta.contains = [](void *, const T *, size_t) -> int32_t { return 1; };
    callbacks.on_theta.value = [](void *, const T *x, size_t) { return *x * *x / 2; };
    callbacks.on_theta.gradient = [](void *, const T *x, size_t, T *out) { *out = *x; };
    callbacks.on_theta.metric = [](void *, const T *, const T *v, size_t, T *out) { *out = *v; };
    callbacks.on_eta = callbacks.on_theta;
    CHECK(generator_init(&own, &callbacks, 1) == BREGMAN_OK);
    CHECK(divergence(&own, a.data(), b.data(), 1, &x) == BREGMAN_OK && x == T(0.5));
}

int main() {
    geometry<float>(), geometry<double>();
    own_manifolds<float>(), own_manifolds<double>();
    return report();
}
