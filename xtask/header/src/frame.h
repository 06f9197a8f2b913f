/*
 * bregman: divergences between distributions and between spectra, and their geometry.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Contents
 *
 * @CONTENTS@
 *
 * These rules hold for every function.
 *
 * - Values are in nats. f(p, q) is D(p : q), with p the observation and q the reference.
 * - A suffix such as _f32 or _u16 is the type of the input. One comment serves every suffix.
 * - A call that can fail returns a bregman_status. On failure it leaves its outputs and its state
 *   alone, and bregman_status_text names the cause.
 * - A null pointer is an error, unless the function's comment allows it. Any other pointer must be
 *   aligned, and valid for the number of elements that the comment gives.
 * - Inputs may overlap each other. A function's comment says whether its outputs may overlap them.
 * - The caller owns all memory. Calls are re-entrant, take no lock and do not touch errno.
 * - The rounding mode must be the default, to nearest.
 *
 * Generated from src/capi by `cargo xtask header`. Do not edit.
 */

#ifndef BREGMAN_H
#define BREGMAN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
@SECTIONS@

#ifdef __cplusplus
}
#endif

#endif /* BREGMAN_H */
