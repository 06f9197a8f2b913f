/*
 * Stands between a program and libgcc's soft float: link with --wrap for each __wrap_ symbol.
 *
 * On an RP2040, the Pico SDK takes a subnormal operand for 0, in comparisons too, and gives 0 for a
 * subnormal result. Its arithmetic, from the boot ROM, also has an infinity in place of any NaN.
 */
#include <stdint.h>

#include "routines.h"

enum routines routines = BOOT_ROM;

/* The routines take floats in core registers, so here they are their bits. */
#define FORMAT(f, Bits, EXPONENT, FRACTION)                                                        \
    static Bits flushed_##f(Bits x)                                                                \
    {                                                                                              \
        return routines != IEEE && (x & EXPONENT) == 0 ? x & ~FRACTION : x;                        \
    }                                                                                              \
    static Bits in_rom_##f(Bits x)                                                                 \
    {                                                                                              \
        return routines == BOOT_ROM && (~x & EXPONENT) == 0 ? x & ~FRACTION : flushed_##f(x);      \
    }                                                                                              \
    ARITHMETIC(f, Bits, add) ARITHMETIC(f, Bits, sub) ARITHMETIC(f, Bits, mul)                     \
    ARITHMETIC(f, Bits, div) COMPARISON(f, Bits, eq) COMPARISON(f, Bits, lt)                       \
    COMPARISON(f, Bits, le) COMPARISON(f, Bits, ge) COMPARISON(f, Bits, gt)

#define ARITHMETIC(f, Bits, name)                                                                  \
    Bits __real___aeabi_##f##name(Bits, Bits);                                                     \
    Bits __wrap___aeabi_##f##name(Bits a, Bits b)                                                  \
    {                                                                                              \
        return in_rom_##f(__real___aeabi_##f##name(in_rom_##f(a), in_rom_##f(b)));                 \
    }

#define COMPARISON(f, Bits, name)                                                                  \
    int __real___aeabi_##f##cmp##name(Bits, Bits);                                                 \
    int __wrap___aeabi_##f##cmp##name(Bits a, Bits b)                                              \
    {                                                                                              \
        return __real___aeabi_##f##cmp##name(flushed_##f(a), flushed_##f(b));                      \
    }

/* These keep a NaN, so that a test can make one. The library converts nothing. */
#define CONVERSION(from, From, to, To)                                                             \
    To __real___aeabi_##from##2##to(From);                                                         \
    To __wrap___aeabi_##from##2##to(From x)                                                        \
    {                                                                                              \
        return flushed_##to(__real___aeabi_##from##2##to(flushed_##from(x)));                      \
    }

FORMAT(f, uint32_t, ((uint32_t)0xff << 23), (~(uint32_t)0 >> 9))
FORMAT(d, uint64_t, ((uint64_t)0x7ff << 52), (~(uint64_t)0 >> 12))
CONVERSION(f, uint32_t, d, uint64_t)
CONVERSION(d, uint64_t, f, uint32_t)
