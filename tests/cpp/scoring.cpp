#include "check.hpp"

template <class T> static void scoring() {
    const Measure measure = BREGMAN_MEASURE_ITAKURA_SAITO;
    const Vector<T, 2> p{{1, 3}}, q{{5, 2}};
    Rows<T, 3, 2> rows{{q, p, q}};
    SAME(nearest, (measure, rows, p, &o.index, &o.x),
         (measure, rows[0].data(), 3, 2, p.data(), &o.index, &o.x));

    Codebook<T, 3, 2> book;
    Vector<Match<T>, 3> matches;
    Vector<T, 3> three;
    size_t index = 0;
    T x = 1;
    CHECK(book.nearest(p, &index, &x) == BREGMAN_ERROR_NOT_INITIALISED);
    OK(book.init(measure, rows));
    CHECK(book.nearest(p, &index, &x) == BREGMAN_OK && index == 1 && x == 0);
    CHECK(book.scores(q, three) == BREGMAN_OK && three[1] > 0 && three[2] == 0);
    OK(book.replace(rows, 2, p));
    CHECK(book.top_k(p, matches) == BREGMAN_OK && matches[1].index == 2 && matches[2].index == 0);
    OK(book.nearest_batch(rows, matches));
    CHECK(matches[0].index == 0 && matches[1].index == 1 && matches[2].index == 1);

    Rows<T, 2, 2> centroids;
    Fit<T> fit;
    OK(k_means(measure, rows, 1, 10, centroids, matches, &fit));
    CHECK(centroids[matches[0].index] == q && centroids[matches[2].index] == p);
    const T weights[] = {3, 1, 0};
    const KMeansOptions<T> options{weights, 0, BREGMAN_START_CENTROIDS, 10};
    Rows<T, 1, 2> one{{p}};
    OK(k_means_with(measure, rows, options, one, matches, &fit));
    CHECK(one[0][0] > T(3.999) && one[0][0] < T(4.001));

    ManifoldMeasure<T, 2> own;
    OK(own.init(BREGMAN_MANIFOLD_ITAKURA_SAITO, BREGMAN_CONNECTION_PRIMAL));
    OK(book.init(own, rows));
    CHECK(book.nearest(p, &index, &x) == BREGMAN_OK && index == 1 && x == 0);

    RunningCentroid<T, 2> centroid;
    Vector<T, 2> mean;
    OK(centroid.init(measure, 0));
    OK(centroid.add(p));
    OK(centroid.add(q));
    CHECK(centroid.mean(mean) == BREGMAN_OK && mean[0] == 3 && mean[1] == 2.5);
}

int main() {
    scoring<float>(), scoring<double>();
    return report();
}
