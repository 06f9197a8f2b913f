// Part of bregman.hpp: generators and geometry at any dimension.

using Manifold = bregman_manifold;
using Connection = bregman_connection;

#define BREGMAN_WORKSPACE BREGMAN_SCRATCH(BREGMAN_WORKSPACE_LENGTH(N, 0))

/// The address of one of these is a Manifold, once an `_init` function has filled it.
using Generator = bregman_generator;
template <class T>
using Callbacks = detail::Either<T, bregman_callbacks_f32, bregman_callbacks_f64>;

BREGMAN_REALS(generator_init)
BREGMAN_BOTH(mahalanobis_init, (Generator *generator, const Rows<T, N, N> &q, Rows<T, N, N> &factor),
    generator, detail::flat(q), BREGMAN_N, detail::flat(factor), BREGMAN_SCRATCH(N * N))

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
BREGMAN_BOTH(right_angle_flat_along,
    (Manifold m, Connection c, In<T, N> p, In<T, N> q, Out<T, N> normal, T *offset),
    m, c, p.data(), q.data(), BREGMAN_N, normal.data(), offset, BREGMAN_WORKSPACE)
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
BREGMAN_BOTH(two_right_angles_along, (Manifold m, Connection c, In<T, N> p, In<T, N> q, Out<T, N> r),
    m, c, p.data(), q.data(), BREGMAN_TRIANGLE_N, r.data())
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

#undef BREGMAN_WORKSPACE
#undef BREGMAN_FROM_PROBABILITIES
#undef BREGMAN_TO_PROBABILITIES
#undef BREGMAN_DUALS
#undef BREGMAN_TRIANGLE_N
#undef BREGMAN_FLATS_M
#undef BREGMAN_FLATS
#undef BREGMAN_ON_FLATS
