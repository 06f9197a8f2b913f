/* Feeds the fuzzer's checks with seeded random bytes, so that every function gets as many calls. */
#include <stdio.h>
#include <stdlib.h>

#include "trial.h"

int main(int argc, char **argv)
{
    static uint8_t pool[1 << 20];
    const size_t each = 4096;
    long calls = argc > 1 ? atol(argv[1]) : 0;
    for (long call = 0; call < calls; call++) {
        if (call % 100000 == 0) {
            for (size_t i = 0; i < sizeof pool; i++) pool[i] = (uint8_t)(rand() >> 8);
        }
        fuzz_one_call(pool + (size_t)rand() % (sizeof pool - each), each);
    }
    printf("random: %ld calls passed\n", calls);
    return calls == 0;
}
