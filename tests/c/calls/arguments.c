#include <float.h>
#include <math.h>
#include <string.h>

#include "trial.h"

const Domain WEIGHT = {
    .least = 0,
    .most = DBL_MAX,
    .typical_least = 0.01,
    .typical_most = 4,
    .faults = {{NAN, BREGMAN_ERROR_NOT_A_NUMBER},
               {-NAN, BREGMAN_ERROR_NOT_A_NUMBER},
               {-1, BREGMAN_ERROR_NEGATIVE},
               {-FLT_TRUE_MIN, BREGMAN_ERROR_NEGATIVE},
               {INFINITY, BREGMAN_ERROR_INFINITE},
               {-INFINITY, ANY_ERROR}},
};
const Domain LOGIT = {
    .least = -INFINITY,
    .most = INFINITY,
    .typical_least = -8,
    .typical_most = 8,
    .faults = {{NAN, BREGMAN_ERROR_NOT_A_NUMBER}, {-NAN, BREGMAN_ERROR_NOT_A_NUMBER}},
};
const Domain PROBABILITY = {
    .least = 0,
    .most = 1,
    .typical_least = 0.01,
    .typical_most = 0.99,
    .faults = {{NAN, BREGMAN_ERROR_NOT_A_NUMBER},
               {-0.5, BREGMAN_ERROR_NEGATIVE},
               {1 + FLT_EPSILON, BREGMAN_ERROR_ABOVE_ONE},
               {INFINITY, ANY_ERROR}},
};
const Domain DIVERGENCE = {.least = 0, .most = INFINITY};

static uint64_t draw(size_t bytes)
{
    uint64_t bits = 0;
    for (; bytes && trial->bytes_used < trial->plan.byte_count; bytes--) {
        bits = bits << 8 | trial->plan.bytes[trial->bytes_used++];
    }
    return bits;
}

bool spoil(bregman_status status)
{
    if (++trial->faults_offered != trial->plan.fault) return false;
    trial->expected = status;
    return true;
}

size_t choose(size_t least, size_t most) { return least + draw(1) % (most - least + 1); }
size_t bins(void) { return choose(1, draw(1) % 2 ? 8 : 200); }

size_t length(size_t n)
{
    if (spoil(BREGMAN_ERROR_EMPTY)) return 0;
    if (spoil(ANY_ERROR)) return BREGMAN_MAX_LENGTH + 1;
    /* Multiplied by an element's size, this one wraps round to the right number of bytes. */
    if (spoil(ANY_ERROR)) return SIZE_MAX / 2 + 1 + n;
    return spoil(ANY_ERROR) ? SIZE_MAX : n;
}

size_t capacity(size_t needed)
{
    if (needed && spoil(ANY_ERROR)) return 0;
    return needed > 1 && spoil(BREGMAN_ERROR_BUFFER_TOO_SMALL) ? needed - 1 : needed;
}

uint32_t constant(uint32_t value, uint32_t count)
{
    trial->constants[trial->constant_count++] = value;
    if (spoil(BREGMAN_ERROR_UNKNOWN_CONSTANT)) return count;
    return spoil(BREGMAN_ERROR_UNKNOWN_CONSTANT) ? value + 0x80000000 : value;
}

int64_t integer(int64_t least, int64_t most)
{
    /* Every magnitude is about as likely. */
    uint64_t offset = draw(8) % (uint64_t)(most - least + 1) >> choose(0, 31);
    if (spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE)) return least - 1;
    if (spoil(BREGMAN_ERROR_PARAMETER_OUT_OF_RANGE)) return most + 1;
    return draw(1) % 2 ? least + (int64_t)offset : most - (int64_t)offset;
}

/* How the elements of a vector are drawn. The last two are relative to the vector before it. */
typedef enum { TYPICAL, SCALED, ANY_BITS, SPECIAL, NEARBY, PROPORTIONAL } Style;

static double any_real(void)
{
    union {
        uint64_t bits;
        double value;
    } whole = {draw(trial->plan.narrow_values ? 4 : 8)};
    union {
        uint32_t bits;
        float value;
    } half = {(uint32_t)whole.bits};
    return trial->plan.narrow_values ? half.value : whole.value;
}

