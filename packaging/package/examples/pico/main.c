#include <pico/stdlib.h>
#include <stdio.h>

#include "watch.h"

int main(void)
{
    stdio_init_all();
    puts(watch_machine());
    return 0;
}
