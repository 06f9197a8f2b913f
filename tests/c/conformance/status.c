/* Status text and the version. */
#include "check.h"

static int same(const char *a, const char *b)
{
    for (; *a && *a == *b; a++) b++;
    return *a == *b;
}

void check_status(void)
{
    const char *version = bregman_version();
    int dots = 0;

    CHECK(BREGMAN_OK == 0);
    CHECK(same(bregman_status_text(BREGMAN_OK), "success"));
    CHECK(same(bregman_status_text(BREGMAN_ERROR_NULL_POINTER), "a pointer is null"));
    CHECK(same(bregman_status_text(-1), "unknown status"));
    CHECK(same(bregman_status_text(1000), "unknown status"));

    CHECK(*version >= '0' && *version <= '9');
    for (; *version; version++) dots += *version == '.';
    CHECK(dots == 2);
}
