// Part of bregman.hpp: the three small families.
//
// Each is a namespace, with both forms of its functions:
//
//     bregman::trinoulli::divergence(p, q, &out)
//
// And a function that takes a manifold calls them by itself for a std::array of their size. Where the
// manifold is a constant, an optimised program then links nothing else.

// For each function: its name, the parameters of its second form, their names, and the arguments of its
// first.
#define BREGMAN_ON_A_POINT(X, N, name) X(N, name, (In<T, N> x, T *out), (x, out), (x.data(), out))
#define BREGMAN_ON_POINTS(X, N, name) \
    X(N, name, (In<T, N> x, In<T, N> y, T *out), (x, y, out), (x.data(), y.data(), out))
#define BREGMAN_CONVERSION(X, N, name, FROM, TO) \
    X(N, name, (In<T, FROM> x, Out<T, TO> y), (x, y), (x.data(), y.data()))
#define BREGMAN_HESSIAN(X, N, name) \
    X(N, name, (In<T, N> x, Rows<T, N, N> &matrix), (x, matrix), (x.data(), detail::flat(matrix)))
#define BREGMAN_ALONG(X, N, name)                                                          \
    X(N, name, (Connection c, In<T, N> p, In<T, N> q, Out<T, N> r, T *s), (c, p, q, r, s), \
        (c, p.data(), q.data(), r.data(), s))
#define BREGMAN_GEODESIC(X, N, name)                                                            \
    X(N, name, (Connection c, In<T, N> p, In<T, N> q, Real<T> t, Out<T, N> r), (c, p, q, t, r), \
        (c, p.data(), q.data(), t, r.data()))
#define BREGMAN_APEX(X, N, name) \
    X(N, name, (In<T, N> p, In<T, N> q, Out<T, N> r), (p, q, r), (p.data(), q.data(), r.data()))

#define BREGMAN_FAMILY(X, N)                                                                       \
    BREGMAN_ON_A_POINT(X, N, potential) BREGMAN_ON_A_POINT(X, N, dual_potential)                   \
    BREGMAN_ON_POINTS(X, N, divergence) BREGMAN_ON_POINTS(X, N, dual_divergence)                   \
    BREGMAN_CONVERSION(X, N, theta_to_eta, N, N) BREGMAN_CONVERSION(X, N, eta_to_theta, N, N)      \
    BREGMAN_HESSIAN(X, N, hessian) BREGMAN_HESSIAN(X, N, dual_hessian)                             \
    BREGMAN_ALONG(X, N, right_angle_flat_along) BREGMAN_ALONG(X, N, bisector)                      \
    BREGMAN_ALONG(X, N, chernoff_point)                                                            \
    BREGMAN_GEODESIC(X, N, geodesic_point) BREGMAN_GEODESIC(X, N, geodesic_tangent)                \
    X(N, right_angle_flat, (In<T, N> p, In<T, N> q, Out<T, N> normal, T *offset),                  \
        (p, q, normal, offset), (p.data(), q.data(), normal.data(), offset))                       \
    X(N, geodesic_range, (Connection c, In<T, N> p, In<T, N> q, Out<T, 2> range),                  \
        (c, p, q, range), (c, p.data(), q.data(), range.data()))                                   \
    X(N, chernoff_information, (Connection c, In<T, N> p, In<T, N> q, T *out), (c, p, q, out),     \
        (c, p.data(), q.data(), out))

#define BREGMAN_CLASSES(X, N)                                      \
    BREGMAN_CONVERSION(X, N, probabilities_to_theta, N + 1, N)     \
    BREGMAN_CONVERSION(X, N, probabilities_to_eta, N + 1, N)       \
    BREGMAN_CONVERSION(X, N, theta_to_probabilities, N, N + 1)     \
    BREGMAN_CONVERSION(X, N, theta_to_log_probabilities, N, N + 1) \
    BREGMAN_CONVERSION(X, N, eta_to_probabilities, N, N + 1)

#define BREGMAN_TRIANGLES(X, N)                                                                    \
    BREGMAN_APEX(X, N, two_right_angles) BREGMAN_APEX(X, N, both_pythagoras)                       \
    X(N, two_right_angles_along, (Connection c, In<T, N> p, In<T, N> q, Out<T, N> r),              \
        (c, p, q, r), (c, p.data(), q.data(), r.data()))                                           \
    X(N, triangle_angles, (In<T, N> p, In<T, N> q, In<T, N> r, uint32_t dual, Out<T, 3> angles),   \
        (p, q, r, dual, angles), (p.data(), q.data(), r.data(), dual, angles.data()))              \
    X(N, triangle_angle_excess, (In<T, N> p, In<T, N> q, In<T, N> r, uint32_t dual, T *out),       \
        (p, q, r, dual, out), (p.data(), q.data(), r.data(), dual, out))

#define BREGMAN_THREE_RIGHT_ANGLES(X, N)                                                 \
    X(N, three_right_angles, (In<T, N> p, In<T, N> q, Out<T, N> q_moved, Out<T, N> r), \
        (p, q, q_moved, r), (p.data(), q.data(), q_moved.data(), r.data()))

#define BREGMAN_LIST(...) __VA_ARGS__
#define BREGMAN_FLATS(N) \
    Connection c, In<T, N> p, const Rows<T, M, N> &normals, In<T, M> offsets, Out<T, N> r

// ---- The families ----

#define BREGMAN_MEMBER_OF(family, name, suffix)                                                    \
    template <class... Arguments>                                                                  \
    auto name(Arguments... arguments)->decltype(bregman_##family##_##name##_##suffix(arguments...)) { \
        return bregman_##family##_##name##_##suffix(arguments...);                                 \
    }
