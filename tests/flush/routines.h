/* Soft-float routines that behave as the Pico SDK's do on an RP2040. See routines.c. */
#ifndef ROUTINES_H
#define ROUTINES_H

/* The toolchain's own routines, or those of the SDK, which are in force at the start. */
enum routines { IEEE, BOOT_ROM };

extern enum routines routines;

#endif
