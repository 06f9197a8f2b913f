// bregman for C++11: bregman.h without its prefix and suffixes. No exceptions, RTTI or heap.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// bregman.h documents each function. Here it has two forms, overloaded on the element type:
//
//     bregman::kl(p, q, n, &out)    the arguments of bregman_kl_f32, _f64, _u8 or _u16
//     bregman::kl(p, q, &out)       std::array for each vector, and no length or workspace
//
// The second form checks every dimension at compile time, and puts its workspace on the stack.

#ifndef BREGMAN_HPP
#define BREGMAN_HPP

#include <array>
#include <type_traits>

#include "bregman.h"

namespace bregman {

using Status = bregman_status;

inline const char *status_text(Status status) { return bregman_status_text(status); }
inline const char *version() { return bregman_version(); }

template <class T, size_t N> using Vector = std::array<T, N>;
template <class T, size_t N> using In = const Vector<T, N> &;
template <class T, size_t N> using Out = Vector<T, N> &;
/// M rows of N.
template <class T, size_t M, size_t N> using Rows = std::array<std::array<T, N>, M>;

namespace detail {

template <class T, class F32, class F64>
using Either = typename std::conditional<std::is_same<T, float>::value, F32, F64>::type;

template <size_t N, size_t Most = BREGMAN_MAX_LENGTH> constexpr size_t length() {
    static_assert(N >= 1 && N <= Most, "the dimension is outside this function's range");
    return N;
}

template <class Matrix> auto flat(Matrix &rows) -> decltype(rows[0].data()) {
    using Row = typename Matrix::value_type;
    static_assert(sizeof(Row) == std::tuple_size<Row>::value * sizeof rows[0][0], "padded rows");
    return rows[0].data();
}

/// Uninitialised elements, which as a temporary last until the end of a call.
template <class T, size_t N> class Scratch {
    T elements_[N];

public:
    Scratch() {}
    T *data() { return elements_; }
};

/// A base for a class whose C struct points into it.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;
};

} // namespace detail

/// A scalar that goes with vectors of T. Unlike T, it takes any literal.
template <class T> using Real = detail::Either<T, float, double>;
/// The score of vectors of T: T itself, or fixed point for integers.
template <class T>
using Score = typename std::conditional<std::is_integral<T>::value, uint64_t, T>::type;

template <class T> using Match = detail::Either<T, bregman_match_f32, bregman_match_f64>;

// The first form, for one suffix and for each set of them.
#define BREGMAN_FOR(name, suffix)                                                           \
    template <class... Arguments>                                                           \
    auto name(Arguments... arguments) -> decltype(bregman_##name##_##suffix(arguments...)) { \
        return bregman_##name##_##suffix(arguments...);                                     \
    }
#define BREGMAN_REALS(name) BREGMAN_FOR(name, f32) BREGMAN_FOR(name, f64)
#define BREGMAN_COUNTS(name) BREGMAN_FOR(name, u8) BREGMAN_FOR(name, u16)
#define BREGMAN_POWERS(name) BREGMAN_FOR(name, u16) BREGMAN_FOR(name, u32)

// The second form: its parameters, then the arguments that it gives to the first.
#define BREGMAN_ARRAYS(name, parameters, ...) \
    template <class T, size_t N> Status name parameters { return name(__VA_ARGS__); }
#define BREGMAN_ROWS(name, parameters, ...) \
    template <class T, size_t M, size_t N> Status name parameters { return name(__VA_ARGS__); }
#define BREGMAN_BOTH(name, parameters, ...) \
    BREGMAN_REALS(name) BREGMAN_ARRAYS(name, parameters, __VA_ARGS__)

#define BREGMAN_N detail::length<N>()
#define BREGMAN_SCRATCH(count) detail::Scratch<T, (count)>().data(), (count)

#include "bregman/integer.hpp"
#include "bregman/scores.hpp"
#include "bregman/histogram.hpp"
#include "bregman/scoring.hpp"
#include "bregman/monitor.hpp"
#include "bregman/geometry.hpp"
#include "bregman/fixed.hpp"

#undef BREGMAN_FOR
#undef BREGMAN_REALS
#undef BREGMAN_COUNTS
#undef BREGMAN_POWERS
#undef BREGMAN_ARRAYS
#undef BREGMAN_ROWS
#undef BREGMAN_BOTH
#undef BREGMAN_N
#undef BREGMAN_SCRATCH

} // namespace bregman

#endif // BREGMAN_HPP
