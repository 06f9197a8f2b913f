#include <stdio.h>

#include "watch.h"

int main(void)
{
    puts(watch_machine());
    return 0;
}
