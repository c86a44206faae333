#include <stdint.h>
extern void print_i64(long long);

typedef struct __attribute__((packed)) { uint32_t time; int16_t level; uint16_t flags; uint8_t channel; } Record;

static int encode(Record *frame, int count, int seed) {
    for (int i = 0; i < count; i++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        frame[i] = (Record){seed * 4000u, (seed >> 8) - 2048, seed & 0xFFFF, i};
    }
    return seed;
}
static int decode(const Record *frame, int count, int check) {
    for (const Record *r = frame; r < frame + count; r++)
        check = (check * 31 + (r->time >> 12) + r->level + (r->flags ^ r->channel)) & 0xFFFFFF;
    return check;
}
int bench_main(void) {
    Record frame[200];
    int seed = 1, check = 0;
    for (int r = 0; r < 200; r++) {
        seed = encode(frame, 200, seed);
        check = decode(frame, 200, check);
    }
    print_i64(check);
    return 0;
}
