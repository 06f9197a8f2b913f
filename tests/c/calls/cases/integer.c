/* The functions on integer inputs. */
#include "../arguments.h"

#define ON_COUNTS(name, ...) EITHER(name, u8, u16, __VA_ARGS__)
#define ON_POWERS(name, ...) EITHER(name, u16, u32, __VA_ARGS__)

static void *counts(size_t n) { return integers(wide() ? 2 : 1, n); }
static void *powers(size_t n) { return integers(wide() ? 4 : 2, n); }
static void *out_fixed(void) { return out_bytes(sizeof(uint64_t)); }
static void *out_index(void) { return out_bytes(sizeof(size_t)); }
static uint64_t pseudo_count(void)
{
    return integer(BREGMAN_FIXED_ONE >> 16, BREGMAN_FIXED_ONE << 16);
}
static uint64_t scale(void) { return integer(BREGMAN_FIXED_ONE >> 16, 64 * BREGMAN_FIXED_ONE); }
static int32_t exponent(void) { return (int32_t)integer(-128, 127); }
static uint32_t level(void) { return (uint32_t)choose(0, 255) << choose(0, 24); }

#define SCORE(name, on, ...)                       \
    CASE(name##_on_integers)                       \
    {                                              \
        size_t n = bins();                         \
        return on(name, __VA_ARGS__, out_fixed()); \
    }
SCORE(kl, ON_COUNTS, counts(n), counts(n), length(n))
SCORE(smoothed_kl, ON_COUNTS, counts(n), counts(n), length(n), pseudo_count())
SCORE(entropy, ON_COUNTS, counts(n), length(n))
SCORE(smoothed_entropy, ON_COUNTS, counts(n), length(n), pseudo_count())
SCORE(itakura_saito, ON_POWERS, powers(n), powers(n), length(n))
SCORE(block_itakura_saito, ON_POWERS, powers(n), exponent(), powers(n), exponent(), length(n),
      level(), exponent())
SCORE(jeffreys, ON_POWERS, powers(n), powers(n), length(n))
SCORE(smoothed_jeffreys, ON_POWERS, powers(n), powers(n), length(n), pseudo_count())
SCORE(g_test, ON_POWERS, powers(n), powers(n), length(n), out_fixed())

CASE(g_test_degrees_on_integers)
{
    size_t n = bins();
    return ON_POWERS(g_test_degrees, powers(n), powers(n), length(n), out_index());
}

CASE(g_test_threshold_u32)
{
    size_t degrees = spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE) ? SIZE_MAX : choose(0, 200);
    uint64_t rate = (uint64_t)choose(1, 255) << choose(0, 16);
    if (spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE)) rate = 0;
    if (spoil(BREGMAN_ERROR_ABOVE_ONE)) rate = BREGMAN_FIXED_ONE + 1;
    return bregman_g_test_threshold_u32(degrees, rate, out_fixed());
}

CASE(kl_logits_i8)
{
    size_t n = bins();
    return bregman_kl_logits_i8(integers(1, n), scale(), integers(1, n), scale(), length(n),
                                out_fixed());
}

CASE(nearest_on_integers)
{
    size_t count = choose(1, 5), n = bins();
    return ON_POWERS(nearest, powers(count * n), length(count), length(n), powers(n), out_index(),
                     out_fixed());
}

CASE(block_nearest)
{
    size_t count = choose(1, 5), n = bins();
    return ON_POWERS(block_nearest, powers(count * n), integers(1, count), length(count), length(n),
                     powers(n), exponent(), level(), exponent(), out_index(), out_fixed());
}
