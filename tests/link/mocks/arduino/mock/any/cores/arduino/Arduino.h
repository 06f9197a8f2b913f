// As much of an Arduino core as the sample uses.
extern "C" int puts(const char *text);

static struct {
    void begin(long) {}
    void println(const char *text) { puts(text); }
} Serial __attribute__((unused));

inline void delay(long) {}
void setup();
void loop();
