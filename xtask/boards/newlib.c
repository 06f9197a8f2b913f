/* Runs main on newlib, with its streams on the emulator's. */
#include <stdio.h>

#include "board.h"

void initialise_monitor_handles(void);

/* exit calls this, which the omitted start files would define. */
void _fini(void) {}

int run_main(void)
{
    int status;
    initialise_monitor_handles();
    status = main();
    fflush(stdout);
    return status;
}
