/* All that a program with no C library must supply to the archive, and putchar to report with. */
#include <stddef.h>

#include "board.h"

/* The stores are volatile, or the compiler would turn each loop into a call to itself. */

void *memmove(void *to, const void *from, size_t n)
{
    volatile unsigned char *t = to;
    const unsigned char *f = from;
    if ((uintptr_t)to < (uintptr_t)from) {
        while (n--) *t++ = *f++;
    } else {
        while (n--) t[n] = f[n];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t n) { return memmove(to, from, n); }

void *memset(void *to, int byte, size_t n)
{
    volatile unsigned char *t = to;
    while (n--) *t++ = (unsigned char)byte;
    return to;
}

int memcmp(const void *left, const void *right, size_t n)
{
    const unsigned char *l = left, *r = right;
    for (; n; n--, l++, r++) {
        if (*l != *r) return *l - *r;
    }
    return 0;
}

int putchar(int c)
{
    char byte = (char)c;
    semihost(SYS_WRITEC, &byte);
    return c;
}

int run_main(void) { return main(); }
