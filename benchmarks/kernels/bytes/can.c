#include <stdint.h>

extern void print_i64(long long);

typedef struct { uint8_t start, length, is_signed, scale; } Signal;
static const struct { int identifier, count; Signal signals[3]; } TABLE[] = {
    {0x100, 3, {{0, 2, 0, 4}, {2, 1, 0, 1}, {3, 2, 1, 2}}},
    {0x1A0, 2, {{0, 1, 1, 1}, {4, 3, 0, 1}}},
    {0x2F3, 1, {{6, 2, 1, 10}}},
};
static const int IDS[] = {0x100, 0x1A0, 0x7DF, 0x2F3, 0x100};

static int decode(int identifier, const uint8_t *data, int *values) {
    for (int row = 0; row < 3; row++) {
        if (TABLE[row].identifier != identifier) continue;
        for (int i = 0; i < TABLE[row].count; i++) {
            Signal s = TABLE[row].signals[i];
            int value = 0;
            for (int byte = s.length; byte--;) value = value << 8 | data[s.start + byte];
            if (s.is_signed && value >> (8 * s.length - 1)) value -= 1 << 8 * s.length;
            values[i] = value * s.scale;
        }
        return TABLE[row].count;
    }
    return 0;
}
int bench_main(void) {
    uint8_t frame[8] = {0};
    int check = 0, values[3];
    for (int turn = 0; turn < 5000; turn++) {
        frame[turn & 7] = turn * 73 + check;
        for (int i = 0, n = decode(IDS[turn % 5], frame, values); i < n; i++) check = (check * 31 + values[i]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
