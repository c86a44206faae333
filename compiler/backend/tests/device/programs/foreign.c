// What foreign.il calls. It takes every kind of argument, and more of them than there are registers.

#include <stdbool.h>
#include <stdint.h>

static int32_t calls = 40;

int64_t mix(int8_t a, bool b, float c, int64_t d, double e, int16_t f, const uint8_t *g, int64_t h, double i) {
    return a + b + (int64_t)c + d / f + (int64_t)(e * i) + g[1] + h + ++calls;
}

float halve(float number) { return number / 2; }
