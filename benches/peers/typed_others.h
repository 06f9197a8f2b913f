/* The other formulas of the small families, typed in the manner of typed_formulas.h. */
#include "typed_formulas.h"

static inline float bernoulli_potential(const float *t) { return logf(1 + expf(t[0])); }
static inline void bernoulli_eta(const float *t, float *eta) { eta[0] = 1 / (1 + expf(-t[0])); }
static inline void bernoulli_theta(const float *e, float *t) { t[0] = logf(e[0] / (1 - e[0])); }

static inline void bernoulli_hessian(const float *t, float *h)
{
    bernoulli_eta(t, h);
    h[0] *= 1 - h[0];
}

static inline void trinoulli_theta(const float *e, float *t)
{
    float last = 1 - e[0] - e[1];
    t[0] = logf(e[0] / last), t[1] = logf(e[1] / last);
}

static inline void itakura_saito2_theta(const float *e, float *t) { itakura_saito2_eta(e, t); }

static inline float pair(int n, const float *a, const float *b)
{
    return n == 1 ? a[0] * b[0] : a[0] * b[0] + a[1] * b[1];
}

/* The determinant of a Hessian, and its adjugate's form on a. */
static inline float inverse_form(int n, const float *h, const float *a)
{
    if (n == 1) return a[0] * a[0] / h[0];
    return (h[2] * a[0] * a[0] - 2 * h[1] * a[0] * a[1] + h[0] * a[1] * a[1]) / (h[0] * h[2] - h[1] * h[1]);
}

#define EACH(n) for (int i = 0; i < n; i++)

#define TYPED_OTHERS(g, n)                                                                         \
    TYPED float typed_##g##_potential(const float *t) { return g##_potential(t); }                 \
    TYPED void typed_##g##_eta_to_theta(const float *e, float *t) { g##_theta(e, t); }             \
    TYPED void typed_##g##_hessian(const float *t, float *h) { g##_hessian(t, h); }                \
    /* The point at t of the dual geodesic. */                                                     \
    TYPED void typed_##g##_geodesic_point(const float *a, const float *b, float t, float *x)       \
    {                                                                                              \
        float ea[n], eb[n];                                                                        \
        g##_eta(a, ea), g##_eta(b, eb);                                                            \
        EACH(n) ea[i] += t * (eb[i] - ea[i]);                                                      \
        g##_theta(ea, x);                                                                          \
    }                                                                                              \
    TYPED void typed_##g##_bisector(const float *a, const float *b, float *normal, float *offset)  \
    {                                                                                              \
        float ea[n], eb[n];                                                                        \
        g##_eta(a, ea), g##_eta(b, eb);                                                            \
        EACH(n) normal[i] = eb[i] - ea[i];                                                         \
        *offset = pair(n, b, eb) - g##_potential(b) - pair(n, a, ea) + g##_potential(a);           \
    }                                                                                              \
    /* Bisection on the geodesic, to the 17 bits of our tolerance. */                              \
    TYPED float typed_##g##_chernoff_point(const float *a, const float *b, float *x)               \
    {                                                                                              \
        float v[n], e[n], rise = g##_potential(b) - g##_potential(a), t = 0.5f, step = 0.25f;      \
        EACH(n) v[i] = b[i] - a[i];                                                                \
        for (int round = 0; round < 17; round++, step /= 2) {                                      \
            EACH(n) x[i] = a[i] + t * v[i];                                                        \
            g##_eta(x, e);                                                                         \
            t += pair(n, v, e) < rise ? step : -step;                                              \
        }                                                                                          \
        return t;                                                                                  \
    }                                                                                              \
    /* Newton's method on the one multiplier, with no line search. */                              \
    TYPED void typed_##g##_project(const float *y, const float *normal, float offset, float *x)    \
    {                                                                                              \
        float e[n], h[3], shortfall;                                                               \
        g##_eta(y, e);                                                                             \
        EACH(n) x[i] = y[i];                                                                       \
        for (int round = 0; round < 50; round++) {                                                 \
            shortfall = offset - pair(n, normal, x);                                               \
            if (fabsf(shortfall) <= 1e-5f * fabsf(offset)) break;                                  \
            g##_hessian(x, h);                                                                     \
            shortfall /= inverse_form(n, h, normal);                                               \
            EACH(n) e[i] += shortfall * normal[i];                                                 \
            g##_theta(e, x);                                                                       \
        }                                                                                          \
    }

TYPED_OTHERS(bernoulli, 1)
TYPED_OTHERS(trinoulli, 2)
TYPED_OTHERS(itakura_saito2, 2)

/* The functions of n + 1 classes. */
#define TYPED_CLASSES(g, n)                                                                        \
    TYPED float typed_##g##_dual_potential(const float *e)                                         \
    {                                                                                              \
        float sum = 0, last = 1;                                                                   \
        EACH(n) sum += e[i] * logf(e[i]), last -= e[i];                                            \
        return sum + last * logf(last);                                                            \
    }                                                                                              \
    TYPED float typed_##g##_dual_divergence(const float *p, const float *q)                        \
    {                                                                                              \
        float sum = 0, p_last = 1, q_last = 1;                                                     \
        EACH(n) sum += p[i] * logf(p[i] / q[i]), p_last -= p[i], q_last -= q[i];                   \
        return sum + p_last * logf(p_last / q_last);                                               \
    }                                                                                              \
    TYPED void typed_##g##_probabilities_to_theta(const float *p, float *t)                        \
    {                                                                                              \
        EACH(n) t[i] = logf(p[i] / p[n]);                                                          \
    }                                                                                              \
    TYPED void typed_##g##_theta_to_probabilities(const float *t, float *p)                        \
    {                                                                                              \
        g##_eta(t, p), p[n] = 1;                                                                   \
        EACH(n) p[n] -= p[i];                                                                      \
    }                                                                                              \
    TYPED void typed_##g##_theta_to_log_probabilities(const float *t, float *p)                    \
    {                                                                                              \
        p[n] = -g##_potential(t);                                                                  \
        EACH(n) p[i] = t[i] + p[n];                                                                \
    }

TYPED_CLASSES(bernoulli, 1)
TYPED_CLASSES(trinoulli, 2)

TYPED void typed_bernoulli_theta_to_eta(const float *t, float *eta) { bernoulli_eta(t, eta); }

TYPED float typed_bernoulli_divergence(const float *p, const float *q)
{
    float e;
    bernoulli_eta(q, &e);
    return bernoulli_potential(p) - bernoulli_potential(q) - (p[0] - q[0]) * e;
}

TYPED void typed_bernoulli_right_angle_flat(const float *p, const float *q, float *n, float *offset)
{
    bernoulli_hessian(q, n);
    n[0] *= p[0] - q[0];
    *offset = n[0] * q[0];
}

TYPED float typed_itakura_saito2_dual_potential(const float *e) { return -logf(e[0] * e[1]) - 2; }

TYPED float typed_itakura_saito2_dual_divergence(const float *p, const float *q)
{
    return typed_itakura_saito2_divergence(p, q);
}