static double element(const Domain *domain, Style style, double scale, double neighbour)
{
    static const double special[] = {
        0,
        -0.0,
        1,
        INFINITY,
        -INFINITY,
        FLT_TRUE_MIN,
        FLT_MIN,
        FLT_MAX,
        -FLT_MAX,
        1 - FLT_EPSILON / 2,
        DBL_TRUE_MIN,
        DBL_MIN,
        DBL_MAX,
        -DBL_MAX,
        1 - DBL_EPSILON / 2,
    };
    size_t byte = draw(1);
    double span = domain->typical_most - domain->typical_least;
    double typical = (float)(domain->typical_least + span * byte / 255), value = typical;
    double ulp = trial->plan.narrow_values ? FLT_EPSILON : DBL_EPSILON;

    if (style == SCALED) value *= scale;
    if (style == ANY_BITS) value = any_real();
    if (style == SPECIAL && byte % 32 < sizeof special / sizeof *special)
        value = special[byte % 32];
    if (style >= NEARBY) value = neighbour * (1 + ((int)(byte % 8) - 4) * ulp * (1 << byte / 12));
    if (style == PROPORTIONAL) value *= scale;
    if (trial->plan.narrow_values) value = (float)value;
    if (value < domain->least) value = -value;
    if (!(value >= domain->least && value <= domain->most)) value = typical;

    for (size_t i = 0; i < sizeof domain->faults / sizeof *domain->faults; i++) {
        volatile float subnormal = -FLT_TRUE_MIN;
        if (domain->faults[i].value == -FLT_TRUE_MIN && subnormal == 0) continue; /* It is flushed. */
        if (domain->faults[i].status && spoil(domain->faults[i].status))
            value = domain->faults[i].value;
    }
    return value;
}

static Style style(void) { return trial->plan.extreme ? choose(TYPICAL, PROPORTIONAL) : TYPICAL; }

double real(const Domain *domain)
{
    /* It is kept as an input so that a report shows it. */
    double value = element(domain, style(), 0x1p-20, 0.5);
    store(allocate(INPUT, NULL, real_size()), 0, value);
    remember();
    return value;
}

void prepared(void)
{
    trial->first_of_last_call = trial->buffer_count;
    remember();
}

void *again(void *pointer)
{
    remember();
    return spoil(BREGMAN_ERROR_NULL_POINTER) ? NULL : pointer;
}

void *initialised(void *pointer, size_t size)
{
    if (spoil(BREGMAN_ERROR_NOT_INITIALISED)) memset(pointer, 0, size);
    return again(pointer);
}

static void *vector(Role role, const Domain *domain, size_t n)
{
    const Buffer *previous = NULL;
    for (size_t i = 0; i < trial->buffer_count; i++) {
        if (trial->buffers[i].role <= UPDATED) previous = &trial->buffers[i];
    }
    size_t neighbours = previous ? previous->size / real_size() : 0;
    void *data = allocate(role, domain, n * real_size());
    Style chosen = style();
    double scale = chosen == SCALED || chosen == PROPORTIONAL ? any_real() : 1;
    for (size_t i = 0; i < n; i++) {
        double neighbour =
            chosen >= NEARBY && neighbours ? load(previous->data, i % neighbours) : 1;
        store(data, i, element(domain, chosen, scale, neighbour));
    }
    return again(data);
}

void *reals(const Domain *domain, size_t n) { return vector(INPUT, domain, n); }
void *updated(const Domain *domain, size_t n) { return vector(UPDATED, domain, n); }

void *integers(size_t size, size_t n)
{
    unsigned char *data = allocate(INPUT, NULL, size * n);
    for (size_t i = 0; i < size * n; i++) data[i] = (unsigned char)draw(1);
    return again(data);
}

void *out(const Domain *range, size_t n) { return again(allocate(REALS, range, n * real_size())); }
void *out_score(void) { return again(allocate(SCORE, &DIVERGENCE, real_size())); }
void *out_bytes(size_t size) { return again(allocate(BYTES, NULL, size)); }
void *state(size_t size) { return again(allocate(STATE, NULL, size)); }
void *storage(size_t n) { return state(n * real_size()); }
void *workspace(size_t n) { return again(allocate(WORKSPACE, NULL, n * real_size())); }
