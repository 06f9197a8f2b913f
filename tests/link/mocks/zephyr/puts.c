/* The sample's output, for a program with no C library. */
int putchar(int c);

int puts(const char *text)
{
    while (*text) putchar(*text++);
    return putchar('\n');
}
