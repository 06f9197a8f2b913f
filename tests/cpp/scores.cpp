#include "check.hpp"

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

int main() {
    scores<float>(), scores<double>();
    return report();
}
