#include <stdint.h>

extern void print_i64(long long);

enum { WIDTH = 32, HEIGHT = 24 };
static const uint8_t PALETTE[][3] = {{0, 0, 0}, {255, 40, 0}, {20, 200, 90}, {250, 250, 250}};
static const uint8_t RUNS[] = {0x0C, 0x19, 0x0C, 0x09, 0x22, 0x09, 0x04, 0x0F, 0x12, 0x0F, 0x04, 0x31, 0x10, 0x13, 0x10};
static uint8_t screen[WIDTH * HEIGHT * 2];

static int rgb565(const uint8_t *colour) { return (colour[0] & 0xF8) << 8 | (colour[1] & 0xFC) << 3 | colour[2] >> 3; }
static void draw(int left, int top) {
    int place = 0;
    for (unsigned index = 0; index < sizeof RUNS; index++) {
        for (int step = 0; step < RUNS[index] >> 2; step++, place++) {
            int shade = RUNS[index] & 3, x = left + place % 12, y = top + place / 12;
            if (shade && 0 <= x && x < WIDTH && 0 <= y && y < HEIGHT) {
                int offset = (y * WIDTH + x) * 2, colour = rgb565(PALETTE[shade]);
                screen[offset] = colour >> 8, screen[offset + 1] = colour;
            }
        }
    }
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 1500; turn++) {
        draw(turn * 7 % 40 - 8, turn * 5 % 28 - 3);
        check = (check * 31 + screen[turn * 13 % sizeof screen]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
