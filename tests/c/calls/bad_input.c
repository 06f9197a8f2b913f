/*
 * Takes valid calls of every C function, and spoils each argument in each way, one at a time.
 * Under BARE_METAL it runs on an emulated core: fewer calls, in one process, with no unmapped pages.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef BARE_METAL
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "trial.h"

/* The valid calls of each function that are spoiled, and the most draws that go into finding them. */
#ifdef BARE_METAL
#define VALID_CALLS 2
#else
#define VALID_CALLS 24
#endif
#define DRAWS 5000

static Trial valid, variant;

static void spoil_each_argument(Plan plan)
{
    for (plan.fault = 1; plan.fault <= valid.faults_offered; plan.fault++) {
        run(&variant, plan);
        require(variant.expected == ANY_ERROR || variant.status == variant.expected,
                "the wrong error");
    }
}

/* An overlap is either refused or makes no difference. */
static void overlap(Plan plan)
{
    run(&variant, plan);
    if (variant.status == BREGMAN_ERROR_OVERLAP) return;
    require(variant.status == BREGMAN_OK, "an overlap made a valid call fail");
    for (size_t i = 0; i < valid.buffer_count; i++) {
        const Buffer *want = &valid.buffers[i], *got = &variant.buffers[i];
        bool same = want->role < BYTES || !memcmp(want->after, got->after, want->size);
        require(same, "an overlap changed a result");
    }
}

static void overlap_each_pair(Plan plan)
{
    for (plan.mover = valid.first_of_last_call; plan.mover < valid.buffer_count; plan.mover++) {
        for (plan.host = 0; plan.host < valid.buffer_count; plan.host++) {
            Role mover = valid.buffers[plan.mover].role, host = valid.buffers[plan.host].role;
            if (mover < WORKSPACE || (host != INPUT && host != WORKSPACE)) continue;
            for (plan.shift = 0; plan.shift <= 8; plan.shift += 8) overlap(plan);
        }
    }
}

static void test(const Case *subject, bool wide)
{
    uint8_t bytes[4096];
    Plan plan = {.subject = subject, .wide = wide, .bytes = bytes, .byte_count = sizeof bytes};
    int found = 0;
    for (int draw = 0; draw < DRAWS && found < VALID_CALLS; draw++) {
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(rand() >> 8);
        plan.guard_before = found % 3 == 2;
        run(&valid, plan);
        if (valid.status != BREGMAN_OK) continue;
        spoil_each_argument(plan);
        overlap_each_pair(plan);
        found++;
    }
    require(found == VALID_CALLS, "too few valid calls were found");
}

/* On a host each case has a process of its own, so that one that aborts or crashes hides no other. */
static bool passes(const Case *subject)
{
#ifdef BARE_METAL
    test(subject, false);
    test(subject, true);
    return true;
#else
    int status = 1;
    if (fork() == 0) {
        test(subject, false);
        test(subject, true);
        _exit(0);
    }
    wait(&status);
    return status == 0;
#endif
}

int main(void)
{
    int failures = 0;
    for (const Case *const *subject = __start_cases; subject < __stop_cases; subject++) {
        if (passes(*subject)) continue;
        fprintf(stderr, "%s failed\n", (*subject)->name);
        failures++;
    }
    printf("bad_input: %d cases, %d failed\n", (int)(__stop_cases - __start_cases), failures);
    return failures != 0;
}
