/* Each function as a careful programmer would write it: a scalar loop that validates, normalises
 * and skips empty bins. Built with -O2. */
#include <math.h>

#include "peers.h"

#define ln(x) _Generic((x), float: logf, double: log)(x)
#define ln_1p(x) _Generic((x), float: log1pf, double: log1p)(x)
#define e_to(x) _Generic((x), float: expf, double: exp)(x)

#define T float
#define NAMED(name) name##_f32
#include "textbook.h"
#undef T
#undef NAMED

#define T double
#define NAMED(name) name##_f64
#include "textbook.h"

#define SIDE(name) {#name, "textbook", name##_f32, name##_f64, 0}

const struct side textbook_sides[] = {
    SIDE(kl),
    SIDE(kl_logits),
    SIDE(extended_kl),
    SIDE(itakura_saito),
    SIDE(jensen_shannon),
    SIDE(jeffreys),
    SIDE(cosh),
    SIDE(gain_invariant_itakura_saito),
    SIDE(entropy),
    SIDE(logsumexp),
    SIDE(softmax),
    SIDE(log_softmax),
    SIDE(bernoulli_kl),
    SIDE(bernoulli_kl_logits),
    SIDE(add_pseudo_count),
    SIDE(apply_noise_floor),
    {0},
};
