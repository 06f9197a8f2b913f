/* Runs each area's checks and reports. The command line defines AREAS as AREA(a) AREA(b) ... */
#include "check.h"

/* The only output that every board has. */
int putchar(int c);

static unsigned long passes, failures;
static volatile double zero = 0;

double check_infinity(void) { return 1 / zero; }

/* From its bits: an RP2040's arithmetic never gives one. */
double check_nan(void)
{
    union {
        uint64_t bits;
        double value;
    } nan;
    nan.bits = (uint64_t)0xfff << 51;
    return nan.value;
}

static void print(const char *text)
{
    while (*text) putchar(*text++);
}

static void print_count(unsigned long count)
{
    if (count >= 10) print_count(count / 10);
    putchar('0' + (int)(count % 10));
}

/* To about 15 digits. */
static void print_real(double x)
{
    int exponent = 0, place;
    if (x < 0) print("-"), x = -x;
    if (x != x || x == check_infinity()) {
        print(x != x ? "nan" : "inf");
        return;
    }
    for (; x >= 10; x /= 10) exponent++;
    for (; x < 1 && x > 0; x *= 10) exponent--;
    for (place = 0; place < 16; place++, x = (x - (int)x) * 10) {
        if (place == 1) print(".");
        putchar('0' + (int)x);
    }
    print(exponent < 0 ? "e-" : "e");
    print_count((unsigned long)(exponent < 0 ? -exponent : exponent));
}

int check(int passed, const char *file, int line)
{
    if (passed) {
        passes++;
    } else {
        failures++;
        print(file), print(":"), print_count((unsigned long)line), print(": failed\n");
    }
    return passed;
}

void check_status_is(bregman_status got, bregman_status want, const char *file, int line)
{
    if (check(got == want, file, line)) return;
    print("   got: "), print(bregman_status_text(got));
    print("\n  want: "), print(bregman_status_text(want)), print("\n");
}

void check_near(double got, double want, double relative, double absolute, const char *file,
                int line)
{
    double error = got > want ? got - want : want - got;
    double bound = relative * (want < 0 ? -want : want) + absolute;
    if (check(got == want || (error <= bound && error < check_infinity()), file, line)) return;
    print("   got: "), print_real(got);
    print("\n  want: "), print_real(want), print("\n");
}

#define AREA(name) void check_##name(void);
AREAS
#undef AREA

int main(void)
{
#define AREA(name) check_##name();
    AREAS
    print("conformance: "), print_count(passes), print(" passed, ");
    print_count(failures), print(" failed\n");
    return failures != 0;
}
