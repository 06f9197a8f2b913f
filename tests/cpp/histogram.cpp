#include "check.hpp"

template <class T> static void distances() {
    const Vector<T, 3> p{{6, 3, 0}}, q{{2, 5, 1}};
    const T *P = p.data(), *Q = q.data();
    SAME(histogram_bhattacharyya, (p, q, &o.x), (P, Q, 3, &o.x));
    SAME(histogram_hellinger, (p, q, &o.x), (P, Q, 3, &o.x));
    SAME(histogram_chernoff, (p, q, &o.x), (P, Q, 3, &o.x));
    SAME(histogram_fisher_rao, (p, q, &o.x), (P, Q, 3, &o.x));
    SAME(g_test, (p, q, &o.x, &o.u[0]), (P, Q, 3, &o.x, &o.u[0]));
    SAME(g_test_degrees, (p, q, &o.index), (P, Q, 3, &o.index));

    // With 2 degrees of freedom the threshold is -2 ln rate.
    T x = 0;
    OK(g_test_threshold(2, 0.01, &x));
    CHECK(x > 9.2103 && x < 9.2104);
}

template <class T> static void fits() {
    const Vector<T, 3> prior{{1, 2, 1}};
    const Rows<T, 2, 3> features{{{{0, 1, 2}}, {{1, 1, 1}}}};
    const Vector<T, 2> lower{{1.5, 1}}, upper{{2, 1}};
    const T *P = prior.data(), *F = features[0].data(), *L = lower.data(), *U = upper.data();
    T work[BREGMAN_RAKE_WORKSPACE_LENGTH(4, 4)];
#define WORK work, sizeof work / sizeof *work
    SAME(closest_weights, (prior, features, lower, o.three), (P, F, L, 2, 3, o.three.data(), WORK));
    SAME(closest_weights_within, (prior, features, lower, upper, o.three, o.u),
         (P, F, L, U, 2, 3, o.three.data(), o.u.data(), WORK));
    SAME(maximum_entropy, (features, lower, o.three), (F, L, 2, 2, o.three.data(), WORK));

    const Rows<T, 2, 2> seed{{{{4, 2}}, {{3, 5}}}};
    const Vector<T, 2> rows{{30, 70}}, columns{{45, 55}};
    SAME(rake, (seed, rows, columns, o.matrix),
         (seed[0].data(), rows.data(), columns.data(), 2, 2, o.matrix[0].data(), WORK));
    const size_t shape[] = {2, 2};
    const uint32_t by_row = 1;
    T table[4];
    OK(rake_margins(seed[0].data(), &shape[0], 2, &by_row, 1, rows.data(), &table[0], WORK));
    CHECK(table[0] == 20 && table[1] == 10);
}

template <class T> static void gaussians() {
    const Vector<T, 1> mean{{3}}, variance{{2}};
    Vector<T, 1> m, v;
    Vector<T, 2> theta;
    OK(normal_to_theta(mean, variance, theta));
    CHECK(theta[0] == 1.5 && theta[1] == -0.25);
    OK(theta_to_normal(theta, m, v));
    CHECK(m == mean && v == variance);
}

int main() {
    distances<float>(), distances<double>();
    fits<float>(), fits<double>();
    gaussians<float>(), gaussians<double>();
    return report();
}
