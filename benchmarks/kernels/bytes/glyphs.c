#include <stdint.h>

extern void print_i64(long long);

enum { WIDTH = 128, HEIGHT = 32 };
static uint8_t font[96 * 5], buffer[WIDTH * HEIGHT / 8];

static void pixel(int x, int y, int on) {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return;
    if (on) buffer[(y >> 3) * WIDTH + x] |= 1 << (y & 7);
    else buffer[(y >> 3) * WIDTH + x] &= ~(1 << (y & 7));
}
static void text(const char *message, int x, int y) {
    for (; *message; message++, x += 6)
        for (int column = 0; column < 5; column++) {
            int bits = font[(*message - 32) * 5 + column];
            for (int row = 0; row < 7; row++) pixel(x + column, y + row, bits >> row & 1);
        }
}
int bench_main(void) {
    int check = 0;
    for (int code = 0; code < 96 * 5; code++) font[code] = (code * 37 + 11) & 0x7F;
    for (int frame = 0; frame < 120; frame++) {
        text("Temp 21.5 C", 70 - frame, 3);
        text("Battery low!", frame, 14 + frame % 16);
        int sum = 0;
        for (unsigned i = 0; i < sizeof buffer; i++) sum += buffer[i];
        check = (check * 31 + sum) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
