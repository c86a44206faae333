#include <stdint.h>

extern void print_i64(long long);

typedef struct { uint8_t data[100]; unsigned head, tail, lines; } Ring;

static int put(Ring *ring, uint8_t byte) {
    unsigned following = (ring->head + 1) % sizeof ring->data;
    if (following == ring->tail) return 0;
    ring->data[ring->head] = byte;
    ring->head = following;
    if (byte == 10) ring->lines++;
    return 1;
}
static int readline(Ring *ring, uint8_t *line) {
    int length = 0;
    if (!ring->lines) return 0;
    do {
        line[length] = ring->data[ring->tail];
        ring->tail = (ring->tail + 1) % sizeof ring->data;
    } while (line[length++] != 10);
    ring->lines--;
    return length;
}
int bench_main(void) {
    static const char STREAM[] = "T=21.5\nH=40\nP=1013.25\nOK\nbattery=3712mV\n";
    static Ring ring;
    uint8_t line[100];
    unsigned check = 0;
    for (int turn = 0; turn < 600; turn++) {
        for (const char *next = STREAM + turn % 5; *next; next++) put(&ring, *next);
        for (int length; (length = readline(&ring, line));) check = (check * 31 + length + line[0]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
