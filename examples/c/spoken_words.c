/*
 * The spoken-word recogniser as firmware. It scores recorded spectra against codebooks in flash, and
 * fails unless it hears what the trainer heard. examples/spoken_words writes the two headers.
 */
#include <stdio.h>
#include <stdlib.h>

#include "bregman.h"
#include "codebooks.h"
#include "trials.h"

#define TABLE_LENGTH BREGMAN_CODEBOOK_TABLE_LENGTH(CODEWORDS, BANDS)

static bregman_codebook_f32 books[WORDS];
static float tables[WORDS][TABLE_LENGTH];

static void require(bregman_status status)
{
    if (status == BREGMAN_OK) return;
    printf("error: %s\n", bregman_status_text(status));
    exit(EXIT_FAILURE);
}

static void listen_to(int speaker)
{
    for (int word = 0; word < WORDS; word++)
        require(bregman_codebook_init_f32(&books[word], BREGMAN_MEASURE_ITAKURA_SAITO,
                                          codebooks[speaker][word], CODEWORDS, BANDS, tables[word],
                                          TABLE_LENGTH));
}

/* The word whose codebook the frames are nearest to, in total. */
static int recognise(const float (*frames)[BANDS], int count)
{
    int best = 0;
    float least = 0;

    for (int word = 0; word < WORDS; word++) {
        float distortion = 0, divergence;
        size_t codeword;
        for (int i = 0; i < count; i++) {
            require(bregman_codebook_nearest_f32(&books[word], frames[i], &codeword, &divergence));
            distortion += divergence;
        }
        if (word == 0 || distortion < least) {
            best = word;
            least = distortion;
        }
    }
    return best;
}

int main(void)
{
    const int count = sizeof trials / sizeof *trials;
    const float(*frames)[BANDS] = spectra;
    int same = 0;

    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        listen_to(trial->speaker);
        int heard = recognise(frames, trial->frames);
        if (heard == trial->heard)
            same++;
        else
            printf("%s: heard %s, not %s\n", speakers[trial->speaker], words[heard], words[trial->heard]);
        frames += trial->frames;
    }
    printf("%d of %d decisions are the same as the trainer's\n", same, count);
    return same == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
