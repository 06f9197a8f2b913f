/* Calls the functions that examples/export.rs makes, which says how to build this. */
#include <stdio.h>

#include "bregman.h"

BREGMAN_DECLARE_FAMILY(months, 11, float, f32);
BREGMAN_DECLARE_CLASSES(months, 11, 12, float, f32);

int main(void)
{
    const float days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const float faults[12] = {9, 7, 8, 11, 14, 22, 31, 29, 17, 10, 8, 9};
    float even[11], seen[11], nats = 0;

    bregman_status status = months_probabilities_to_theta_f32(days, even);
    if (status == BREGMAN_OK) status = months_probabilities_to_theta_f32(faults, seen);
    if (status == BREGMAN_OK) status = months_divergence_f32(even, seen, &nats);
    if (status != BREGMAN_OK) {
        fprintf(stderr, "%s\n", bregman_status_text(status));
        return 1;
    }
    printf("KL of the faults by month from an even rate: %.4f nats\n", nats);
    return 0;
}