#define BREGMAN_POINTERS(family, name) \
    BREGMAN_MEMBER_OF(family, name, f32) BREGMAN_MEMBER_OF(family, name, f64)
#define BREGMAN_MEMBER(N, name, parameters, names, arguments) \
    BREGMAN_THIS(name) template <class T> Status name parameters { return name arguments; }
#define BREGMAN_PROJECT(N)                                                       \
    BREGMAN_THIS(project)                                                        \
    template <class T, size_t M> Status project(BREGMAN_FLATS(N)) {              \
        return project(c, p.data(), detail::flat(normals), offsets.data(),       \
                       detail::length<M, BREGMAN_MAX_CONSTRAINTS>(), r.data());  \
    }

namespace trinoulli {
#define BREGMAN_THIS(name) BREGMAN_POINTERS(trinoulli, name)
BREGMAN_FAMILY(BREGMAN_MEMBER, 2)
BREGMAN_PROJECT(2)
BREGMAN_CLASSES(BREGMAN_MEMBER, 2)
BREGMAN_TRIANGLES(BREGMAN_MEMBER, 2)
BREGMAN_THREE_RIGHT_ANGLES(BREGMAN_MEMBER, 2)
#undef BREGMAN_THIS
} // namespace trinoulli

namespace bernoulli {
#define BREGMAN_THIS(name) BREGMAN_POINTERS(bernoulli, name)
BREGMAN_FAMILY(BREGMAN_MEMBER, 1)
BREGMAN_PROJECT(1)
BREGMAN_CLASSES(BREGMAN_MEMBER, 1)
#undef BREGMAN_THIS
} // namespace bernoulli

namespace itakura_saito2 {
#define BREGMAN_THIS(name) BREGMAN_POINTERS(itakura_saito2, name)
BREGMAN_FAMILY(BREGMAN_MEMBER, 2)
BREGMAN_PROJECT(2)
BREGMAN_TRIANGLES(BREGMAN_MEMBER, 2)
#undef BREGMAN_THIS
} // namespace itakura_saito2

// ---- Picking a family by the size of the arrays ----

#ifdef __GNUC__
#define BREGMAN_INLINE __attribute__((always_inline)) inline
#else
#define BREGMAN_INLINE inline
#endif

#define BREGMAN_TRY(MANIFOLD, call) if (m == BREGMAN_MANIFOLD_##MANIFOLD) return call;
#define BREGMAN_TRY_1(call) BREGMAN_TRY(MULTINOULLI, bernoulli::call)
#define BREGMAN_TRY_2(call) \
    BREGMAN_TRY(MULTINOULLI, trinoulli::call) BREGMAN_TRY(ITAKURA_SAITO, itakura_saito2::call)
#define BREGMAN_PICKING(N, name, parameters, names, tries)                       \
    template <class T> BREGMAN_INLINE Status name(Manifold m, BREGMAN_LIST parameters) { \
        tries return name<T, N>(m, BREGMAN_LIST names);                          \
    }
#define BREGMAN_PICK(N, name, parameters, names, arguments) \
    BREGMAN_PICKING(N, name, parameters, names, BREGMAN_TRY_##N(name names))
#define BREGMAN_PICK_TRINOULLI(N, name, parameters, names, arguments) \
    BREGMAN_PICKING(N, name, parameters, names, BREGMAN_TRY(MULTINOULLI, trinoulli::name names))
#define BREGMAN_PICK_PROJECT(N)                                                        \
    template <class T, size_t M> BREGMAN_INLINE Status project(Manifold m, BREGMAN_FLATS(N)) { \
        BREGMAN_TRY_##N(project(c, p, normals, offsets, r))                            \
        return project<T, M, N>(m, c, p, normals, offsets, r);                         \
    }
#define BREGMAN_OF_1 bernoulli
#define BREGMAN_OF_2 trinoulli
#define BREGMAN_PICK_CLASSES(N, name, parameters, names, arguments) \
    template <class T> Status name parameters { return BREGMAN_OF_##N::name names; }

BREGMAN_FAMILY(BREGMAN_PICK, 1)
BREGMAN_FAMILY(BREGMAN_PICK, 2)
BREGMAN_PICK_PROJECT(1)
BREGMAN_PICK_PROJECT(2)
BREGMAN_CLASSES(BREGMAN_PICK_CLASSES, 1)
BREGMAN_CLASSES(BREGMAN_PICK_CLASSES, 2)
BREGMAN_TRIANGLES(BREGMAN_PICK, 2)
BREGMAN_THREE_RIGHT_ANGLES(BREGMAN_PICK_TRINOULLI, 2)

#undef BREGMAN_ON_A_POINT
#undef BREGMAN_ON_POINTS
#undef BREGMAN_CONVERSION
#undef BREGMAN_HESSIAN
#undef BREGMAN_ALONG
#undef BREGMAN_GEODESIC
#undef BREGMAN_APEX
#undef BREGMAN_FAMILY
#undef BREGMAN_CLASSES
#undef BREGMAN_TRIANGLES
#undef BREGMAN_THREE_RIGHT_ANGLES
#undef BREGMAN_LIST
#undef BREGMAN_FLATS
#undef BREGMAN_MEMBER_OF
#undef BREGMAN_POINTERS
#undef BREGMAN_MEMBER
#undef BREGMAN_PROJECT
#undef BREGMAN_INLINE
#undef BREGMAN_TRY
#undef BREGMAN_TRY_1
#undef BREGMAN_TRY_2
#undef BREGMAN_PICKING
#undef BREGMAN_PICK
#undef BREGMAN_PICK_TRINOULLI
#undef BREGMAN_PICK_PROJECT
#undef BREGMAN_OF_1
#undef BREGMAN_OF_2
#undef BREGMAN_PICK_CLASSES
