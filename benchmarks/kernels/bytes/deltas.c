#include <stdint.h>

extern void print_i64(long long);

static int compress(const int16_t *samples, int count, uint8_t *out) {
    int n = 0, previous = 0;
    for (int i = 0; i < count; i++) {
        int change = samples[i] - previous, code = change >= 0 ? change * 2 : -change * 2 - 1;
        previous = samples[i];
        for (; code >= 0x80; code >>= 7) out[n++] = code | 0x80;
        out[n++] = code;
    }
    return n;
}
static int restore(const uint8_t *data, int length, int16_t *samples) {
    int n = 0, value = 0, code = 0, shift = 0;
    for (int i = 0; i < length; i++) {
        code |= (data[i] & 0x7F) << shift;
        shift += 7;
        if (data[i] < 0x80) {
            value += code & 1 ? -(code + 1) / 2 : code / 2;
            samples[n++] = value;
            code = shift = 0;
        }
    }
    return n;
}
int bench_main(void) {
    static int16_t block[256], restored[256];
    static uint8_t packed[768];
    int seed = 1, check = 0;
    for (int turn = 0; turn < 100; turn++) {
        for (int i = 0; i < 256; i++) {
            seed = (seed * 1237 + 12345) & 0xFFFFF;
            block[i] = i * 9 + (seed >> 12) - 1000;
        }
        int length = compress(block, 256, packed), sum = 0;
        for (int i = 0, n = restore(packed, length, restored); i < n; i++) sum += restored[i];
        check = (check * 31 + length + sum) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
