/* Calls this library and another that is written in Rust. */
#include <bregman.h>

unsigned neighbour_prime(size_t index);

int main(void)
{
    const double fair[] = {1, 1};
    double entropy = 0;

    if (neighbour_prime(3) != 7) return 1;
    if (bregman_entropy_f64(fair, 2, &entropy) != BREGMAN_OK) return 2;
    return !(entropy > 0.693147 && entropy < 0.693148);
}
