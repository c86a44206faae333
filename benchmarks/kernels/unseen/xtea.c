#include <stdint.h>

extern void print_i64(long long);

static const uint32_t KEY[] = {0x73697874, 0x65656E20, 0x62797465, 0x206B6579};

static uint32_t read_word(const uint8_t *at) { return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]; }
static void write_word(uint8_t *at, uint32_t word) { at[0] = word >> 24, at[1] = word >> 16, at[2] = word >> 8, at[3] = word; }
static void encipher(uint8_t *block) {
    uint32_t left = read_word(block), right = read_word(block + 4), total = 0;
    for (int round = 0; round < 32; round++) {
        left += ((right << 4 ^ right >> 5) + right) ^ (total + KEY[total & 3]);
        total += 0x9E3779B9;
        right += ((left << 4 ^ left >> 5) + left) ^ (total + KEY[total >> 11 & 3]);
    }
    write_word(block, left);
    write_word(block + 4, right);
}
int bench_main(void) {
    uint8_t packet[32];
    for (int index = 0; index < 32; index++) packet[index] = index;
    unsigned check = 0;
    for (int turn = 0; turn < 400; turn++) {
        for (int start = 0; start < 32; start += 8) encipher(packet + start);
        check = (check * 31 + packet[turn % 32]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
