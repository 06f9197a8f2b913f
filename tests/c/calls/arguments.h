/*
 * The words in which a case describes one call. Each draws a valid argument, unless the trial has
 * chosen to spoil it, and records what the function may do with it. So one description serves the
 * bad-input test (bad_input.c) and the fuzzer (fuzz.c).
 */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include <stdbool.h>

#include "bregman.h"

typedef struct {
    const char *name;
    bregman_status (*call)(void);
} Case;

/* Only the fuzzer's link needs `retain`, which the cross compilers lack. */
#ifdef BARE_METAL
#define KEPT used
#else
#define KEPT used, retain
#endif

/* Defines a case, and lists it in the section `cases`. */
#define CASE(name)                                                                          \
    static bregman_status case_##name(void);                                                \
    __attribute__((KEPT, section("cases"))) static const Case *const entry_##name =         \
        &(const Case){#name, case_##name};                                                  \
    static bregman_status case_##name(void)

/* Each case runs twice: for the wider of a function's two types, and for the narrower. */
bool wide(void);
#define EITHER(name, narrow, wider, ...) \
    (wide() ? bregman_##name##_##wider(__VA_ARGS__) : bregman_##name##_##narrow(__VA_ARGS__))
#define CALL(name, ...) EITHER(name, f32, f64, __VA_ARGS__)

/* Ends the case if a call that prepares for it fails. */
#define PREPARE(call)                   \
    do {                                \
        bregman_status status = (call); \
        if (status) return status;      \
        prepared();                     \
    } while (0)
void prepared(void);

/* The real numbers that an argument may hold, and some that it must not. */
typedef struct {
    double least, most;
    double typical_least, typical_most;
    struct {
        double value;
        bregman_status status;
    } faults[6];
} Domain;

#define ANY_ERROR (-1)

extern const Domain WEIGHT, LOGIT, PROBABILITY, DIVERGENCE;

/* Offers a fault. If this returns true, pass it: the call must then return `status`. */
bool spoil(bregman_status status);

/* A number from `least` to `most`, which is never spoiled. */
size_t choose(size_t least, size_t most);
/* A number of bins, past the widest vector loop. */
size_t bins(void);

/* Arguments by value. */
size_t length(size_t n);
size_t capacity(size_t needed);
uint32_t constant(uint32_t value, uint32_t count);
int64_t integer(int64_t least, int64_t most);
double real(const Domain *domain);

/* Buffers that the call only reads. */
void *reals(const Domain *domain, size_t n);
void *integers(size_t size, size_t n);

/* Buffers that it writes if it succeeds. A `score` is a divergence of contract accuracy. */
void *out(const Domain *range, size_t n);
void *out_score(void);
void *out_bytes(size_t size);
void *updated(const Domain *domain, size_t n);

/* Structs, and reals that are private to one, which it may change if it succeeds. */
void *state(size_t size);
void *storage(size_t n);
/* Reals that it may write even if it fails. */
void *workspace(size_t n);

/* A pointer that was drawn for an earlier call; and one to a struct, which may also be zeroed. */
void *again(void *pointer);
void *initialised(void *pointer, size_t size);

#endif
