#define _DEFAULT_SOURCE
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef BARE_METAL
#include <sys/mman.h>
#endif

Trial *trial;

bool wide(void) { return trial->plan.wide; }
size_t real_size(void) { return wide() ? sizeof(double) : sizeof(float); }

double load(const void *reals, size_t index)
{
    return wide() ? ((const double *)reals)[index] : ((const float *)reals)[index];
}

void store(void *reals, size_t index, double value)
{
    if (wide()) ((double *)reals)[index] = value;
    else ((float *)reals)[index] = (float)value;
}

#ifdef BARE_METAL
#define SPAN (MOST_BYTES + 8)

static unsigned char *island(size_t index)
{
    static _Alignas(double) unsigned char islands[MOST_BUFFERS][SPAN];
    return islands[index];
}
#else
/* A multiple of every page size. */
#define SPAN 65536

/* Memory with an unmapped span on each side. */
static unsigned char *island(size_t index)
{
    static unsigned char *islands[MOST_BUFFERS];
    if (!islands[index]) {
        unsigned char *sea = mmap(NULL, 3 * SPAN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (sea == MAP_FAILED || mprotect(sea + SPAN, SPAN, PROT_READ | PROT_WRITE)) abort();
        islands[index] = sea + SPAN;
    }
    return islands[index];
}
#endif

static bool moved(size_t index) { return index == trial->plan.mover && index != trial->plan.host; }

void *allocate(Role role, const Domain *range, size_t size)
{
    size_t index = trial->buffer_count;
    require(index < MOST_BUFFERS && size <= MOST_BYTES, "the case is too large for the test");
    Buffer *buffer = &trial->buffers[trial->buffer_count++];
    size_t shift = moved(index) ? trial->plan.shift : 0;
    buffer->role = role;
    buffer->range = range;
    buffer->size = size;
    buffer->data = island(moved(index) ? trial->plan.host : index);
    buffer->data += trial->plan.guard_before ? shift : SPAN - size - shift;
    if (!moved(index)) memset(buffer->data, 0xFF, size);
    return buffer->data;
}

#define FOR_EACH_BUFFER(b) \
    for (Buffer *b = trial->buffers; b < trial->buffers + trial->buffer_count; b++)

void remember(void)
{
    FOR_EACH_BUFFER(buffer) memcpy(buffer->before, buffer->data, buffer->size);
}

static void check_buffer(const Buffer *buffer)
{
    bool overlaid = trial->plan.mover != trial->plan.host;
    if (buffer->role == WORKSPACE || (overlaid && trial->status == BREGMAN_OK)) return;
    if (trial->status != BREGMAN_OK || buffer->role == INPUT) {
        bool same = !memcmp(buffer->before, buffer->after, buffer->size);
        require(same, "an input, or an output of a failed call, was changed");
    } else if (buffer->range) {
        for (size_t i = 0; i < buffer->size / real_size(); i++) {
            double value = load(buffer->after, i);
            bool inside = value >= buffer->range->least && value <= buffer->range->most;
            require(inside, "a result is out of its range, NaN or not written");
        }
    }
}

void run(Trial *result, Plan plan)
{
    trial = result;
    memset(trial, 0, offsetof(Trial, buffers));
    trial->plan = plan;
    trial->status = plan.subject->call();

    FOR_EACH_BUFFER(buffer) memcpy(buffer->after, buffer->data, buffer->size);
    require(strcmp(bregman_status_text(trial->status), "unknown status"), "an unknown status");
    require(trial->expected == BREGMAN_OK || trial->status != BREGMAN_OK, "bad input was accepted");
    require(trial->expected != BREGMAN_OK || trial->status != BREGMAN_ERROR_BUFFER_TOO_SMALL,
            "the room that the header asks for ran out");
    FOR_EACH_BUFFER(buffer) check_buffer(buffer);
}

static void print_reals(const char *label, const void *reals, size_t size)
{
    fprintf(stderr, "  %s:", label);
    for (size_t i = 0; i < size / real_size(); i++) {
        fprintf(stderr, " %.*g", wide() ? 17 : 9, load(reals, i));
    }
    fprintf(stderr, "\n");
}

void require(bool condition, const char *complaint)
{
    if (condition) return;
    const Plan *plan = &trial->plan;
    fprintf(stderr, "%s (%s): %s\n", plan->subject->name, wide() ? "wide" : "narrow", complaint);
    fprintf(stderr, "  status %d, %s; expected %d; fault %zu; buffer %zu over %zu\n",
            (int)trial->status, bregman_status_text(trial->status), (int)trial->expected,
            plan->fault, plan->mover, plan->host);
    fprintf(stderr, "  the arguments, in the order that the compiler drew them:\n");
    for (size_t i = 0; i < trial->constant_count; i++) {
        fprintf(stderr, "  constant: %u\n", (unsigned)trial->constants[i]);
    }
    FOR_EACH_BUFFER(buffer) {
        if (buffer->role <= UPDATED) print_reals("in", buffer->before, buffer->size);
        if (buffer->range && buffer->role != INPUT) print_reals("out", buffer->after, buffer->size);
    }
    abort();
}
