// The checks of each program here: that a std::array form in bregman.hpp gives what the C
// function gives for the same arguments.

#include <bregman.hpp>
#include <cstdio>
#include <cstring>

using namespace bregman;

static int passes, failures;

static void check(bool passed, int line) {
    if (!passed) std::printf("%s:%d: failed\n", __BASE_FILE__, line);
    ++(passed ? passes : failures);
}

// Everything that a call may write.
template <class T> struct Outputs {
    T x;
    Vector<T, 2> u, v, w;
    Vector<T, 3> three;
    Rows<T, 2, 2> matrix;
    uint64_t fixed;
    size_t index;
    int32_t flag;
};

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == BREGMAN_OK)

// Both calls succeed, and write the same to `o`.
#define SAME(name, arrays, pointers)                   \
    do {                                               \
        Outputs<T> o, first;                           \
        std::memset(&o, 0, sizeof o);                  \
        OK(name arrays);                               \
        std::memcpy(&first, &o, sizeof o);             \
        std::memset(&o, 0, sizeof o);                  \
        OK(name pointers);                             \
        CHECK(std::memcmp(&o, &first, sizeof o) == 0); \
    } while (0)

static int report() {
    std::printf("%d passed, %d failed\n", passes, failures);
    return failures != 0;
}
