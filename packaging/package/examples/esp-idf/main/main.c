#include <stdio.h>

#include "watch.h"

void app_main(void) { puts(watch_machine()); }
