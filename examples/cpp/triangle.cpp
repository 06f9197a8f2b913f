// Completes two distributions on three classes to a triangle with a right angle at each of them.
//
//     bundle=$(cargo xtask dist)
//     c++ -I$bundle/include examples/cpp/triangle.cpp $bundle/lib/libbregman.a && ./a.out

#include <bregman.hpp>
#include <cstdio>
#include <cstdlib>

using Probabilities = std::array<double, 3>;
using Theta = std::array<double, BREGMAN_TRINOULLI_DIMENSION>;

static void check(bregman::Status status) {
    if (status == BREGMAN_OK) return;
    std::fprintf(stderr, "%s\n", bregman::status_text(status));
    std::exit(EXIT_FAILURE);
}

int main() {
    Theta p, q, r;
    check(bregman::probabilities_to_theta(Probabilities{{0.7, 0.2, 0.1}}, p));
    check(bregman::probabilities_to_theta(Probabilities{{0.1, 0.3, 0.6}}, q));
    check(bregman::two_right_angles(BREGMAN_MANIFOLD_MULTINOULLI, p, q, r));

    Probabilities third;
    check(bregman::theta_to_probabilities(r, third));
    std::printf("r = (%.3g, %.3g, %.3g)\n", third[0], third[1], third[2]);

    const uint32_t no_dual_edges = 0;
    const double degrees = 180 / 3.141592653589793;
    std::array<double, 3> angles;
    check(bregman::triangle_angles(BREGMAN_MANIFOLD_MULTINOULLI, p, q, r, no_dual_edges, angles));
    std::printf("angles: %.1f, %.1f and %.1f degrees\n", angles[0] * degrees, angles[1] * degrees,
                angles[2] * degrees);
}
