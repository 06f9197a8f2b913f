#include "check.hpp"

// With a manifold and arrays of a family's size, a function gives what that family's gives. So does the
// family's own second form.
#define PICKS(family, name, arrays, pointers)                  \
    do {                                                       \
        const auto picked = [&](Outputs<T> &o) { return name(m, LIST arrays); }; \
        const auto member = [&](Outputs<T> &o) { return family::name arrays; };  \
        const auto plain = [&](Outputs<T> &o) { return family::name pointers; }; \
        CHECK(agree<T>(picked, plain) && agree<T>(member, plain)); \
    } while (0)
#define LIST(...) __VA_ARGS__
#define U o.u.data()

template <class T, class A, class B> static bool agree(A first, B second) {
    Outputs<T> a, b;
    std::memset(&a, 0, sizeof a);
    std::memset(&b, 0, sizeof b);
    return first(a) == BREGMAN_OK && second(b) == BREGMAN_OK && std::memcmp(&a, &b, sizeof a) == 0;
}

#define PLANE(family)                                                                              \
    const T *P = p.data(), *Q = q.data(), *R = r.data(), t = 0.25;                                 \
    const Connection c = BREGMAN_CONNECTION_DUAL, primal = BREGMAN_CONNECTION_PRIMAL;              \
    const Rows<T, 1, 2> normals{{{{1, -1}}}};                                                      \
    const Vector<T, 1> offsets{{0.125}};                                                           \
    PICKS(family, potential, (p, &o.x), (P, &o.x));                                                \
    PICKS(family, dual_potential, (a, &o.x), (a.data(), &o.x));                                    \
    PICKS(family, divergence, (p, q, &o.x), (P, Q, &o.x));                                         \
    PICKS(family, dual_divergence, (a, b, &o.x), (a.data(), b.data(), &o.x));                      \
    PICKS(family, theta_to_eta, (p, o.u), (P, U));                                                 \
    PICKS(family, eta_to_theta, (a, o.u), (a.data(), U));                                          \
    PICKS(family, hessian, (p, o.matrix), (P, o.matrix[0].data()));                                \
    PICKS(family, dual_hessian, (a, o.matrix), (a.data(), o.matrix[0].data()));                    \
    PICKS(family, right_angle_flat, (p, q, o.u, &o.x), (P, Q, U, &o.x));                           \
    PICKS(family, right_angle_flat_along, (c, p, q, o.u, &o.x), (c, P, Q, U, &o.x));               \
    PICKS(family, bisector, (c, p, q, o.u, &o.x), (c, P, Q, U, &o.x));                             \
    PICKS(family, geodesic_point, (c, p, q, 0.25, o.u), (c, P, Q, t, U));                          \
    PICKS(family, geodesic_tangent, (c, p, q, 0.25, o.u), (c, P, Q, t, U));                        \
    PICKS(family, geodesic_range, (c, p, q, o.u), (c, P, Q, U));                                   \
    PICKS(family, project, (c, p, normals, offsets, o.u),                                          \
          (c, P, normals[0].data(), offsets.data(), 1, U));                                        \
    PICKS(family, chernoff_point, (c, p, q, o.u, &o.x), (c, P, Q, U, &o.x));                       \
    PICKS(family, chernoff_information, (c, p, q, &o.x), (c, P, Q, &o.x));                         \
    PICKS(family, triangle_angles, (p, q, r, 5, o.three), (P, Q, R, 5, o.three.data()));           \
    PICKS(family, triangle_angle_excess, (p, q, r, 5, &o.x), (P, Q, R, 5, &o.x));                  \
    PICKS(family, two_right_angles, (p, q, o.u), (P, Q, U));                                       \
    PICKS(family, two_right_angles_along, (primal, p, q, o.u), (primal, P, Q, U))

template <class T> static void three_classes() {
    const Manifold m = BREGMAN_MANIFOLD_MULTINOULLI;
    const Vector<T, 2> p{{2, 0.75}}, q{{-1.75, -0.75}}, r{{1, 3}}, a{{0.25, 0.125}}, b{{0.5, 0.25}};
    const Vector<T, 3> counts{{1, 2, 5}};
    PLANE(trinoulli);
    PICKS(trinoulli, three_right_angles, (p, q, o.u, o.v), (P, Q, U, o.v.data()));
#define CONVERTS(name, from, to) \
    CHECK(agree<T>([&](Outputs<T> &o) { return name(from, o.to); }, \
                   [&](Outputs<T> &o) { return trinoulli::name(from.data(), o.to.data()); }))
    CONVERTS(probabilities_to_theta, counts, u);
    CONVERTS(probabilities_to_eta, counts, u);
    CONVERTS(theta_to_probabilities, p, three);
    CONVERTS(theta_to_log_probabilities, p, three);
    CONVERTS(eta_to_probabilities, a, three);
}

template <class T> static void two_bins() {
    const Manifold m = BREGMAN_MANIFOLD_ITAKURA_SAITO;
    const Vector<T, 2> p{{2, 0.75}}, q{{0.5, 1.25}}, r{{0.25, 0.125}}, a{{-1, -2}}, b{{-3, -0.5}};
    PLANE(itakura_saito2);
    PICKS(itakura_saito2, both_pythagoras, (p, r, o.u), (P, R, U));
}

template <class T> static void two_classes() {
    const Vector<T, 1> p{{2}}, q{{-1}};
    T picked = 0, plain = 1;
    OK(divergence(BREGMAN_MANIFOLD_MULTINOULLI, p, q, &picked));
    OK(bernoulli::divergence(p.data(), q.data(), &plain));
    CHECK(picked == plain);
    Vector<T, 1> theta{{0}};
    OK(probabilities_to_theta(Vector<T, 2>{{3, 3}}, theta));
    CHECK(theta[0] == 0);
    // Any other manifold of that size takes the general function.
    OK(divergence(BREGMAN_MANIFOLD_EXTENDED_KL, p, p, &picked));
    CHECK(picked == 0 && divergence(BREGMAN_MANIFOLD_EXTENDED_KL, p, q, &picked) != BREGMAN_OK);
}

int main() {
    three_classes<float>(), three_classes<double>();
    two_bins<float>(), two_bins<double>();
    two_classes<float>(), two_classes<double>();
    return report();
}
