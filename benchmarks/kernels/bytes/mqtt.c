#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

static const char *const TOPICS[] = {"home/kitchen/temperature", "home/hall/motion", "garden/pump/state",
                                     "home/kitchen/light/level"};
static const char *const FILTERS[] = {"home/+/temperature", "garden/#", "home/kitchen/#"};

static int publish(const char *topic, const uint8_t *payload, int count, uint8_t *packet) {
    int length = strlen(topic), size = 2 + length + count, n = 0;
    packet[n++] = 0x30;
    for (; size > 0x7F; size >>= 7) packet[n++] = size | 0x80;
    packet[n++] = size;
    packet[n++] = length >> 8;
    packet[n++] = length;
    memcpy(packet + n, topic, length);
    memcpy(packet + n + length, payload, count);
    return n + length + count;
}
static int matches(const char *pattern, const char *topic, const char *end) {
    for (; *pattern; pattern++) {
        if (*pattern == '#') return 1;
        if (*pattern == '+') while (topic != end && *topic != '/') topic++;
        else if (topic == end || *topic++ != *pattern) return 0;
    }
    return topic == end;
}
int bench_main(void) {
    static uint8_t readings[200], packet[200];
    int check = 0;
    for (int i = 0; i < 200; i++) readings[i] = i;
    for (int turn = 0; turn < 800; turn++) {
        int size = publish(TOPICS[turn % 4], readings, 1 + turn * 11 % 150, packet);
        int offset = packet[1] < 0x80 ? 2 : 3, length = packet[offset] << 8 | packet[offset + 1], hits = 0;
        const char *topic = (const char *)packet + offset + 2;
        for (int i = 0; i < 3; i++) hits += matches(FILTERS[i], topic, topic + length);
        check = (check * 31 + hits + packet[size - 1]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
