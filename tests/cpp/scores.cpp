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

// The same numbers in half precision give the same scores.
static void halves() {
    const Vector<bregman_f16, 2> a{{0x3c00, 0x4200}}, b{{0x4500, 0x4000}};
    const Vector<float, 2> p{{1, 3}}, q{{5, 2}};
    float half = 0, single = 0;
#define AGREE(name, halves, singles) \
    OK(f16::name halves), OK(name singles), CHECK(half > single - 1e-5f && half < single + 1e-5f)
    AGREE(kl, (a, b, &half), (p, q, &single));
    AGREE(kl, (a.data(), b.data(), 2, &half), (p, q, &single));
    AGREE(kl_logits, (a, b, &half), (p, q, &single));
    AGREE(jensen_shannon, (a, b, &half), (p, q, &single));
    AGREE(entropy, (a, &half), (p, &single));
    AGREE(logsumexp, (a, &half), (p, &single));
}

int main() {
    halves();
    scores<float>(), scores<double>();
    return report();
}
