#include <stdint.h>

extern void print_i64(long long);

static const int8_t STEPS[] = {0, 1, -1, 0, -1, 0, 0, 1, 1, 0, 0, -1, 0, -1, 1, 0};
static const uint8_t GRAY[] = {0, 1, 3, 2};
typedef struct { int shift, state, count; } Encoder;

static void sample(Encoder *e, int port) {
    e->state = (e->state << 2 | (port >> e->shift & 3)) & 15;
    e->count += STEPS[e->state];
}
static int take(Encoder *e) {
    int count = e->count;
    e->count = 0;
    return count;
}
int bench_main(void) {
    Encoder left = {0}, right = {4};
    int distance = 0, heading = 0;
    for (int tick = 0; tick < 40000; tick++) {
        int port = GRAY[tick / 3 % 4] | GRAY[-(tick / 5) & 3] << 4;
        sample(&left, port);
        sample(&right, port);
        if (tick % 50 == 49) {
            int one = take(&left), other = take(&right);
            distance += (one + other) * 157;
            heading = ((heading + (one - other) * 23) % 3600 + 3600) % 3600;
        }
    }
    print_i64(distance * 3600LL + heading);
    return 0;
}
