#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

typedef struct __attribute__((packed)) {
    uint32_t time;
    int32_t longitude, latitude;
    uint16_t accuracy;
} Position;

static uint8_t pending[64];
static int count;
static unsigned check;

static int fletcher(const uint8_t *data, int size) {
    uint8_t low = 0, high = 0;
    for (int index = 0; index < size; index++) low += data[index], high += low;
    return low | high << 8;
}
static void message(int turn, uint8_t *frame) {
    Position position = {turn * 200, turn * 977 - 500000, 48000000 - turn * 13, turn & 1023};
    memcpy(frame, "\xb5\x62\x01\x02\x0e", 6);
    memcpy(frame + 6, &position, sizeof position);
    int sum = fletcher(frame + 2, 18);
    frame[20] = sum, frame[21] = sum >> 8;
}
static void drop(int size) {
    count -= size;
    for (int index = 0; index < count; index++) pending[index] = pending[index + size];
}
static void feed(const uint8_t *piece, int size) {
    memcpy(pending + count, piece, size);
    count += size;
    while (count >= 8) {
        if (pending[0] != 0xB5 || pending[1] != 0x62) {
            drop(1);
            continue;
        }
        int end = 6 + (pending[4] | pending[5] << 8);
        if (count < end + 2) break;
        if (fletcher(pending + 2, end - 2) == (pending[end] | pending[end + 1] << 8)) {
            const Position *at = (const Position *)(pending + 6);
            check = (check * 31 + at->time + at->longitude + at->latitude + at->accuracy) & 0xFFFFFF;
        }
        drop(end + 2);
    }
}
int bench_main(void) {
    for (int turn = 0; turn < 2000; turn++) {
        uint8_t frame[22];
        message(turn, frame);
        if (turn % 9 == 0) feed((const uint8_t *)"", 1);
        feed(frame, 10);
        feed(frame + 10, 12);
    }
    print_i64(check);
    return 0;
}
