#include <stdint.h>
#include <stdlib.h>

extern void print_i64(long long);

enum { WIDTH = 80, HEIGHT = 48 };
static uint16_t buffer[WIDTH * HEIGHT];

static uint16_t colour(int red, int green, int blue) { return __builtin_bswap16((red & 0xF8) << 8 | (green & 0xFC) << 3 | blue >> 3); }
static void pixel(int x, int y, uint16_t ink) {
    if (0 <= x && x < WIDTH && 0 <= y && y < HEIGHT) buffer[y * WIDTH + x] = ink;
}
static void fill(int x, int y, int width, int height, uint16_t ink) {
    for (int line = y; line < y + height; line++)
        for (int column = x; column < x + width; column++) buffer[line * WIDTH + column] = ink;
}
static void line(int x, int y, int last_x, int last_y, uint16_t ink) {
    int across = abs(last_x - x), down = -abs(last_y - y), step_x = x < last_x ? 1 : -1, step_y = y < last_y ? 1 : -1;
    for (int error = across + down; x != last_x || y != last_y;) {
        pixel(x, y, ink);
        int twice = 2 * error;
        if (twice >= down) error += down, x += step_x;
        if (twice <= across) error += across, y += step_y;
    }
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 600; turn++) {
        fill(turn % 50, turn % 30, 5 + turn % 25, 12, colour(turn & 255, 80, 200));
        line(turn % 90 - 5, 0, 79 - turn % 80, 50, colour(255, turn * 3 & 255, 0));
        check = (check * 31 + ((uint8_t *)buffer)[turn * 101 % sizeof buffer]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
