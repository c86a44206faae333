#include <stddef.h>
#include <stdint.h>

int64_t scale(int64_t value, int8_t factor) { return value * factor; }

double halve(double value) { return value / 2; }

uint8_t total(const uint8_t *data, size_t length) {
    uint8_t sum = 0;
    while (length--) sum += *data++;
    return sum;
}

void amplify(float *samples, size_t length, float gain) {
    while (length--) *samples++ *= gain;
}

_Bool is_odd(uint64_t value, _Bool negate) { return (value & 1) != negate; }
