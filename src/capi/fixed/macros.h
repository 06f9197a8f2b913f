/*
 * These three families take no manifold, dimension or workspace, and are the quickest and smallest
 * functions here. Any output may overlap any input. Points are in theta unless they are named eta.
 *
 * The trinoulli's theta holds the log-odds of two classes against the third, and its eta their
 * probabilities: F = ln(1 + exp(theta[0]) + exp(theta[1])). Probabilities are NOT theta. Bernoulli is
 * the same with one class against a second. Itakura-Saito's theta holds two positive powers:
 * F = -ln(theta[0]) - ln(theta[1]), and eta = -1/theta.
 *
 * Rust's export_to_c! macro makes such a family of any generator, and these declare it. For example:
 * BREGMAN_DECLARE_FAMILY(month, 11, float, f32);
 */
#define BREGMAN_DECLARE_FAMILY(name, D, T, f)                                                      \
    bregman_status name##_potential_##f(const T[D], T *),                                          \
        name##_dual_potential_##f(const T[D], T *),                                                \
        name##_divergence_##f(const T[D], const T[D], T *),                                        \
        name##_dual_divergence_##f(const T[D], const T[D], T *),                                   \
        name##_theta_to_eta_##f(const T[D], T[D]),                                                 \
        name##_eta_to_theta_##f(const T[D], T[D]),                                                 \
        name##_hessian_##f(const T[D], T *),                                                       \
        name##_dual_hessian_##f(const T[D], T *),                                                  \
        name##_right_angle_flat_##f(const T[D], const T[D], T[D], T *),                            \
        name##_right_angle_flat_along_##f(bregman_connection, const T[D], const T[D], T[D], T *),  \
        name##_bisector_##f(bregman_connection, const T[D], const T[D], T[D], T *),                \
        name##_geodesic_point_##f(bregman_connection, const T[D], const T[D], T, T[D]),            \
        name##_geodesic_tangent_##f(bregman_connection, const T[D], const T[D], T, T[D]),          \
        name##_geodesic_range_##f(bregman_connection, const T[D], const T[D], T[2]),               \
        name##_project_##f(bregman_connection, const T[D], const T *, const T *, size_t, T[D]),    \
        name##_chernoff_point_##f(bregman_connection, const T[D], const T[D], T[D], T *),          \
        name##_chernoff_information_##f(bregman_connection, const T[D], const T[D], T *)
#define BREGMAN_DECLARE_CLASSES(name, D, N, T, f)                                                  \
    bregman_status name##_probabilities_to_theta_##f(const T[N], T[D]),                            \
        name##_probabilities_to_eta_##f(const T[N], T[D]),                                         \
        name##_theta_to_probabilities_##f(const T[D], T[N]),                                       \
        name##_theta_to_log_probabilities_##f(const T[D], T[N]),                                   \
        name##_eta_to_probabilities_##f(const T[D], T[N])
#define BREGMAN_DECLARE_TRIANGLES(name, D, T, f)                                                   \
    bregman_status name##_both_pythagoras_##f(const T[D], const T[D], T[D]),                       \
        name##_triangle_angles_##f(const T[D], const T[D], const T[D], uint32_t, T[3]),            \
        name##_triangle_angle_excess_##f(const T[D], const T[D], const T[D], uint32_t, T *),       \
        name##_two_right_angles_##f(const T[D], const T[D], T[D]),                                 \
        name##_two_right_angles_along_##f(bregman_connection, const T[D], const T[D], T[D])
#define BREGMAN_DECLARE_THREE_RIGHT_ANGLES(name, D, T, f)                                          \
    bregman_status name##_three_right_angles_##f(const T[D], const T[D], T[D], T[D])
