/* One run of one case: what is chosen before it, and what its arguments record. */
#ifndef TRIAL_H
#define TRIAL_H

#include "arguments.h"

#define MOST_BUFFERS 16
#define MOST_BYTES 16384

typedef enum { INPUT, UPDATED, WORKSPACE, STATE, BYTES, REALS, SCORE } Role;

typedef struct {
    Role role;
    /* What its elements must lie in after a success, if they are reals. */
    const Domain *range;
    unsigned char *data;
    size_t size;
    _Alignas(double) unsigned char before[MOST_BYTES], after[MOST_BYTES];
} Buffer;

typedef struct {
    const Case *subject;
    bool wide;
    /* The bytes that every choice is drawn from. After them come zeros. */
    const uint8_t *bytes;
    size_t byte_count;
    /* Whether values range over their whole domain, and whether f32 must hold them. */
    bool extreme, narrow_values;
    /* Whether the unmapped page is before each buffer, not after it. */
    bool guard_before;
    /* Which of the offered faults to take, counting from 1. */
    size_t fault;
    /* If these differ, buffer `mover` is laid over buffer `host`, `shift` bytes off. */
    size_t mover, host, shift;
} Plan;

typedef struct {
    Plan plan;
    size_t bytes_used, faults_offered, buffer_count;
    /* The buffers before this one were drawn for calls that prepare. */
    size_t first_of_last_call;
    /* The constants that were passed, for a report. */
    uint32_t constants[4];
    size_t constant_count;
    bregman_status expected, status;
    Buffer buffers[MOST_BUFFERS];
} Trial;

/* The trial that is running. */
extern Trial *trial;

extern const Case *const __start_cases[], *const __stop_cases[];

/* Runs a plan, and checks what holds of every call. */
void run(Trial *result, Plan plan);

/* Makes one call from these bytes, with values from all over its domain. */
void fuzz_one_call(const uint8_t *bytes, size_t count);

/* Unless the condition holds, prints the trial's arguments and aborts. */
void require(bool condition, const char *complaint);

/* A new buffer beside an unmapped page. If it is written, it starts full of NaN. */
void *allocate(Role role, const Domain *range, size_t size);
/* Notes what every buffer holds, as the state that a failed call must leave. */
void remember(void);

size_t real_size(void);
double load(const void *reals, size_t index);
void store(void *reals, size_t index, double value);

#endif
