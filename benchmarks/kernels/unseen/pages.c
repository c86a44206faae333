#include <stdint.h>

extern void print_i64(long long);

enum { SLOTS = 8 };
typedef struct {
    int number;
    uint8_t data[32];
} Page;

static Page pages[SLOTS], *order[SLOTS];
static int used, misses;

static uint8_t *page(int number) {
    int place = 0;
    while (place < used && order[place]->number != number) place++;
    if (place == used) {
        misses++;
        if (used == SLOTS) place = 0;
        else order[used] = &pages[used], used++;
        order[place]->number = number;
        for (int offset = 0; offset < 32; offset++) order[place]->data[offset] = number * 3 + offset;
    }
    Page *found = order[place];
    for (; place < used - 1; place++) order[place] = order[place + 1];
    order[place] = found;
    return found->data;
}
int bench_main(void) {
    unsigned check = 1, seed = 1;
    for (int turn = 0; turn < 10000; turn++) {
        seed = (seed * 75 + 74) % 65537;
        unsigned address = turn / 4 + seed % 300;
        check = (check * 31 + page(address / 32)[address % 32]) & 0xFFFFFF;
    }
    print_i64(check + misses);
    return 0;
}
