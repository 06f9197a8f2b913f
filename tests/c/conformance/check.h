/*
 * The conformance program's checks. Run it with `cargo xtask conformance --board host,m4f`.
 *
 * Each AREA.c in this folder defines `void check_AREA(void)`, and is found by its name. It is C89,
 * and calls nothing from the C library but mem*, since it also runs where there is none.
 */
#ifndef CHECK_H
#define CHECK_H

#include "bregman.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(condition) check((condition) != 0, __FILE__, __LINE__)

#define CHECK_STATUS(call, want) check_status_is(call, want, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, BREGMAN_OK)

/* |got - want| <= relative * |want|. An infinity is near only itself, and NaN is near nothing. */
#define CHECK_NEAR(got, want, relative) check_near(got, want, relative, 0, __FILE__, __LINE__)
/* |got - want| <= absolute. */
#define CHECK_WITHIN(got, want, absolute) check_near(got, want, 0, absolute, __FILE__, __LINE__)

/* The contract's relative error. */
#define TOLERANCE_F32 1e-5
#define TOLERANCE_F64 2e-14

/* C89 has no constants for these. */
double check_infinity(void);
double check_nan(void);

int check(int passed, const char *file, int line);
void check_status_is(bregman_status got, bregman_status want, const char *file, int line);
void check_near(double got, double want, double relative, double absolute, const char *file,
                int line);

#endif
