#include <stdint.h>

extern void print_i64(long long);

static const char KEYS[4][5] = {"123A", "456B", "789C", "*0#D"};
static uint8_t counts[4][4], down[4][4];
static struct { char key, pressed; } events[16];
static unsigned head, tail;

static void scan(int lines) {
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) {
            int pressed = lines >> (row * 4 + column) & 1;
            if (pressed == down[row][column]) counts[row][column] = 0;
            else if (++counts[row][column] == 3) {
                counts[row][column] = 0;
                down[row][column] = pressed;
                events[tail % 16].key = KEYS[row][column];
                events[tail++ % 16].pressed = pressed;
            }
        }
}
int bench_main(void) {
    int lines = 0, check = 0;
    for (int tick = 0; tick < 6000; tick++) {
        if (tick % 5 == 0) lines ^= 1 << (tick * 7 % 16);
        scan(lines ^ (1 << (tick % 13)));
        for (; head != tail; head++) check = (check * 31 + events[head % 16].key + events[head % 16].pressed) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
