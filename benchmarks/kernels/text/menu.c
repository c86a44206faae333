#include <stdint.h>
#include <stdio.h>
#include <string.h>

extern void print_i64(long long);

typedef struct { const char *label; int value; const char *unit; } Item;
static char rows[4][21];
static unsigned check;

static void show(int row, const char *text) {
    for (int column = 0; column < 20; column++)
        if (rows[row][column] != text[column]) check = (check * 31 + row * 20 + column + text[column]) & 0xFFFFFF;
    memcpy(rows[row], text, 20);
}
int bench_main(void) {
    Item items[] = {{"Speed", 1200, "rpm"}, {"Heater", 45, "C"}, {"Timer", 90, "s"}, {"Offset", -3, "mm"}};
    memset(rows, ' ', sizeof rows);
    for (int turn = 0; turn < 500; turn++) {
        int chosen = turn / 8 % 4;
        items[chosen].value += turn % 5 - 1;
        for (int row = 0; row < 4; row++) {
            char text[21];
            snprintf(text, sizeof text, "%c%-9s%6d %-3s", row == chosen ? '>' : ' ', items[row].label, items[row].value, items[row].unit);
            show(row, text);
        }
    }
    print_i64(check);
    return 0;
}
