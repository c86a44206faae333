#include <stdint.h>

extern void print_i64(long long);

typedef struct __attribute__((packed)) { uint32_t time; int16_t temperature; uint16_t humidity; uint8_t flags, crc; } Record;
static Record memory[50];
static unsigned next;

static uint8_t crc8(const void *data, int size) {
    uint8_t crc = 0xFF;
    for (int index = 0; index < size; index++) {
        crc ^= ((const uint8_t *)data)[index];
        for (int bit = 0; bit < 8; bit++) crc = crc & 0x80 ? crc << 1 ^ 0x31 : crc << 1;
    }
    return crc;
}
static void append(Record record) {
    record.crc = crc8(&record, sizeof record - 1);
    memory[next] = record;
    next = (next + 1) % 50;
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 2000; turn++) {
        append((Record){turn * 60, turn % 900 - 400, turn * 7 % 1000, turn & 3});
        const Record *r = &memory[turn * 13 % 50];
        if (crc8(r, sizeof *r - 1) == r->crc) check = (check * 31 + r->time + r->temperature + r->humidity + r->flags) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
