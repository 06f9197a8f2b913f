/* The least program that uses the library. It is C89 and C++98. */
#include <bregman.h>

int main(void)
{
    const float p[] = {0.7f, 0.2f, 0.1f}, q[] = {0.1f, 0.3f, 0.6f};
    float kl = 0;

    /* 0.7 ln 7 + 0.2 ln (2/3) + 0.1 ln (1/6) = 1.101868... */
    return !(bregman_kl_f32(p, q, 3, &kl) == BREGMAN_OK && kl > 1.10185f && kl < 1.10188f);
}
