#include "check.hpp"

// An integer monitor takes the exponent 0 unless it is given another.
template <class T> static void monitor() {
    const Vector<T, 2> slow{{100, 300}}, fast{{4000, 2000}}, faulty{{100, 3}};
    Monitor<T, 2> monitor;
    Monitor<T, 2, 2> small;
    typename Monitor<T, 2>::Model model;
    Reading<T> reading;
    Progress progress;
    Vector<typename Monitor<T, 2>::Bin, 1> top;
    size_t length;
    OK(monitor.init(0));
    OK(monitor.set_sensitivity(150));
    OK(monitor.set_gain(BREGMAN_GAIN_WATCHED));
    for (int frame = 0; frame < 100; frame++) OK(monitor.learn(frame % 2 ? fast : slow));
    CHECK(monitor.progress(&progress) == BREGMAN_OK && progress.regimes == 2);
    OK(monitor.save(model, &length));

    OK(small.init(0));
    OK(small.load(model.data(), length));
    CHECK(small.update(fast, &reading) == BREGMAN_OK && !reading.alarm && reading.regime == 1);
    CHECK(small.update(faulty, &reading) == BREGMAN_OK && reading.alarm);
    CHECK(small.top_bins(top) == BREGMAN_OK && top[0].index == 1);
    OK(small.reset());
    OK(small.load(model));
}

template <class T> static void baseline() {
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    Monitor<T, 2> monitor;
    Reading<T> reading;
    Vector<Match<T>, 1> top;
    OK(monitor.init(0));
    OK(monitor.restore(p, {{T(0.01), T(0.1), 1}}));
    CHECK(monitor.update(q, &reading) == BREGMAN_OK && reading.alarm);
    CHECK(monitor.top_bins(top) == BREGMAN_OK && top[0].index == 0);
}

static void exponents() {
    Monitor<uint32_t, 2> monitor;
    Reading<uint32_t> reading;
    OK(monitor.init(1, -4));
    for (int frame = 0; frame < 64; frame++) OK(monitor.learn({{8, 24}}, -3));
    CHECK(monitor.update({{1, 3}}, 0, &reading) == BREGMAN_OK && reading.score == 0);
}

int main() {
    monitor<float>(), monitor<double>(), monitor<uint32_t>();
    baseline<float>(), baseline<double>();
    exponents();
    return report();
}
