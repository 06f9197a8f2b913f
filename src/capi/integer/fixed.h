/** 1 in fixed point. `BREGMAN_FIXED_ONE / 2` is a half. */
#define BREGMAN_FIXED_ONE ((uint64_t)1 << BREGMAN_FIXED_FRACTION_BITS)

/** The fixed-point score that is infinite, or too large for the format. */
#define BREGMAN_FIXED_INFINITY (~(uint64_t)0)
