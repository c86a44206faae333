#include <stdint.h>

extern void print_i64(long long);

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int encode(const uint8_t *data, int size, uint8_t *out) {
    int length = 0;
    for (int start = 0; start < size; start += 3) {
        int present = size - start < 3 ? size - start : 3;
        uint32_t group = 0;
        for (int index = 0; index < 3; index++) group = group << 8 | (index < present ? data[start + index] : 0);
        for (int index = 0; index < 4; index++) out[length++] = index <= present ? ALPHABET[group >> (18 - 6 * index) & 63] : '=';
    }
    return length;
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 800; turn++) {
        uint8_t payload[50], text[68];
        int size = 20 + turn % 30;
        for (int step = 0; step < size; step++) payload[step] = turn + step * 11;
        int length = encode(payload, size, text);
        for (int index = 0; index < length; index++) check = (check * 31 + text[index]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
