#include "check.hpp"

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
    geometry<float>(), geometry<double>();
    return report();
}
