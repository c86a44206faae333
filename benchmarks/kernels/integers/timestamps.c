#include <stdint.h>
extern void print_i64(long long);

typedef struct { int64_t now, busy; } Timeline;

static int64_t pulse(Timeline *timeline, int gap, int width) {
    int64_t start = (timeline->now + gap + 7) & ~7LL;
    timeline->now = start + width;
    timeline->busy += width;
    return start;
}
int bench_main(void) {
    Timeline timeline = {1700000000000000000, 0};
    int64_t deadline = timeline.now;
    int seed = 1, check = 0;
    for (int t = 0; t < 100000; t++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        int64_t start = pulse(&timeline, seed * 50, 100 + (seed & 1023));
        if (start >= deadline) {
            check = (check * 31 + start / 1000000000 + start % 1000000000) & 0xFFFFFF;
            deadline = start + 250000000;
        }
    }
    print_i64(check + timeline.busy + timeline.now);
    return 0;
}
