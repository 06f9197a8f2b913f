/* What the Cortex-M start-up code and a C library's glue give each other. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#define SYS_WRITEC 0x03
#define SYS_WRITE0 0x04
#define SYS_EXIT_EXTENDED 0x20

/* Asks the emulator for a service. */
void semihost(uint32_t operation, const void *argument);

/* Prepares the C library, runs main and returns its status. */
int run_main(void);

int main(void);

#endif
