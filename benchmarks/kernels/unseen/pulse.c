#include <stdlib.h>

extern void print_i64(long long);

typedef struct {
    int baseline, window[3], beats[6], count;
} Monitor;

static int add(Monitor *it, int sample, int now) {
    it->baseline += (sample * 16 - it->baseline) >> 5;
    int before = it->window[0] = it->window[1], middle = it->window[1] = it->window[2];
    int after = it->window[2] = sample - (it->baseline >> 4);
    if (!(before < middle && middle >= after && middle > 100 && (!it->count || now - it->beats[it->count - 1] > 300))) return 0;
    if (it->count == 6) {
        for (int index = 0; index < 5; index++) it->beats[index] = it->beats[index + 1];
        it->count--;
    }
    it->beats[it->count++] = now;
    return 1;
}
static int rate(const Monitor *it) { return it->count < 2 ? 0 : 60000 * (it->count - 1) / (it->beats[it->count - 1] - it->beats[0]); }
int bench_main(void) {
    static Monitor monitor;
    unsigned check = 0;
    for (int turn = 0; turn < 20000; turn++) {
        int peak = 400 - abs(turn % (70 + turn / 2000) - 20) * 40;
        if (add(&monitor, 2000 + (peak > 0 ? peak : 0) + turn * 13 % 7, turn * 10)) check = (check * 31 + rate(&monitor)) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
