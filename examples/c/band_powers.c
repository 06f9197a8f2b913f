/*
 * A theta-flat problem: the 257-bin spectrum nearest a template, in the Itakura-Saito divergence,
 * that has the band powers which a filter bank measured.
 *
 *     cargo xtask run --board host examples/c/band_powers.c
 */
#include <stdio.h>

#include "bregman.h"

#define BINS 257
#define BANDS 4

static const size_t edges[BANDS + 1] = {0, 16, 48, 128, BINS};
static const float measured[BANDS] = {4.0f, 9.0f, 0.5f, 2.0f};

static float shape[BINS], fitted[BINS], bands[BANDS * BINS];
static float workspace[BREGMAN_WORKSPACE_LENGTH(BINS, BANDS)];

static double power(const float *spectrum, size_t band)
{
    double total = 0;
    size_t bin;
    for (bin = edges[band]; bin < edges[band + 1]; bin++) total += spectrum[bin];
    return total;
}

int main(void)
{
    bregman_status status;
    float divergence;
    size_t band, bin;

    /* On this manifold theta is the power spectrum, so each band's total is a theta-flat. */
    for (band = 0; band < BANDS; band++) {
        for (bin = edges[band]; bin < edges[band + 1]; bin++) {
            shape[bin] = 4.0f / (float)(bin + 4);
            bands[band * BINS + bin] = 1.0f;
        }
    }

    status = bregman_project_f32(BREGMAN_MANIFOLD_ITAKURA_SAITO, BREGMAN_CONNECTION_PRIMAL, shape,
                                 bands, measured, BANDS, BINS, fitted, workspace,
                                 sizeof workspace / sizeof workspace[0]);
    if (status == BREGMAN_OK) status = bregman_itakura_saito_f32(fitted, shape, BINS, &divergence);
    if (status != BREGMAN_OK) {
        fprintf(stderr, "%s\n", bregman_status_text(status));
        return 1;
    }

    printf("band  template  measured    fitted\n");
    for (band = 0; band < BANDS; band++) {
        printf("%4u%10.4f%10.4f%10.4f\n", (unsigned)band, power(shape, band), measured[band],
               power(fitted, band));
    }
    printf("divergence from the template: %.3f nats\n", divergence);
    return 0;
}
