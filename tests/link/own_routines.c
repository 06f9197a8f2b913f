/* A program that uses the library, and also the routines that a plain Rust library replaces. */
#include <bregman.h>
#include <math.h>
#include <string.h>

int main(void)
{
    volatile float x = 4;
    volatile double y = 2;
    volatile size_t size = sizeof(float);
    float p[2], q[2], kl = -1;

    p[0] = logf(x) * x;
    p[1] = sqrtf(x) + (float)(y / x);
    memcpy(q, p, 2 * size);
    return !(bregman_kl_f32(p, q, 2, &kl) == BREGMAN_OK && kl == 0);
}
