#include "check.hpp"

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
    SAME(jeffreys, (p, q, &o.fixed), (P, Q, 2, &o.fixed));
    SAME(smoothed_jeffreys, (p, q, one, &o.fixed), (P, Q, 2, one, &o.fixed));
    SAME(g_test_degrees, (p, q, &o.index), (P, Q, 2, &o.index));
    SAME(nearest, (rows, p, &o.index, &o.fixed), (ROWS, 2, 2, P, &o.index, &o.fixed));
    SAME(block_nearest, (rows, y, p, 1, 3, 0, &o.index, &o.fixed),
         (ROWS, y.data(), 2, 2, P, 1, 3, 0, &o.index, &o.fixed));
}

static void drift() {
    const Vector<uint32_t, 2> a{{700, 300}}, b{{620, 380}};
    uint64_t statistic[2] = {}, p_value[2] = {}, threshold = 0;
    OK(g_test(a, b, &statistic[0], &p_value[0]));
    OK(g_test(a.data(), b.data(), 2, &statistic[1], &p_value[1]));
    CHECK(statistic[0] == statistic[1] && p_value[0] == p_value[1]);
    OK(g_test_threshold(1, BREGMAN_FIXED_ONE / 100, &threshold));
    CHECK(statistic[0] > threshold && p_value[0] < BREGMAN_FIXED_ONE / 100);
}

int main() {
    integers();
    drift();
    return report();
}
