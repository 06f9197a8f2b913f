#include "check.hpp"

template <class T> static void monitor() {
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    Vector<T, 2> mean;
    Vector<T, 3> three;
    Monitor<T, 2> monitor;
    Reading<T> reading;
    Vector<Match<T>, 1> top;
    OK(monitor.init(0));
    OK(monitor.learn(p));
    OK(monitor.restore(p, {{T(0.01), T(0.1), 1}}));
    CHECK(monitor.update(q, &reading) == BREGMAN_OK && reading.alarm);
    CHECK(monitor.top_bins(top) == BREGMAN_OK && top[0].index == 0);
    OK(monitor.reset());
    CHECK(monitor.save(mean, three) == BREGMAN_OK && mean == p && three[2] == 1);
}

int main() {
    monitor<float>(), monitor<double>();
    return report();
}
