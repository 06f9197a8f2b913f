/* Soft-float routines that behave as the Pico SDK's do on an RP2040. See routines.c. */
#ifndef ROUTINES_H
#define ROUTINES_H

/* The toolchain's own routines; with subnormals flushed; with NaN as an infinity too. */
enum routines { IEEE, FLUSHING, BOOT_ROM };

/* FLUSHING at the start. */
extern enum routines routines;

#endif
